//! `solve`: the best guess, and the proof that it is.

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use serde::Deserialize;
use web_time::Instant;

use super::files::{OutputFile, TreeFileOutput};
use super::hooks::{Hooks, Update, gave_up};
use super::options::{ClueOptions, EffortOptions, RowOptions, TreeOutput, refuse_together};
use super::setup::{Setup, position, words_of};
use super::solve_result::Question;
pub use super::solve_result::{FallbackGuess, ForcedWord, Losses, SolveResult, SolvedGuess};
use crate::lock::lock;
use crate::review::Advice;
use crate::search::{Certifier, Journal, Objective, Progress, Row, Search, Shard, Solution};
use crate::sweep::TimeLimit;
use crate::wording::counted;
use crate::{Error, ErrorKind, Message, Position, Puzzle, Remark, Result, WordId};

/// What `solve` is asked.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct SolveRequest {
    /// The game so far.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub game: ClueOptions,

    /// Value just these guesses, each as an alternative
    #[cfg_attr(feature = "cli", arg(long, value_name = "WORD,...", value_delimiter = ','))]
    pub guess: Vec<String>,

    /// Play these words in turn, while they are legal and several candidates are left
    #[cfg_attr(feature = "cli", arg(long, value_name = "WORD,...", value_delimiter = ','))]
    pub opening: Vec<String>,

    /// Find the best --opening of two words, in normal mode. --guess names its first word
    #[cfg_attr(feature = "cli", arg(long, value_name = "2"))]
    pub fixed: Option<usize>,

    /// How many rows to give.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub rows: RowOptions,

    /// The total of guesses; the worst game first and then the total; or the games not won within
    /// --max-guesses
    #[cfg_attr(feature = "cli", arg(long, value_name = "total|worst|losses", default_value_t))]
    pub minimize: Objective,

    /// Write the strategy as .json, .csv, .tree, .dot or .html
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub tree: Option<TreeOutput>,

    /// Write a proof of the first row that `jottle-check FILE` checks without trusting jottle
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub certificate: Option<PathBuf>,

    /// Add how many games the strategy wins in each number of guesses
    #[cfg_attr(feature = "cli", arg(long))]
    pub histogram: bool,

    /// The limits on the search.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub effort: EffortOptions,

    /// Record each settled guess here, and resume from what it holds
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE", help_heading = "Long runs"))]
    pub journal: Option<PathBuf>,

    /// Search only share I of N; `jottle merge` joins the shares' journals
    #[cfg_attr(feature = "cli", arg(long, value_name = "I/N", help_heading = "Long runs"))]
    pub shard: Option<Shard>,

    /// Dismiss the guesses that cannot do as well as this total, or these losses
    #[cfg_attr(feature = "cli", arg(long, value_name = "TOTAL", help_heading = "Long runs"))]
    pub bound: Option<u64>,
}

crate::names::from_text!(Shard);

