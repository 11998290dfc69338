use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, value_parser};
use jottle::report::{GamesReport, Report, SweepReport};
use jottle::sweep::{Experiment, Progress, SecretSet, Secrets, StrategyName, Trial};
use jottle::tree::TreeFormat;
use jottle::{OutputFile, Puzzle};

use crate::exit::Exit;
use crate::options::PuzzleOptions;
use crate::output::{self, FormatOption};
use crate::strategies::{self, StrategyOptions};
use crate::{bars, interrupt, progress, remedies};

/// Play every secret with each strategy, and compare them
#[derive(Args)]
#[command(after_help = "\
Examples:
  jottle sweep --strategy entropy,minimax,optimal
  jottle sweep --strategy optimal --openers crane,adieu --report openers.html
  jottle sweep --strategy random --runs 10 --report random.html
  jottle sweep --strategy word-frequency --answers all --secrets common
  jottle sweep --strategy killer --game jotto --games games.csv

Ctrl-C keeps the results of the strategies that are finished.")]
pub struct Sweep {
    /// The strategies to try
    #[arg(long, value_name = "S,...", value_delimiter = ',', default_value = "entropy")]
    #[arg(value_parser = strategies::name_parser())]
    strategy: Vec<StrategyName>,

    /// The words to play: answers, common (frequency ranks 501 to 3000), ranks:A-B, random:N,
    /// or a file. The strategy is not told which
    #[arg(long, value_name = "SET,...", value_delimiter = ',', default_value = "answers")]
    secrets: Vec<String>,

    /// Words to play first, in turn, while they are legal and several candidates are left
    #[arg(long, value_name = "W,...", value_delimiter = ',')]
    opening: Vec<String>,

    /// First guesses to compare: each strategy is tried with each
    #[arg(long, value_name = "W,...", value_delimiter = ',', conflicts_with_all = ["opening", "tree"])]
    openers: Vec<String>,

    /// Repeat with this many seeds, counting up from --seed, and show the spread
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(Experiment::MOST_RUNS)))]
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
        self.puzzle.machine.start_threads()?;
        let puzzle = self.puzzle.puzzle()?;
        let opening = self.opening.iter().map(|word| puzzle.word(word).context("--opening"));
        let openers = self.openers.iter().map(|word| puzzle.word(word).context("--openers"));
        let sets = distinct(&self.secrets).into_iter().map(|name| self.secret_set(name, &puzzle));
        let experiment = Experiment {
            puzzle: &puzzle,
            tuning: self.options.tuning(),
            opening: opening.collect::<Result<_>>()?,
            openers: distinct(&openers.collect::<Result<Vec<_>>>()?),
            sets: sets.collect::<Result<_>>()?,
            runs: self.runs,
            interrupt: Some(interrupt::flag()),
        };
        let names = distinct(&self.strategy);
        let _hold = interrupt::hold();
        let files = self.files(&experiment, &names)?;
        // The experiment would find the same faults, but cannot name the option.
        for SecretSet { name, rule } in &experiment.sets {
            rule.pick(&puzzle, experiment.tuning.seed)
                .with_context(|| format!("--secrets {name}"))?;
        }

        let trials = play(&experiment, &names)?;
        // Neither a closed pipe nor a full disk may cost the other results.
        let report = SweepReport::new(&experiment, &names, &trials);
        let printed = self.print(&experiment, &trials, &report);
        remark(&trials, &report);
        let written: Vec<_> = files.iter().map(|file| file.write(&experiment, &trials)).collect();
        written.into_iter().chain([printed]).collect::<Result<()>>()?;
        Ok(Exit::Done)
    }

    /// The set of that name, or else the words of that file.
    fn secret_set(&self, name: String, puzzle: &Puzzle) -> Result<SecretSet> {
        if let Some(set) = SecretSet::named(&name).with_context(|| format!("--secrets {name}"))? {
            return Ok(set);
        }
        ensure!(
            Path::new(&name).try_exists().unwrap_or(true),
            "--secrets {name}: there is no such file; give answers, common, ranks:A-B, random:N \
             or a file of words"
        );
        let words = self.puzzle.lists.read_for(puzzle, &name)?;
        Ok(SecretSet { name, rule: Secrets::List(words) })
    }

    fn print(&self, experiment: &Experiment, trials: &[Trial], report: &SweepReport) -> Result<()> {
        self.output.format.print(report, || {
            experiment.describe().iter().try_for_each(output::print_heading)?;
            // The table comes last, to stay on the screen however many histograms there are.
            for trial in trials {
                bars::print(trial, experiment.puzzle.max_guesses())?;
            }
            output::print("")?;
            output::print_table(&report.table())
        })
    }

    /// The files to write, checked before any game is played.
    fn files(&self, experiment: &Experiment, names: &[StrategyName]) -> Result<Vec<File>> {
        let mut wanted = Vec::new();
        if let Some(path) = &self.games {
            let contents = match extension(path).as_str() {
                "csv" => Contents::GamesCsv,
                "json" => Contents::GamesJson,
                _ => {
                    bail!("--games needs a format, so {} must end in .csv or .json", path.display())
                }
            };
            wanted.push((path, contents));
        }
        if let Some(path) = &self.report {
            let is_page = matches!(extension(path).as_str(), "html" | "htm");
            ensure!(is_page, "--report writes a page, so {} must end in .html", path.display());
            wanted.push((path, Contents::Report));
        }
        // The tree comes last, since an interrupt may end the process while it is rendered.
        if let Some(path) = &self.tree {
            check_one_tree(experiment, names)?;
            wanted.push((path, Contents::Tree(TreeFormat::from_path(path)?)));
        }

        let inputs = experiment.sets.iter().filter(|set| matches!(set.rule, Secrets::List(_)));
        let mut paths = self.puzzle.lists.used_paths().reading(inputs.map(|set| &set.name));
        let file =
            |(path, contents): (&PathBuf, _)| Ok(File { output: paths.output(path)?, contents });
        wanted.into_iter().map(file).collect()
    }
}

