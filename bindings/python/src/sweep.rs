//! `sweep`, with built-in strategies and Python functions.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use jottle::report::{self, GamesReport, Report, SweepReport};
use jottle::sweep::{Experiment, Progress, SecretSet, Secrets, StrategyChoice, Trial};
use jottle::tree::TreeFormat;
use jottle::{ListChoice, OutputFile, Puzzle, Result, UsedPaths, WordId};
use pyo3::prelude::*;
use serde::Deserialize;

use crate::callback::Callback;
use crate::errors::{bad_input, word};
use crate::job::{Job, lock};
use crate::options::{Given, TuningOptions};
use crate::outcome::Outcome;

#[derive(Deserialize)]
pub struct Options {
    /// Each one's name, and its index among the functions if it is one.
    strategies: Vec<(String, Option<usize>)>,
    /// Each set's name, and its words.
    secrets: Vec<(String, Given<String>)>,
    opening: Vec<String>,
    openers: Vec<String>,
    runs: u32,
    tuning: TuningOptions,
    wants_tree: bool,
    tree: Option<PathBuf>,
    games: Option<PathBuf>,
    report: Option<PathBuf>,
}

/// The results, the games as JSON, and the tree in jottle's JSON if one was asked for.
pub type Swept = (Outcome, String, Option<String>);

pub fn sweep(
    puzzle: &Puzzle,
    lists: &ListChoice,
    options: Options,
    functions: Vec<Py<PyAny>>,
    paths: UsedPaths,
    job: &Job,
) -> Result<Swept> {
    let words = |texts: &[String]| {
        texts.iter().map(|text| puzzle.word(text)).collect::<Result<Vec<WordId>>>()
    };
    let sets =
        options.secrets.iter().map(|(name, given)| secret_set(puzzle, lists, name, given, job));
    let experiment = Experiment {
        puzzle,
        tuning: options.tuning.tuning()?,
        opening: words(&options.opening)?,
        openers: words(&options.openers)?,
        sets: sets.collect::<Result<_>>()?,
        runs: options.runs,
        interrupt: Some(job.stop),
    };
    let callbacks: Vec<_> = functions
        .into_iter()
        .map(|function| Callback { function: Arc::new(function), job })
        .collect();
    let choices = options.strategies.iter().map(|(name, index)| {
        match index.and_then(|index| callbacks.get(index)) {
            Some(callback) => Ok(StrategyChoice::Own(name, callback)),
            None => name.parse().map(StrategyChoice::Named),
        }
    });
    let choices = choices.collect::<Result<Vec<_>>>()?;
    if options.wants_tree {
        check_one_tree(&experiment, &choices)?;
    }
    let inputs = options.secrets.iter().filter_map(|(_, given)| given.path());
    let files = Files::open(&options, paths.reading(inputs))?;

    let trials = play(&experiment, &choices, job)?;
    puzzle.start().interrupt(job.stop).check_interrupt()?;
    let tree = options.wants_tree.then(|| trials[0].runs[0].tree(puzzle)).transpose()?;
    let games = GamesReport::new(&experiment, &trials);
    if let Some(file) = files.games {
        file.write(
            if has_extension(file.path(), &["csv"]) { games.csv() } else { games.json() }
                .as_bytes(),
        )?;
    }
    if let Some(file) = files.report {
        file.write(jottle::sweep::report::page(&experiment, &trials).as_bytes())?;
    }
    if let Some(((format, file), tree)) = files.tree.zip(tree.as_ref()) {
        file.write(tree.render(puzzle, format).as_bytes())?;
    }
    let notes = Trial::claim_notes(&trials);
    let report = SweepReport::new(&experiment, &[], &trials);
    let outcome = Outcome::new(&report, experiment.describe().join("; "), notes.iter().map(word));
    Ok((outcome, games.json(), tree.map(|tree| tree.render(puzzle, TreeFormat::Json))))
}

fn secret_set(
    puzzle: &Puzzle,
    lists: &ListChoice,
    name: &str,
    given: &Given<String>,
    job: &Job,
) -> Result<SecretSet> {
    if let Given::Name(rule) = given
        && let Some(set) = SecretSet::named(rule)?
    {
        return Ok(SecretSet { name: name.to_owned(), ..set });
    }
    let source = given.words(name, &lists.tiling)?;
    let words = lists.read_for(puzzle, &source, &mut |notice| job.notify(notice))?;
    Ok(SecretSet { name: name.to_owned(), rule: Secrets::List(words) })
}

/// Runs the experiment. Each strategy and opener counts for as much of its progress.
fn play(experiment: &Experiment, choices: &[StrategyChoice], job: &Job) -> Result<Vec<Trial>> {
    let stages = choices.len() * experiment.openers.len().max(1);
    let state = Mutex::new((0, 0, 0));
    experiment.run(choices, &|step| {
        let (begun, games, played) = &mut *lock(&state);
        match step {
            Progress::Began(_, all) => (*begun, *games, *played) = (*begun + 1, all, 0),
            Progress::Played(more) => *played += more,
        }
        job.set_share(((*begun - 1) as f64 + *played as f64 / *games as f64) / stages as f64);
    })
}

fn check_one_tree(experiment: &Experiment, choices: &[StrategyChoice]) -> Result<()> {
    let plays_answers = matches!(&experiment.sets[..], [set] if set.rule == Secrets::Answers);
    match choices {
        [StrategyChoice::Named(name)] if name.draws_lots() => {
            Err(bad_input(format!("{name} draws lots in each game, so it has no tree")))
        }
        [_] if plays_answers && experiment.runs == 1 => Ok(()),
        [_] => {
            Err(bad_input("a tree holds one game for every answer; leave out secrets= and runs="))
        }
        _ => Err(bad_input("a tree holds one strategy; give just one")),
    }
}

/// The files to write, checked before any game is played.
struct Files {
    tree: Option<(TreeFormat, OutputFile)>,
    games: Option<OutputFile>,
    report: Option<OutputFile>,
}

impl Files {
    fn open(options: &Options, mut paths: UsedPaths) -> Result<Self> {
        let tree = match &options.tree {
            Some(path) => Some((TreeFormat::from_path(path)?, paths.output(path)?)),
            None => None,
        };
        let mut open = |name: &str, path: &Option<PathBuf>, extensions: &[&str]| match path {
            Some(path) if has_extension(path, extensions) => paths.output(path).map(Some),
            Some(_) => Err(bad_input(format!("{name} must end in .{}", extensions.join(" or .")))),
            None => Ok(None),
        };
        Ok(Self {
            tree,
            games: open("games", &options.games, &["csv", "json"])?,
            report: open("report", &options.report, &["html", "htm"])?,
        })
    }
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension))
}
