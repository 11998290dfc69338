use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, value_parser};
use jottle::OutputFile;
use jottle::sweep::Secrets;
use jottle::tree::{DecisionTree, TreeFormat};

use crate::Exit;
use crate::options::PuzzleOptions;
use crate::output::{self, FormatOption};
use crate::paths::Claims;
use crate::report::{self, GamesFormat};
use crate::strategies::secrets::SecretSet;
use crate::strategies::trials::{Experiment, Trial};
use crate::strategies::{self, StrategyName, StrategyOptions};

/// Every run's games are kept, and more than this many tell nothing new about a spread.
const MOST_RUNS: i64 = 1000;

/// Play every secret with each strategy, and compare them
#[derive(Args)]
#[command(after_help = "\
Examples:
  jottle sweep --strategy entropy,minimax,optimal
  jottle sweep --strategy random --runs 10 --report random.html
  jottle sweep --strategy word-frequency --answers all --secrets common
  jottle sweep --strategy killer --game jotto --games games.csv")]
pub struct Sweep {
    /// The strategies to try
    #[arg(long, value_name = "S,...", value_delimiter = ',', default_value = "entropy")]
    strategy: Vec<StrategyName>,

    /// The words to play: answers, common (frequency ranks 501 to 3000), ranks:A-B, random:N,
    /// or a file. The strategy is not told which
    #[arg(long, value_name = "SET,...", value_delimiter = ',', default_value = "answers")]
    secrets: Vec<String>,

    /// Words to play first, in turn, while they are legal and several candidates are left
    #[arg(long, value_name = "W,...", value_delimiter = ',')]
    opening: Vec<String>,

    /// Repeat with this many seeds, counting up from --seed, and show the spread
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u32).range(1..=MOST_RUNS))]
    runs: u32,

    /// Write every game to a .csv or .json file
    #[arg(long, value_name = "FILE")]
    games: Option<PathBuf>,

    /// Write the strategy's tree to a .json, .csv, .tree, .dot or .html file
    #[arg(long, value_name = "FILE")]
    tree: Option<PathBuf>,

    /// Write a page of charts, which works offline
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,

    #[command(flatten)]
    output: FormatOption,
    #[command(flatten)]
    options: StrategyOptions,
    #[command(flatten)]
    puzzle: PuzzleOptions,
}

impl Sweep {
    pub fn run(self) -> Result<Exit> {
        let puzzle = self.puzzle.puzzle()?;
        let opening = self.opening.iter().map(|word| puzzle.word(word).context("--opening"));
        let sets = distinct(&self.secrets).into_iter();
        let sets = sets.map(|name| SecretSet::read(&name, &self.puzzle.lists, &puzzle));
        let experiment = Experiment {
            puzzle: &puzzle,
            options: &self.options,
            opening: opening.collect::<Result<_>>()?,
            sets: sets.collect::<Result<_>>()?,
            runs: self.runs,
        };
        let names = distinct(&self.strategy);
        let files = self.files(&experiment, &names)?;

        let trials = experiment.run(&names)?;
        // Neither a closed pipe nor a full disk may cost the other results.
        let written: Vec<_> = files.iter().map(|file| file.write(&experiment, &trials)).collect();
        let printed = report::print(&experiment, &trials, self.output.format);
        if trials.iter().any(|trial| trial.proven() == Some(false)) {
            output::note(strategies::NOT_PROVEN);
        }
        written.into_iter().chain([printed]).collect::<Result<()>>()?;
        Ok(Exit::Done)
    }

    /// The files to write, checked before any game is played.
    fn files(&self, experiment: &Experiment, names: &[StrategyName]) -> Result<Vec<File>> {
        let mut wanted = Vec::new();
        if let Some(path) = &self.games {
            wanted.push((path, Contents::Games(GamesFormat::from_path(path)?)));
        }
        if let Some(path) = &self.tree {
            check_one_tree(experiment, names)?;
            wanted.push((path, Contents::Tree(TreeFormat::from_path(path)?)));
        }
        if let Some(path) = &self.report {
            let is_page = matches!(report::extension(path).as_str(), "html" | "htm");
            ensure!(is_page, "--report writes a page, so {} must end in .html", path.display());
            wanted.push((path, Contents::Report));
        }

        let inputs = experiment.sets.iter().filter(|set| matches!(set.rule, Secrets::List(_)));
        let mut claims =
            Claims::new(inputs.map(|set| set.name.as_str()).chain(self.puzzle.lists.files()));
        let file = |(path, contents): (&PathBuf, _)| {
            Ok(File { output: OutputFile::new(claims.claim(path)?)?, contents })
        };
        wanted.into_iter().map(file).collect()
    }
}

fn check_one_tree(experiment: &Experiment, names: &[StrategyName]) -> Result<()> {
    let &[name] = names else { bail!("--tree holds one strategy; give just one --strategy") };
    ensure!(!name.draws_lots(), "{name} draws lots in each game, so it has no tree; try --games");
    ensure!(
        experiment.runs == 1 && experiment.sets.iter().all(|set| set.rule == Secrets::Answers),
        "--tree holds one game for every answer; leave out --secrets and --runs, or try --games"
    );
    Ok(())
}

struct File {
    output: OutputFile,
    contents: Contents,
}

enum Contents {
    Games(GamesFormat),
    Tree(TreeFormat),
    Report,
}

impl File {
    fn write(&self, experiment: &Experiment, trials: &[Trial]) -> Result<()> {
        let bytes = match self.contents {
            Contents::Games(format) => format.render(experiment, trials)?,
            Contents::Report => report::page(experiment, trials)?.into_bytes(),
            Contents::Tree(format) => {
                let games = trials[0].runs[0].games().map(<[_]>::to_vec);
                let tree = DecisionTree::from_games(&experiment.puzzle.start(), games)?;
                tree.render(experiment.puzzle, format).into_bytes()
            }
        };
        Ok(self.output.write(&bytes)?)
    }
}

/// The values in their order, without repeats.
fn distinct<T: Clone + PartialEq>(values: &[T]) -> Vec<T> {
    let firsts = values.iter().enumerate().filter(|(i, value)| !values[..*i].contains(value));
    firsts.map(|(_, value)| value.clone()).collect()
}