/// Searches, and writes the files that were asked for. After an interrupt, the result is the best
/// that was found.
///
/// # Errors
/// If the request is malformed or the search is too large. If a file cannot be made, the error
/// comes after the result has gone to [`Hooks::result`].
pub fn run(setup: &Setup, request: &SolveRequest, hooks: &dyn Hooks) -> Result<SolveResult> {
    request.check()?;
    let of_variant = match setup.boards() {
        Some(count) => Some(super::boards::solve(setup, count, request, hooks)),
        None => setup.is_absurdle().then(|| super::absurdle::solve(setup, request, hooks)),
    };
    if let Some(result) = of_variant {
        return result.inspect(|result| hooks.result(result));
    }
    let puzzle = setup.puzzle();
    let position = position(puzzle, &request.game, hooks)?;
    let question = request.question(&position, hooks)?;
    let time_limit = request.effort.time_limit().in_game(puzzle.game());
    let mut search = request.search(&position, &question, time_limit)?;

    // Whatever can be refused is refused before the search.
    let mut paths = setup.used_paths();
    let journal = request.journal.as_ref().map(|path| paths.reserve(path)).transpose()?;
    let tree_file = paths.tree_file(request.tree.as_ref())?;
    let certificate = request.certificate.as_ref().map(|path| paths.output(path)).transpose()?;
    let certifier = certificate.as_ref().map(|_| Certifier::new(&search)).transpose()?;
    let journal = journal.map(Journal::open).transpose()?;

    let watcher = Watcher::begin(&position, request, time_limit, hooks)?;
    let on_progress = |progress| watcher.show(progress);
    if hooks.shows_updates() {
        search = search.on_progress(&on_progress);
    }
    if let Some(journal) = &journal {
        search = search.journal(journal);
    }
    let solution = match search.run() {
        Err(error) if journal.is_some() => Err(setup.options.lists.suggest_migration(error)),
        solution => solution,
    }?;
    if let Some(inherited @ 1..) = journal.as_ref().map(Journal::inherited) {
        let guesses = counted(inherited, "guess");
        hooks.note(format!("resumed from the journal, whose lines on {guesses} are trusted"));
    }
    let mut result = SolveResult::of_search(&position, &solution, &question);
    if request.tree.is_some() {
        let fallback = || solution.fallback.as_ref().map(|fallback| fallback.tree.clone());
        result.tree = solution.tree.clone().or_else(fallback);
    }
    hooks.result(&result);

    // Neither file may be lost to a failure in writing the other.
    let deadline = time_limit.and_then(|limit| watcher.start.checked_add(limit));
    let mut written = deliver_tree(puzzle, request, &solution, tree_file, deadline, hooks);
    if let Some((certifier, file)) = certifier.zip(certificate) {
        // A game's usual time limit is only there to end a search that would go on for ever.
        let deadline = deadline.filter(|_| request.effort.time_limit() != TimeLimit::Usual);
        written = write_certificate(certifier, &solution, &file, deadline, hooks).and(written);
    }
    written.map(|()| result)
}

/// As [`run`], if that takes no threads and writes no file: the result was kept, or the position is small.
pub fn run_at_once(setup: &Setup, request: &SolveRequest) -> Option<SolveResult> {
    let is_plain =
        request.journal.is_none() && request.certificate.is_none() && request.opening.is_empty();
    let written = request.game.written();
    let puzzle = setup.puzzle();
    if !is_plain
        || setup.boards().is_some()
        || setup.is_absurdle()
        || written.mode(puzzle.mode()) != puzzle.mode()
    {
        return None;
    }
    request.check().ok()?;
    let position = puzzle.position(&written.clues(puzzle, None).ok()?).ok()?;
    let question = request.question(&position, &()).ok()?;
    let solution =
        request.search(&position, &question, None).ok()?.at_once().filter(|own| own.proven)?;
    Some(SolveResult::of_search(&position, &solution, &question))
}

/// The proven best guess at any position, however long that takes. Unlike [`run`], it serves a game
/// whose answers have been widened.
///
/// # Errors
/// If the search is too large.
pub fn prove_advice(position: &Position, hooks: &dyn Hooks) -> Result<Advice> {
    let watcher = Watcher::begin(position, &SolveRequest::default(), None, hooks)?;
    let on_progress = |progress| watcher.show(progress);
    Ok(Advice::of_solution(&Search::new(position).on_progress(&on_progress).run()?))
}

impl SolveRequest {
    /// Refuses options that do not go together.
    fn check(&self) -> Result<()> {
        if self.fixed.is_some_and(|words| words != 2) {
            let error = Error::bad_options("--fixed must be 2, since only pairs are searched");
            return Err(error.with_remedy("--opening values any other number of words"));
        }
        let (fixed, bound) = (("fixed", self.fixed.is_some()), ("bound", self.bound.is_some()));
        let (journal, shard) =
            (("journal", self.journal.is_some()), ("shard", self.shard.is_some()));
        let (top, all) = (("top", self.rows.top.is_some()), ("all", self.rows.all));
        let guess = ("guess", !self.guess.is_empty());
        refuse_together(fixed, &[journal, shard, bound])?;
        refuse_together(
            ("opening", !self.opening.is_empty()),
            &[guess, fixed, top, all, journal, shard],
        )
    }

    /// Refuses the options that need one secret, and some `others`, along with the option `variant`.
    pub(super) fn refuse_for_variant(&self, variant: &str, others: &[(&str, bool)]) -> Result<()> {
        let of_one_secret = [
            ("opening", !self.opening.is_empty()),
            ("fixed", self.fixed.is_some()),
            ("tree", self.tree.is_some()),
            ("certificate", self.certificate.is_some()),
            ("histogram", self.histogram),
            ("journal", self.journal.is_some()),
            ("shard", self.shard.is_some()),
            ("bound", self.bound.is_some()),
        ];
        refuse_together((variant, true), &[&of_one_secret, others].concat())
    }