/// Runs the experiment behind a bar, which starts anew for each strategy.
fn play(experiment: &Experiment, names: &[StrategyName]) -> jottle::Result<Vec<Trial>> {
    let bar = progress::bar(0);
    experiment.run(names, &|step| match step {
        Progress::Began(strategy, games) => {
            bar.reset();
            bar.set_length(games as u64);
            bar.set_message(strategy.to_owned());
        }
        Progress::Played(games) => bar.inc(games as u64),
    })
}

/// Says what is proven, unless that is simply everything, and which strategies are missing.
fn remark(trials: &[Trial], report: &SweepReport) {
    for note in Trial::claim_notes(trials) {
        output::note(remedies::word(&note));
    }
    if !report.unfinished.is_empty() {
        let names: Vec<_> = report.unfinished.iter().map(|name| name.name()).collect();
        output::note(format_args!("interrupted, with no results for {}", names.join(", ")));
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
    GamesCsv,
    GamesJson,
    Tree(TreeFormat),
    Report,
}

impl File {
    fn write(&self, experiment: &Experiment, trials: &[Trial]) -> Result<()> {
        let puzzle = experiment.puzzle;
        let text = match self.contents {
            Contents::GamesCsv => GamesReport::new(experiment, trials).csv(),
            Contents::GamesJson => GamesReport::new(experiment, trials).json(),
            Contents::Tree(format) => {
                let loss = format!("the tree was not written to {}", self.output.path().display());
                let render =
                    || trials[0].runs[0].tree(puzzle).map(|tree| tree.render(puzzle, format));
                interrupt::or_give_up(None, &loss, render)?
            }
            Contents::Report => jottle::sweep::report::page(experiment, trials),
        };
        Ok(interrupt::write(&self.output, text.as_bytes())?)
    }
}

/// The end of a file's name, in lower case.
fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The values in their order, without repeats.
fn distinct<T: Clone + PartialEq>(values: &[T]) -> Vec<T> {
    let firsts = values.iter().enumerate().filter(|(i, value)| !values[..*i].contains(value));
    firsts.map(|(_, value)| value.clone()).collect()
}
