//! `sweep`: strategies side by side, each against many secrets.

use std::convert::Infallible;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Mutex;

use serde::Deserialize;

use super::files::{OutputFile, TreeFileOutput, has_extension};
use super::hooks::{Hooks, Stretch, Update};
use super::options::{EffortOptions, StrategyOptions, TreeOutput, refuse_together};
use super::setup::{Setup, words_of};
pub use super::sweep_result::{Figures, GameRecord, RunResult, Spread, SweepResult, TrialResult};
use crate::input::Source;
use crate::lock::lock;
use crate::sweep::{
    Experiment, Milestone, SecretSet, Secrets, StrategyChoice, StrategyName, Trial, report,
};
use crate::{Error, Result};

/// What `sweep` is asked.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct SweepRequest {
    /// The strategies to try [default: entropy, or lookahead with --boards]
    #[cfg_attr(feature = "cli", arg(long, value_name = "S,...", value_delimiter = ','))]
    #[cfg_attr(feature = "cli", arg(value_parser = super::options::strategy_names()))]
    pub strategy: Vec<String>,

    /// Names of the caller's own for built-in strategies, each with the one that it stands for.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub aliases: Vec<(String, String)>,

    /// The words to play: answers, common (frequency ranks 501 to 3000), ranks:A-B, random:N,
    /// or a file. The strategy is not told which [default: answers, but random:1000 on over 2 boards]
    #[cfg_attr(feature = "cli", arg(long, value_name = "SET,...", value_delimiter = ','))]
    pub secrets: Vec<NamedSecrets>,

    /// Words to play first, in turn, while they are legal and several candidates are left
    #[cfg_attr(feature = "cli", arg(long, value_name = "W,...", value_delimiter = ','))]
    pub opening: Vec<String>,

    /// First guesses to compare: each strategy is tried with each
    #[cfg_attr(feature = "cli", arg(long, value_name = "W,...", value_delimiter = ','))]
    pub openers: Vec<String>,

    /// Repeat with this many seeds, counting up from --seed, and show the spread [default: 1]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub runs: Option<u32>,

    /// Write every game to a .csv or .json file
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub games: Option<PathBuf>,

    /// Write the strategy's tree to a .json, .csv, .tree, .dot or .html file
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub tree: Option<TreeOutput>,

    /// Write a page of charts, which works offline
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE.html"))]
    pub report: Option<PathBuf>,

    /// What tunes the strategies.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub tuning: StrategyOptions,

    /// The limits on the strategy `optimal`.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub effort: EffortOptions,
}

/// A set of secrets to play.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct NamedSecrets {
    /// What the results call it.
    pub name: String,
    /// Its words, or a keyword such as `common` or `random:100`.
    pub words: Source<String>,
}

impl FromStr for NamedSecrets {
    type Err = Infallible;

    fn from_str(name: &str) -> Result<Self, Infallible> {
        Ok(Self { name: name.to_owned(), words: Source::Name(name.into()) })
    }
}

impl NamedSecrets {
    /// The rule that its keyword names. Without one, its words are listed or in a file.
    ///
    /// # Errors
    /// If the numbers in the keyword are malformed.
    pub fn rule(&self) -> Result<Option<Secrets>> {
        let Source::Name(keyword) = &self.words else { return Ok(None) };
        let rule = Secrets::named(&keyword.to_string_lossy());
        rule.map_err(|error| error.within_option("secrets", Some(&self.name)))
    }

    fn read(&self, setup: &Setup, hooks: &dyn Hooks) -> Result<SecretSet> {
        let name = self.name.clone();
        if let Some(rule) = self.rule()? {
            return Ok(SecretSet { name, rule });
        }
        if matches!(&self.words, Source::Name(path) if !path.try_exists().unwrap_or(true)) {
            let cause = "there is no such file; give answers, common, ranks:A-B, random:N or a file of words";
            return Err(Error::bad_input(cause).within_option("secrets", Some(&name)));
        }
        let (lists, guesses) = (&setup.options.lists, setup.puzzle().guess_list());
        let read =
            || lists.read_words(&name, &self.words, Some(guesses), &|remark| hooks.remark(remark));
        let stretch = Stretch::Abandonable { loss: "the secrets were not read", deadline: None };
        Ok(SecretSet { rule: Secrets::List(hooks.guarded(stretch, read)?), name })
    }
}

/// Plays the games, and writes the files that were asked for. After an interrupt, the result has
/// the strategies that were finished. A name among the strategies may be one of
/// [`Hooks::own_strategy`].
///
/// # Errors
/// If the request is malformed or a strategy fails. If a file cannot be written, the error comes
/// after the result has gone to [`Hooks::result`].
pub fn run(setup: &Setup, request: &SweepRequest, hooks: &dyn Hooks) -> Result<SweepResult> {
    let (has_opening, wants_tree) = (!request.opening.is_empty(), request.tree.is_some());
    let openers = ("openers", !request.openers.is_empty());
    refuse_together(openers, &[("opening", has_opening), ("tree", wants_tree)])?;
    if let Some(count) = setup.boards() {
        return super::boards::sweep(setup, count, request, hooks)
            .inspect(|result| hooks.result(result));
    }
    setup.check_one_secret("sweep")?;
    let puzzle = setup.puzzle();
    let mut sets = Vec::new();
    for secrets in distinct(&request.secrets) {
        sets.push(secrets.read(setup, hooks)?);
    }
    if sets.is_empty() {
        sets.push(SecretSet { name: "answers".to_owned(), rule: Secrets::Answers });
    }
    let experiment = Experiment {
        puzzle,
        tuning: request.tuning.tuning(&request.effort),
        opening: words_of("opening", &request.opening, puzzle)?,
        openers: distinct(&words_of("openers", &request.openers, puzzle)?).copied().collect(),
        sets,
        runs: request.runs.unwrap_or(1),
        interrupt: hooks.interrupt(),
    };
    let strategies = strategies(request, hooks)?;
    if wants_tree {
        check_one_tree(&experiment, &strategies)?;
    }
    let files = Files::open(setup, request)?;

    let trials = play(&experiment, &strategies, hooks)?;
    let mut result = SweepResult::new(&experiment, &strategies, trials);
    if let Some(TreeOutput::Result) = request.tree {
        result.tree = Some(result.trials[0].runs[0].tree(puzzle)?);
    }
    hooks.result(&result);
    files.write(&experiment, &mut result, hooks).map(|()| result)
}

