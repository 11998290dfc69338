use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::parser::ValueSource;
use clap::{ArgMatches, Args, FromArgMatches};
use jottle::tree::{DecisionTree, Rules, TreeFile};
use jottle::{Position, Puzzle};
use serde_json::json;

use crate::Exit;
use crate::options::{ClueOptions, PuzzleOptions};
use crate::output::{self, Column, Format, FormatOption, Table};

/// Check a decision tree by replaying every answer
///
/// This proves what the tree costs, not that it is the best. A .json tree knows its rules, clues
/// and built-in lists; for the other forms, give them.
#[derive(Args)]
#[command(after_help = "\
Examples:
  jottle verify best.json
  jottle verify best.json --mode hard        does it keep the hard rule too?
  jottle verify salet.tree --lists original
  jottle verify rest.csv tarse=BBYBG         a tree that starts from a clue")]
pub struct Verify {
    // First, because the fields after it take their arguments out of the matches.
    #[command(flatten)]
    typed: Typed,
    /// A .json, .csv (leaderboard) or .tree (Selby) file
    tree: PathBuf,
    #[command(flatten)]
    clues: ClueOptions,
    /// Accept a tree that leaves out some answers
    #[arg(long)]
    partial: bool,
    #[command(flatten)]
    output: FormatOption,
    #[command(flatten)]
    puzzle: PuzzleOptions,
}

impl Verify {
    pub fn run(self) -> Result<Exit> {
        let file = TreeFile::open(&self.tree)?;
        let file = if self.partial { file.allow_partial() } else { file };
        let in_file = || self.tree.display().to_string();
        let puzzle = match file.rules() {
            Some(rules) => self.recorded_puzzle(rules).with_context(in_file)?,
            None => self.puzzle.puzzle()?,
        };
        let position = match file.rules() {
            // Clues that make no sense are a sign of other lists, which `verify` reports better.
            Some(rules) if !self.typed.clues => {
                recorded_position(&puzzle, rules).unwrap_or_else(|_| puzzle.start())
            }
            _ => self.clues.position(&puzzle)?,
        };
        let tree = file.verify(&position)?;
        let (games, candidates) = (tree.games().len(), position.candidate_count());
        if games < candidates {
            output::warning(format_args!("the tree covers only {games} of {candidates} answers"));
        }
        print(&position, &tree, self.output.format)?;
        Ok(Exit::Done)
    }

    /// The puzzle that a tree records, but for what the user typed.
    fn recorded_puzzle(&self, rules: &Rules) -> Result<Puzzle> {
        let mut builder = if self.typed.lists {
            self.puzzle.builder()?
        } else {
            let (answers, guesses) = rules.builtin_lists().context(
                "the tree's word lists are not built in; give the --answers and --guesses that it \
                 was made with",
            )?;
            Puzzle::builder(answers).guesses(guesses)
        };
        builder = builder.game(if self.typed.game { self.puzzle.game } else { rules.game });
        builder = builder.mode(if self.typed.mode { self.puzzle.mode } else { rules.mode });
        let cap = self.puzzle.max_guesses.map_or(rules.max_guesses, |cap| cap.0);
        Ok(builder.max_guesses(cap).build()?)
    }
}

fn recorded_position<'p>(puzzle: &'p Puzzle, rules: &Rules) -> jottle::Result<Position<'p>> {
    let clues = rules.clues.iter().map(|text| puzzle.parse_clues(text));
    puzzle.position(&clues.collect::<Result<Vec<_>, _>>()?.concat())
}

fn print(position: &Position<'_>, tree: &DecisionTree, format: Format) -> Result<()> {
    let puzzle = position.puzzle();
    let (games, total, worst) = (tree.games().len(), tree.total(), tree.worst());
    let (first, mean) = (puzzle.spell(tree.first_guess()), f64::from(total) / games as f64);
    let figures = ["games", "total", "mean", "worst"].map(Column::Number);
    let mut summary = Table::new([Column::Text("guess")].into_iter().chain(figures));
    summary.push([
        first.to_owned(),
        games.to_string(),
        total.to_string(),
        format!("{mean:.4}"),
        worst.to_string(),
    ]);
    match format {
        Format::Json => output::print_json(
            puzzle,
            json!({
                "games": games,
                "total": total,
                "worst": worst,
                "mean": output::rounded(mean, 4),
                "histogram": tree.histogram(),
                "first_guess": first,
                "candidates": position.candidate_count(),
            }),
        ),
        Format::Csv => summary.print_csv(),
        Format::Table => {
            output::print_heading(puzzle)?;
            if !tree.clues().is_empty() {
                let clues: Vec<_> = tree.clues().iter().map(|&c| puzzle.spell_clue(c)).collect();
                output::print_heading(format_args!("after {}", clues.join(" ")))?;
            }
            summary.print()?;
            let mut histogram = Table::new(["guesses", "games"].map(Column::Number));
            for (guesses, games) in tree.histogram() {
                histogram.push([guesses.to_string(), games.to_string()]);
            }
            output::print("")?;
            histogram.print()
        }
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
        let lists = ["lists", "answers", "guesses"].into_iter().any(typed);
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
