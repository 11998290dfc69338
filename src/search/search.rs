//! Saying what to search for.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::journal::Journal;
use super::objective::Objective;
use super::root::{Scope, Then};
use super::shard::Shard;
use super::solution::Progress;
use crate::{Position, Ties, WordId};

/// Which of the trees that have the best total to give.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TreeKind {
    /// One whose longest game is shortest.
    Shortest,
    /// The one that plays at each position what a search of that position would.
    ByTieRule,
}

/// A search for the best guess at a position. With no options it is exhaustive, and gives one row.
///
/// Only [`Search::time_limit`] and [`Search::interrupt`] make the result depend on timing.
#[derive(Clone)]
#[must_use]
pub struct Search<'a> {
    pub(super) position: &'a Position<'a>,
    pub(super) guesses_left: Option<u32>,
    pub(super) guesses: Option<Vec<WordId>>,
    pub(super) then: Then,
    pub(super) top: Option<usize>,
    pub(super) objective: Objective,
    pub(super) ties: Ties,
    pub(super) beam: Option<usize>,
    pub(super) time_limit: Option<Duration>,
    pub(super) node_limit: Option<u64>,
    pub(super) interrupt: Option<&'a AtomicBool>,
    pub(super) bound: Option<u64>,
    pub(super) shard: Shard,
    pub(super) journal: Option<&'a Journal>,
    /// Whether searches of other candidates may be using the same memory.
    pub(super) has_siblings: bool,
    pub(super) tree: Option<TreeKind>,
    pub(super) on_progress: Option<&'a (dyn Fn(Progress) + Sync)>,
}

impl<'a> Search<'a> {
    /// A search of every legal guess at `position`.
    pub fn new(position: &'a Position<'a>) -> Self {
        Self {
            position,
            guesses_left: position.guesses_left(),
            guesses: None,
            then: Then::Free,
            top: None,
            objective: Objective::Total,
            ties: position.puzzle().ties(),
            beam: None,
            time_limit: None,
            node_limit: None,
            interrupt: position.interrupt_flag(),
            bound: None,
            shard: Shard::WHOLE,
            journal: None,
            has_siblings: false,
            tree: None,
            on_progress: None,
        }
    }

    /// Considers only these as the next guess, and gives a row for each.
    pub fn guesses(self, guesses: impl IntoIterator<Item = WordId>) -> Self {
        Self { guesses: Some(guesses.into_iter().collect()), ..self }
    }

    /// Plays these words in turn, whatever the replies, until the next is illegal or one candidate
    /// is left, and then the best guesses. There is one row, for the first word.
    ///
    /// It takes the place of [`Search::guesses`] and [`Search::best_pair`].
    pub fn opening(self, words: impl IntoIterator<Item = WordId>) -> Self {
        let mut words = words.into_iter();
        let guesses = Some(words.next().into_iter().collect());
        Self { guesses, then: Then::Words(words.collect()), ..self }
    }

    /// Searches for the best [`Search::opening`] of two words, in normal mode. Each row is a pair,
    /// in one order. [`Search::guesses`] limits its first word.
    pub fn best_pair(self) -> Self {
        Self { then: Then::AnyWord, ..self }
    }

    /// Gives the best `rows` guesses, and at least one.
    pub fn top(self, rows: usize) -> Self {
        Self { top: Some(rows.max(1)), ..self }
    }

    /// Gives a row for every guess.
    pub fn all(self) -> Self {
        self.top(usize::MAX)
    }

    /// Sets what to minimize.
    pub fn minimize(self, objective: Objective) -> Self {
        Self { objective, ..self }
    }

    /// Tries only the `width` most promising guesses at each position, and at least one. That
    /// finds a strategy, not a proof. Positions with a handful of candidates are still solved.
    pub fn beam(self, width: usize) -> Self {
        Self { beam: Some(width.max(1)), ..self }
    }

    /// Stops after `limit` with the best strategy found. Ever wider beams (up to the width of
    /// [`Search::beam`], if set) take turns with the exact search, which may finish first.
    /// Setting up and a first narrow beam may run over the limit, by less than a second.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// As [`Search::time_limit`], but counted in [`Solution::nodes`](super::Solution::nodes) and on
    /// one thread, so that the result is always the same.
    pub fn node_limit(self, nodes: u64) -> Self {
        Self { node_limit: Some(nodes), ..self }
    }

    /// Stops with the best strategy found once `flag` is set. The default is the flag of
    /// [`Position::interrupt`].
    pub fn interrupt(self, flag: &'a AtomicBool) -> Self {
        Self { interrupt: Some(flag), ..self }
    }

    /// Dismisses the guesses that cannot do as well as `total`, or as so many losses.
    pub fn bound(self, total: u64) -> Self {
        Self { bound: Some(total), ..self }
    }

    /// Searches one share of the guesses. [`Journal::merge`] puts the shares together.
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Resumes from `journal`, and adds each guess to it once that is settled.
    pub fn journal(self, journal: &'a Journal) -> Self {
        Self { journal: Some(journal), ..self }
    }

    /// Also works out [`Solution::tree`](super::Solution::tree). If the result is proven, the tree
    /// is one whose longest game is shortest among those of its total, and may open with another
    /// tied guess for that.
    ///
    /// The last tenth of a time limit is kept for the tree. If that is not enough, or there is an
    /// interrupt, the tree may have a longer game, or be missing. The rows stand all the same.
    pub fn with_tree(self) -> Self {
        Self { tree: Some(TreeKind::Shortest), ..self }
    }

    /// Calls `handler`, from any thread, each time that a first guess is done with.
    pub fn on_progress(self, handler: &'a (dyn Fn(Progress) + Sync)) -> Self {
        Self { on_progress: Some(handler), ..self }
    }

    /// Lets games take any number of guesses.
    pub(crate) fn without_cap(self) -> Self {
        Self { guesses_left: None, ..self }
    }

    /// Orders the rows that tie otherwise than the puzzle does.
    pub(crate) fn ties(self, ties: Ties) -> Self {
        Self { ties, ..self }
    }

    pub(super) fn scope(&self) -> Scope<'a> {
        Scope {
            position: self.position,
            guesses_left: self.guesses_left,
            objective: self.objective,
            guesses: self.guesses.clone(),
            then: self.then.clone(),
            shard: self.shard,
            ties: self.ties,
        }
    }
}
