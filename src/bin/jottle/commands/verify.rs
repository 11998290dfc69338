use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::parser::ValueSource;
use clap::{ArgMatches, Args, FromArgMatches};
use jottle::Puzzle;
use jottle::report::{self, Overrides, Report, VerifyReport};
use jottle::tree::{RecordedPuzzle, TreeFile};

use crate::clues::ClueOptions;
use crate::exit::Exit;
use crate::options::PuzzleOptions;
use crate::output::{self, FormatOption};

/// Check a decision tree by replaying every answer
///
/// This proves what the tree costs, not that it is the best. jottle's JSON knows its rules,
/// clues and built-in lists; for the other forms, give them.
#[derive(Args)]
#[command(after_help = "\
Examples:
  jottle verify best.json
  jottle verify best.json --mode hard        does it keep the hard rule too?
  jottle verify best.json --weights common   what is its mean on common words?
  jottle verify salet.tree --lists original
  jottle verify rest.csv tarse=BBYBG         a tree that starts from a clue")]
pub struct Verify {
    // First, because the fields after it take their arguments out of the matches.
    #[command(flatten)]
    typed: Typed,
    /// A tree: jottle's JSON, nested JSON, a leaderboard's lines of guesses, or Selby's text
    tree: PathBuf,
    #[command(flatten)]
    clues: ClueOptions,
    /// Accept a tree that leaves out some answers
    #[arg(long)]
    partial: bool,
    /// Accept games that run past the cap, and count them as lost
    #[arg(long)]
    allow_losses: bool,
    #[command(flatten)]
    output: FormatOption,
    #[command(flatten)]
    puzzle: PuzzleOptions,
}

impl Verify {
    pub fn run(mut self) -> Result<Exit> {
        let file = TreeFile::open(&self.tree)?;
        let file = if self.partial { file.allow_partial() } else { file };
        let file = if self.allow_losses { file.allow_losses() } else { file };
        if let Some(rules) = file.recorded() {
            self.puzzle.lists.default_to_tiling_of(rules);
        }
        let in_file = || self.tree.display().to_string();
        let puzzle = match file.recorded() {
            Some(rules) => self.recorded_puzzle(rules).with_context(in_file)?,
            None => self.puzzle.puzzle()?,
        };
        let position = match file.recorded() {
            Some(rules) if !self.typed.clues => report::recorded_position(rules, &puzzle),
            _ => self.clues.position(&puzzle)?,
        };
        let tree =
            file.verify(&position).map_err(|error| file.name_fitting_lists(error, &position))?;
        let report = VerifyReport::new(&position, &tree, file.recorded());
        if let Some(warning) = report.warning() {
            output::warning(warning);
        }
        self.output.format.print(&report, || {
            output::print_heading(&puzzle)?;
            if !tree.clues().is_empty() {
                let clues = puzzle.spell_clues(tree.clues());
                output::print_heading(format_args!("after {}", clues.join(" ")))?;
            }
            output::print_table(&report.table())?;
            report.losses().map_or(Ok(()), output::print)?;
            output::print("")?;
            output::print_table(&report.histogram.table())
        })?;
        Ok(Exit::Done)
    }

    /// The puzzle that a tree records, but for what the user typed.
    fn recorded_puzzle(&self, rules: &RecordedPuzzle) -> Result<Puzzle> {
        let lists = if self.typed.lists {
            self.puzzle.builder()?
        } else {
            self.puzzle.lists.with_numbers(report::recorded_lists(rules)?)?
        };
        let overrides = Overrides {
            game: self.typed.game.then_some(self.puzzle.game),
            mode: self.typed.mode.then_some(self.puzzle.mode),
            max_guesses: self.puzzle.max_guesses.map(|cap| cap.0),
        };
        Ok(report::recorded_puzzle(rules, lists, overrides)?)
    }
}

/// Which parts of the puzzle the user chose, rather than left to defaults. It adds no option.
struct Typed {
    game: bool,
    mode: bool,
    lists: bool,
    clues: bool,
}

impl FromArgMatches for Typed {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let typed = |id| matches.value_source(id) == Some(ValueSource::CommandLine);
        let lists = ["lists", "answers", "guesses", "exclude"].into_iter().any(typed);
        Ok(Self { game: typed("game"), mode: typed("mode"), lists, clues: typed("clues") })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|typed| *self = typed)
    }
}

impl Args for Typed {
    fn augment_args(command: clap::Command) -> clap::Command {
        command
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        command
    }
}
