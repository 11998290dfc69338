use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Args;
use jottle::report::{Asked, Standings};
use jottle::search::{Certifier, Journal, Objective, Search, Shard};
use jottle::sweep::TimeLimit;
use jottle::tree::TreeFormat;
use jottle::{OutputFile, Position, Ties, WordId};

use crate::effort::EffortOptions;
use crate::exit::Exit;
use crate::interrupt;
use crate::options::{ClueOptions, PuzzleOptions};
use crate::output::{self, FormatOption};
use crate::paths::Claims;
use crate::proceeds::{remark_on_histogram, write_certificate, write_tree};
use crate::standings::{self, RowOptions};
use crate::watcher::Watcher;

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
    bound: Option<u32>,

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
        ensure!(
            self.shard.is_none() || self.puzzle.ties != Some(Ties::Common),
            "shards are merged with ties in alphabetical order; leave out --ties"
        );
        self.puzzle.machine.start_threads()?;
        let puzzle = self.effort.read_in_time(|| self.puzzle.puzzle())?;
        let position = self.effort.read_in_time(|| self.clues.position(&puzzle))?;
        let position = position.interrupt(interrupt::flag());
        let _hold = interrupt::hold();
        let guesses =
            self.guess.iter().map(|word| puzzle.word(word)).collect::<Result<Vec<_>, _>>()?;
        let asked = Asked {
            objective: self.minimize,
            named_guesses: !guesses.is_empty(),
            shard: self.shard,
            opening: self.opening(&position)?,
            best_pair: self.fixed.is_some(),
            histogram: self.histogram,
        };
        let mut claims = Claims::new(self.puzzle.lists.files());
        let journal = self.journal.as_ref().map(|path| claims.claim(path)).transpose()?;
        let tree_file = match &self.tree {
            Some(path) => {
                Some((TreeFormat::from_path(path)?, OutputFile::new(claims.claim(path)?)?))
            }
            None => None,
        };
        let certificate = match &self.certificate {
            Some(path) => Some(OutputFile::new(claims.claim(path)?)?),
            None => None,
        };
        let time_limit = self.effort.time_limit().in_game(puzzle.game());
        let search = self.search(&position, guesses, &asked.opening, time_limit);
        let certifier = certificate.as_ref().map(|_| Certifier::new(&search)).transpose()?;
        let journal = journal.map(Journal::open).transpose()?;

        let deadline = time_limit.and_then(|limit| Instant::now().checked_add(limit));
        let watcher = Watcher::new(&position, time_limit, self.valued());
        let solution = watcher.watch(apply(search, journal.as_ref(), Search::journal))?;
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
        outcomes.into_iter().rev().collect::<Result<()>>()?;
        Ok(if standings.is_lost() { Exit::No } else { Exit::Done })
    }

    /// The words of the opening that are still to be played. It may spell out the clues' guesses.
    fn opening(&self, position: &Position) -> Result<Vec<WordId>> {
        let word = |text: &String| position.puzzle().word(text).context("--opening");
        let words = self.opening.iter().map(word).collect::<Result<Vec<_>>>()?;
        let clues = position.clues();
        let followed =
            words.iter().zip(clues).take_while(|&(&word, clue)| word == clue.guess).count();
        if followed == 0 {
            return Ok(words);
        }
        if followed < clues.len() || followed == words.len() {
            output::note("--opening is over: the clues have left it, or passed its end");
            return Ok(Vec::new());
        }
        Ok(words[followed..].to_vec())
    }

    fn search<'a>(
        &self,
        position: &'a Position,
        guesses: Vec<WordId>,
        opening: &[WordId],
        time_limit: Option<Duration>,
    ) -> Search<'a> {
        let mut search = Search::new(position).minimize(self.minimize);
        search = apply(search, (!guesses.is_empty()).then_some(guesses), Search::guesses);
        search = apply(search, (!opening.is_empty()).then(|| opening.to_vec()), Search::opening);
        search = apply(search, self.fixed, |search, ()| search.best_pair());
        search = apply(search, self.rows.top(), Search::top);
        search = apply(search, self.effort.beam(), Search::beam);
        search = apply(search, time_limit, Search::time_limit);
        search = apply(search, self.bound, Search::bound);
        search = apply(search, self.shard, Search::shard);
        if self.tree.is_some() || self.histogram {
            search = search.with_tree();
        }
        search
    }

    /// About how many guesses the search must value exactly. It only has to dismiss the others.
    fn valued(&self) -> usize {
        if self.bound.is_some() { 1 } else { self.rows.top().unwrap_or(self.guess.len().max(1)) }
    }
}

/// Sets an option of the search, if it was given.
fn apply<'a, T>(
    search: Search<'a>,
    option: Option<T>,
    set: impl FnOnce(Search<'a>, T) -> Search<'a>,
) -> Search<'a> {
    match option {
        Some(value) => set(search, value),
        None => search,
    }
}