    fn question(&self, position: &Position, hooks: &dyn Hooks) -> Result<Question> {
        let question = Question {
            objective: self.minimize,
            guesses: words_of("guess", &self.guess, position.puzzle())?,
            opening: self.opening_left(position, hooks)?,
            best_pair: self.fixed.is_some(),
            shard: self.shard,
            histogram: self.histogram,
        };
        if position.candidate_count() == 1 && (question.best_pair || !question.opening.is_empty()) {
            let options = match (question.best_pair, question.guesses.is_empty()) {
                (true, true) => "--fixed has",
                (true, false) => "--fixed and --guess have",
                (false, _) => "--opening has",
            };
            hooks.remark(Remark::Note(Message::naming_options(&format!(
                "{options} no effect here: an opening ends when one answer is left, and that is played"
            ))));
        }
        Ok(question)
    }

    /// The words of the opening that are still to be played. It may begin with the clues' guesses.
    fn opening_left(&self, position: &Position, hooks: &dyn Hooks) -> Result<Vec<WordId>> {
        let words = words_of("opening", &self.opening, position.puzzle())?;
        let clues = position.clues();
        let followed =
            words.iter().zip(clues).take_while(|&(&word, clue)| word == clue.guess).count();
        if followed > 0 && (followed < clues.len() || followed == words.len()) {
            hooks.note("the opening is over: the clues have left it, or passed its end");
            return Ok(Vec::new());
        }
        Ok(words[followed..].to_vec())
    }

    fn search<'a>(
        &self,
        position: &'a Position,
        question: &Question,
        time_limit: Option<Duration>,
    ) -> Result<Search<'a>> {
        let mut search = Search::new(position).recall().minimize(self.minimize);
        if !question.guesses.is_empty() {
            search = search.guesses(question.guesses.iter().copied());
        }
        if !question.opening.is_empty() {
            search = search.opening(question.opening.iter().copied());
        }
        if question.best_pair {
            search = search.best_pair();
        }
        if self.tree.is_some() || self.histogram {
            search = search.with_tree();
        }
        if let Some(rows) = self.rows.count()? {
            search = search.top(rows);
        }
        if let Some(width) = self.effort.beam() {
            search = search.beam(width);
        }
        if let Some(limit) = time_limit {
            search = search.time_limit(limit);
        }
        if let Some(total) = self.bound {
            search = search.bound(total);
        }
        if let Some(shard) = self.shard {
            search = search.shard(shard);
        }
        Ok(search)
    }
}

/// Writes the tree to its file, if it has one. Says if a tree that was wanted, for a file or for
/// the result, is missing or opens with another guess than the first row.
fn deliver_tree(
    puzzle: &Puzzle,
    request: &SolveRequest,
    solution: &Solution,
    file: Option<TreeFileOutput>,
    deadline: Option<Instant>,
    hooks: &dyn Hooks,
) -> Result<()> {
    if let Some(fallback) = solution.fallback.as_ref().filter(|_| request.tree.is_some()) {
        hooks
            .note("the tree is the one with the fewest losses, and some of its games pass the cap");
        return file.map_or(Ok(()), |file| file.write(&fallback.tree, puzzle, deadline, hooks));
    }
    let Some(tree) = &solution.tree else {
        let has_strategy = solution.rows.iter().any(Row::has_strategy);
        if has_strategy && (request.histogram || request.tree.is_some() && file.is_none()) {
            let loss = if request.histogram { "there is no histogram" } else { "there is no tree" };
            hooks.remark(Remark::Warning(gave_up(loss, hooks.is_interrupted()).message().clone()));
        }
        match file {
            Some(file) if has_strategy => {
                return Err(gave_up(&file.loss(), hooks.is_interrupted()));
            }
            Some(file) => hooks.note(format!("there is no strategy to write to {}", file.name())),
            None => {}
        }
        return Ok(());
    };
    if tree.first_guess() != solution.rows[0].guess {
        let what = if request.tree.is_some() { "the tree" } else { "the histogram's strategy" };
        hooks.note(format!(
            "{what} opens with {}, which has the same total and a shorter longest game ({})",
            puzzle.spell(tree.first_guess()),
            tree.worst()
        ));
    }
    file.map_or(Ok(()), |file| file.write(tree, puzzle, deadline, hooks))
}

