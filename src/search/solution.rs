//! What a search finds.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::scope::Objective;
use crate::WordId;
use crate::tree::DecisionTree;

/// The result of a [`Search`](super::Search).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// The guesses, best first. Ties go to a candidate, and then by the puzzle's
    /// [`Ties`](crate::Ties). There are none if every legal guess is proven not to win within the
    /// cap.
    pub rows: Vec<Row>,
    /// Whether the search was exhaustive: each row is exact or impossible, and no guess that was
    /// to be considered is better.
    pub proven: bool,
    /// Why it is not proven. `None` if it is.
    pub reason: Option<Reason>,
    /// No guess that was to be considered has a lower total, or fewer losses if those are
    /// minimized. `None` if none wins within the cap.
    pub lower_bound: Option<u64>,
    /// Whether a limit or an interrupt ended the search before it was through.
    pub stopped: bool,
    /// A strategy with the first row's total, if one was asked for, and worked out in time.
    pub tree: Option<DecisionTree>,
    /// Something to play, if the search ended with no way to win every game, and no proof that there
    /// is none.
    pub fallback: Option<Fallback>,
    /// If no strategy wins every game, a few candidates that cannot all be won even by themselves. It
    /// is empty if the search knows no such few.
    pub lost: Vec<WordId>,
    /// The guesses that were tried, at all depths. On one thread this is reproducible.
    pub nodes: u64,
}

/// The strategy with the fewest losses that a search has found. Another may lose fewer, or none.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fallback {
    /// The candidates that it does not win within the cap, or their weight.
    pub losses: u64,
    /// The strategy, with its lost games played to their ends.
    pub tree: DecisionTree,
}

/// What is known about one guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// The guess.
    pub guess: WordId,
    /// With [`Search::best_pair`](super::Search::best_pair), the word that follows it.
    pub second: Option<WordId>,
    /// The guesses from this position on, winning ones included, summed over the candidates, each
    /// times its weight.
    pub total: Option<u64>,
    /// With [`Objective::Losses`], what the candidates weigh that are not won within the cap. It
    /// takes the place of the total.
    pub losses: Option<u64>,
    /// How to read the total.
    pub status: Status,
    /// With [`Objective::Worst`], the most guesses from this position
    /// on that any game takes.
    pub worst: Option<u32>,
}

impl Row {
    /// Whether a strategy that begins with this guess was found.
    pub fn has_strategy(&self) -> bool {
        matches!(self.status, Status::Exact | Status::AtMost)
    }

    /// A row whose `value` is what `objective` adds up.
    pub(super) fn new(
        guess: WordId,
        value: Option<u64>,
        status: Status,
        objective: Objective,
    ) -> Self {
        let (total, losses) = objective.total_and_losses(value);
        Self { guess, second: None, total, losses, status, worst: None }
    }

    /// Its total, or its losses.
    pub(super) fn value(&self) -> Option<u64> {
        self.total.or(self.losses)
    }
}

/// How a [`Row`]'s total relates to the best that its guess can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Status {
    /// It is the best, proven.
    Exact,
    /// The guess was cut off by a bound, and does no better than this.
    AtLeast,
    /// A strategy with this total was found, but is not proven best.
    AtMost,
    /// No strategy wins every game within the cap. There is no total.
    Impossible,
    /// The search ended with no strategy. There is no total.
    Unknown,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Exact => "exact",
            Self::AtLeast => "at-least",
            Self::AtMost => "at-most",
            Self::Impossible => "impossible",
            Self::Unknown => "unknown",
        })
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The first guesses that this pass is through with.
    pub done: usize,
    /// The first guesses in this pass.
    pub of: usize,
    /// The width of this pass's beam, or `None` if the pass is exhaustive.
    pub beam: Option<usize>,
    /// The best guess so far.
    pub best: Option<Row>,
}

/// Why a [`Solution`] is not proven. Where several hold, it is the first listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reason {
    /// The interrupt was set.
    Interrupted,
    /// The time limit ran out.
    TimeLimit,
    /// The node limit ran out.
    NodeLimit,
    /// A beam left guesses out.
    Beam,
    /// Some first guesses are left to other shards.
    Shard,
    /// A row was dismissed by the bound, and has no total of its own.
    Bound,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Interrupted => "interrupted",
            Self::TimeLimit => "time-limit",
            Self::NodeLimit => "node-limit",
            Self::Beam => "beam",
            Self::Shard => "shard",
            Self::Bound => "bound",
        })
    }
}