fn strategies<'a>(
    request: &'a SweepRequest,
    hooks: &'a dyn Hooks,
) -> Result<Vec<StrategyChoice<'a>>> {
    if request.strategy.is_empty() {
        return Ok(vec![StrategyChoice::Builtin("entropy", StrategyName::Entropy)]);
    }
    let choice = |name: &'a String| {
        if let Some(own) = hooks.own_strategy(name) {
            return Ok(StrategyChoice::Own(name, own));
        }
        match request.aliases.iter().find(|(alias, _)| alias == name) {
            Some((_, builtin)) => Ok(StrategyChoice::Builtin(name, builtin.parse()?)),
            None => name.parse().map(|own: StrategyName| StrategyChoice::Builtin(own.name(), own)),
        }
    };
    distinct(&request.strategy).map(choice).collect()
}

/// The values in their order, without repeats.
pub(super) fn distinct<T: PartialEq>(values: &[T]) -> impl Iterator<Item = &T> {
    values
        .iter()
        .enumerate()
        .filter(|(i, value)| !values[..*i].contains(value))
        .map(|(_, value)| value)
}

fn check_one_tree(experiment: &Experiment, strategies: &[StrategyChoice]) -> Result<()> {
    let plays_answers = experiment.sets.iter().all(|set| set.rule == Secrets::Answers);
    let (cause, remedy) = match strategies {
        [StrategyChoice::Builtin(_, name)] if name.draws_lots() => {
            (format!("{name} draws lots in each game, so it has no tree"), "try --games")
        }
        [_] if plays_answers && experiment.runs == 1 => return Ok(()),
        [_] => (
            "--tree holds one game for every answer".to_owned(),
            "leave out --secrets and --runs, or try --games",
        ),
        _ => ("--tree holds one strategy".to_owned(), "give just one --strategy"),
    };
    Err(Error::bad_options(&cause).with_remedy(remedy))
}

/// Runs the experiment. Each strategy, with each opener, counts for as much of its progress.
fn play(
    experiment: &Experiment,
    strategies: &[StrategyChoice],
    hooks: &dyn Hooks,
) -> Result<Vec<Trial>> {
    hooks.begin("playing");
    let stages = strategies.len() * experiment.openers.len().max(1);
    let so_far = Mutex::new((0, 0, 0));
    experiment.run(strategies, &|milestone| {
        let (begun, done, of) = &mut *lock(&so_far);
        match milestone {
            Milestone::Began(strategy, games) => {
                hooks.update(Update::Status(strategy));
                (*begun, *done, *of) = (*begun + 1, 0, games);
            }
            Milestone::Played(games) => *done += games,
        }
        let share = (f64::from(*begun - 1) + *done as f64 / *of as f64) / stages as f64;
        hooks.update(Update::Advanced { done: *done, of: *of, share });
    })
}

/// The files to write, which are checked before any game is played.
struct Files {
    games: Option<OutputFile>,
    report: Option<OutputFile>,
    tree: Option<TreeFileOutput>,
}

impl Files {
    fn open(setup: &Setup, request: &SweepRequest) -> Result<Self> {
        let inputs = request.secrets.iter().filter_map(|secrets| secrets.words.path());
        let mut paths = setup.used_paths().reading(inputs);
        let mut open = |option, path: Option<&Path>, extensions| {
            path.map(|path| paths.output_as(option, path, extensions)).transpose()
        };
        Ok(Self {
            games: open("games", request.games.as_deref(), &["csv", "json"])?,
            report: open("report", request.report.as_deref(), &["html", "htm"])?,
            tree: paths.tree_file(request.tree.as_ref())?,
        })
    }

    /// Writes all that it can, and gives the first failure.
    fn write(
        self,
        experiment: &Experiment,
        result: &mut SweepResult,
        hooks: &dyn Hooks,
    ) -> Result<()> {
        let puzzle = experiment.puzzle;
        let mut written = Ok(());
        if let Some(file) = self.games {
            let is_csv = has_extension(file.path(), "csv");
            let text =
                if is_csv { result.games_in_csv(puzzle) } else { result.games_in_json(puzzle) };
            written = file.write(text.as_bytes(), hooks);
        }
        if let Some(file) = self.report {
            written =
                written.and(file.write(report::page(experiment, &result.trials).as_bytes(), hooks));
        }
        // The tree comes last, since an interrupt may end the process while it is made.
        if let Some(file) = self.tree {
            let stretch = Stretch::Abandonable { loss: &file.loss(), deadline: None };
            let tree = hooks.guarded(stretch, || result.trials[0].runs[0].tree(puzzle))?;
            written = written.and(file.write(result.tree.insert(tree), puzzle, None, hooks));
        }
        written
    }
}