fn write_certificate(
    certifier: Certifier,
    solution: &Solution,
    file: &OutputFile,
    deadline: Option<Instant>,
    hooks: &dyn Hooks,
) -> Result<()> {
    hooks.begin("writing the certificate");
    let on_progress = |claims| {
        hooks.update(Update::Status(&format!("writing the certificate: {claims} claims")));
    };
    let mut certifier = certifier.on_progress(&on_progress);
    if let Some(deadline) = deadline {
        certifier = certifier.time_limit(deadline.saturating_duration_since(Instant::now()));
    }
    let loss = format!("the certificate was not written to {}", file.path().display());
    match certifier.certify(solution) {
        Ok(contents) => file.write(&contents, hooks),
        Err(error) if error.kind() == ErrorKind::Interrupted => Err(gave_up(&loss, true)),
        Err(error) => Err(error.within(loss)),
    }
}

/// Turns the search's progress into updates.
struct Watcher<'a> {
    position: &'a Position<'a>,
    hooks: &'a dyn Hooks,
    start: Instant,
    time_limit: Option<Duration>,
    /// How many guesses need an exact total. The others only have to be dismissed.
    valued: usize,
    /// The longest game and the total of the best guess so far.
    best: Mutex<Option<(Option<u32>, u64)>>,
}

impl<'a> Watcher<'a> {
    fn begin(
        position: &'a Position,
        request: &SolveRequest,
        time_limit: Option<Duration>,
        hooks: &'a dyn Hooks,
    ) -> Result<Self> {
        hooks.update(Update::Began { task: "searching", time_limit });
        let rows = request.rows.count()?.unwrap_or(request.guess.len().max(1));
        let valued = if request.bound.is_some() { 1 } else { rows };
        Ok(Self {
            position,
            hooks,
            start: Instant::now(),
            time_limit,
            valued,
            best: Mutex::default(),
        })
    }

    fn show(&self, Progress { done, of, beam, best, .. }: Progress) {
        let share = match self.time_limit {
            Some(limit) => {
                let status = beam.map_or("proving".to_owned(), |width| format!("beam {width}"));
                self.hooks.update(Update::Status(&status));
                self.start.elapsed().div_duration_f64(limit).min(1.0)
            }
            None => work(done, self.valued) / work(of, self.valued),
        };
        self.hooks.update(Update::Advanced { done, of, share });

        let Some((row, value)) = best.and_then(|row| Some((row, row.total.or(row.losses)?))) else {
            return;
        };
        let mut best = lock(&self.best);
        if best.is_none_or(|best| (row.worst, value) < best) {
            *best = Some((row.worst, value));
            self.hooks.update(Update::Found(&self.describe(row, value)));
        }
    }

    /// A row whose `value` is its total, or its losses.
    fn describe(&self, row: Row, value: u64) -> String {
        let spell = |word| self.position.puzzle().spell(word);
        let words: Vec<_> = [row.guess].into_iter().chain(row.second).map(spell).collect();
        let words = words.join(",");
        if row.losses.is_some() {
            return format!("{words} loses {value}");
        }
        let mean = value as f64 / f64::from(self.position.weight());
        let worst = row.worst.map_or(String::new(), |worst| format!(", worst {worst}"));
        format!("{words} {value} (mean {mean:.4}{worst})")
    }
}

/// The work of a search's first `done` guesses, in exact values, if the first `valued` need one.
///
/// The promising guesses come first, and each later one is dismissed sooner. Measured on the
/// built-in lists, the work then grows about as the cube root of their number.
fn work(done: usize, valued: usize) -> f64 {
    let (done, valued) = (done as f64, valued as f64);
    // The second curve leaves the first at the same height and slope.
    if done <= valued { done } else { valued * (3.0 * (done / valued).cbrt() - 2.0) }
}

#[cfg(test)]
mod tests {
    use super::work;

    #[test]
    fn work_is_even_for_exact_values_and_front_loaded_in_a_proof() {
        let share = |done, valued| work(done, valued) / work(10_000, valued);
        assert!((share(2500, usize::MAX) - 0.25).abs() < 1e-9);
        assert!((0.4..0.5).contains(&share(1000, 1)));
        for valued in [1, 200, usize::MAX] {
            assert!((0..=10_000).map(|done| share(done, valued)).is_sorted_by(|a, b| a < b));
        }
    }
}
