use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use jottle::Game;
use jottle::report::{SolveOptions, Standings};
use jottle::search::{Certifier, Journal, Objective, Shard};
use jottle::sweep::TimeLimit;
use jottle::tree::TreeFormat;

use crate::clues::ClueOptions;
use crate::effort::EffortOptions;
use crate::exit::Exit;
use crate::options::PuzzleOptions;
use crate::output::FormatOption;
use crate::solve_outputs::{remark_on_histogram, write_certificate, write_tree};
use crate::standings::{self, RowOptions};
use crate::watcher::Watcher;
use crate::{interrupt, remedies};

/// Find the guess that needs the fewest guesses over all answers, and prove it
#[derive(Args)]
#[command(after_help = "\
Examples:
  jottle solve                              the best first guess
  jottle solve --guess crane,adieu          how good are these openers?
  jottle solve tarse=BBYBB --mode hard      the best second guess in hard mode
  jottle solve --weights common             if common words are likelier
  jottle solve --minimize losses --max-guesses 3    how often can I win in three?
  jottle solve --opening crane,spilt --histogram    how good is this habit?
  jottle solve --fixed 2                    the best two words, whatever the replies
  jottle solve --tree best.html             the whole strategy, as a page
  jottle solve --all --journal all.jsonl    every opener, in a run that resumes
  jottle solve --game jotto --lists isograms --time-limit 10s

Ctrl-C prints the best guess so far.")]
pub struct Solve {
    #[command(flatten)]
    clues: ClueOptions,

    /// Value just these guesses, each as an alternative
    #[arg(long, value_name = "WORD,...", value_delimiter = ',')]
    guess: Vec<String>,

    /// Play these words in turn, while they are legal and several candidates are left
    #[arg(long, value_name = "WORD,...", value_delimiter = ',')]
    #[arg(conflicts_with_all = ["guess", "fixed", "top", "all", "journal", "shard"])]
    opening: Vec<String>,

    /// Find the best --opening of two words, in normal mode. --guess names its first word
    #[arg(long, value_name = "2", value_parser = parse_fixed)]
    #[arg(conflicts_with_all = ["journal", "shard", "bound"])]
    fixed: Option<()>,

    #[command(flatten)]
    rows: RowOptions,

    /// The total of guesses; the worst game first and then the total; or the games not won within
    /// --max-guesses
    #[arg(long, value_name = "total|worst|losses", default_value_t)]
    minimize: Objective,

    /// Write the strategy as .json, .csv, .tree, .dot or .html
    #[arg(long, value_name = "FILE")]
    tree: Option<PathBuf>,

    /// Write a proof of the first row that `jottle-check FILE` checks without trusting jottle
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,

    /// Print how many games the strategy wins in each number of guesses
    #[arg(long)]
    histogram: bool,

    #[command(flatten)]
    output: FormatOption,

    #[command(flatten)]
    effort: EffortOptions,

    /// Record each settled guess here, and resume from what it holds
    #[arg(long, value_name = "FILE", help_heading = "Long runs")]
    journal: Option<PathBuf>,

    /// Search only share I of N; `jottle merge` joins the shares' journals
    #[arg(long, value_name = "I/N", help_heading = "Long runs")]
    shard: Option<Shard>,

    /// Dismiss the guesses that cannot do as well as this total, or these losses
    #[arg(long, value_name = "TOTAL", help_heading = "Long runs")]
    bound: Option<u64>,

    #[command(flatten)]
    puzzle: PuzzleOptions,
}

fn parse_fixed(text: &str) -> Result<(), &'static str> {
    match text {
        "2" => Ok(()),
        _ => Err("only pairs are searched; --opening values any other number of words"),
    }
}

impl Solve {
    pub fn run(mut self) -> Result<Exit> {
        self.puzzle.machine.start_threads()?;
        let puzzle = self.effort.read_in_time(|| self.puzzle.puzzle())?;
        let position = self.effort.read_in_time(|| self.clues.position(&puzzle))?;
        let position = position.interrupt(interrupt::flag());
        let _hold = interrupt::hold();
        let options = self.options(puzzle.game());
        let (search, asked) = options.search(&position, &mut remedies::announce)?;
        let mut paths = self.puzzle.lists.used_paths();
        let journal = self.journal.as_ref().map(|path| paths.reserve(path)).transpose()?;
        let tree_file = match &self.tree {
            Some(path) => Some((TreeFormat::from_path(path)?, paths.output(path)?)),
            None => None,
        };
        let certificate = self.certificate.as_ref().map(|path| paths.output(path)).transpose()?;
        let certifier = certificate.as_ref().map(|_| Certifier::new(&search)).transpose()?;
        let journal = journal.map(Journal::open).transpose()?;

        let deadline = options.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        let search = match &journal {
            Some(journal) => search.journal(journal),
            None => search,
        };
        let solution = Watcher::new(&position, &options).watch(search)?;
        let standings = Standings::of_search(&position, &solution, asked);

        // No result may be lost to a failure in writing another.
        let mut outcomes = vec![standings::print(&standings, self.output.format)];
        if self.histogram {
            remark_on_histogram(&puzzle, &solution, self.tree.is_some());
        }
        if let Some((format, file)) = tree_file {
            outcomes.push(write_tree(&puzzle, &solution, format, &file, deadline));
        }
        if let Some((certifier, file)) = certifier.zip(certificate) {
            // Jotto's usual limit is only for a search that would never end.
            let deadline = deadline.filter(|_| self.effort.time_limit() != TimeLimit::Usual);
            outcomes.push(write_certificate(certifier, &solution, &file, deadline));
        }
        // A file's error outranks the printing's, which may be only a closed pipe.
        outcomes.into_iter().rev().collect::<Result<()>>()?;
        Ok(if standings.is_lost() { Exit::No } else { Exit::Done })
    }

    fn options(&self, game: Game) -> SolveOptions {
        SolveOptions {
            guess: self.guess.clone(),
            opening: self.opening.clone(),
            best_pair: self.fixed.is_some(),
            top: self.rows.top(),
            minimize: self.minimize,
            beam: self.effort.beam(),
            time_limit: self.effort.time_limit().in_game(game),
            bound: self.bound,
            shard: self.shard,
            wants_tree: self.tree.is_some(),
            histogram: self.histogram,
        }
    }
}
