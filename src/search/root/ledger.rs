//! The facts about the first guesses. They only ever tighten.
//!
//! A guess's *score* is the lowest of the search's caps under which it wins every game, and then
//! its least total under that cap. Usually there is one cap, and the score is just the total. To
//! minimize the longest game, there are all the caps from 1 up.
//!
//! The ledger holds each score between two bounds. Only a proof raises the lower one, never a
//! beam. Any strategy that is found lowers the upper one. The two can cross only if a journal
//! brought a false bound, and the search then ends by refusing that journal.

use crate::WordId;
use crate::search::model::{Beam, Beta, Left, Total};
use crate::search::objective::Objective;
use crate::search::solution::{Row, Status};

/// Lower is better: by the cap first, and then by the total.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    pub cap: Left,
    pub total: Total,
}

impl Score {
    /// The score of a guess that meets none of the caps.
    pub const IMPOSSIBLE: Self = Self { cap: Left(u32::MAX), total: Total::IMPOSSIBLE };
}

/// What is known about one first guess.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub guess: WordId,
    pub is_candidate: bool,
    /// A lower bound on its total under every cap.
    floor: Total,
    at_least: Score,
    at_most: Score,
    /// The beam that found `at_most`, if the exact search did not.
    beam: Option<Beam>,
}

impl Entry {
    pub fn at_least(&self) -> Score {
        self.at_least
    }

    /// The score of the best strategy that has been found.
    pub fn at_most(&self) -> Score {
        self.at_most
    }

    pub fn beam(&self) -> Option<Beam> {
        self.beam
    }

    pub fn is_exact(&self) -> bool {
        self.at_least == self.at_most
    }

    /// A lower bound on its total under `cap`, and under any lower cap.
    pub fn total_at_least(&self, cap: Left) -> Total {
        match self.at_least.cap.cmp(&cap) {
            std::cmp::Ordering::Less => self.floor,
            std::cmp::Ordering::Equal => self.at_least.total,
            std::cmp::Ordering::Greater => Total::IMPOSSIBLE,
        }
    }

    /// The row of an entry that has a strategy.
    pub fn row(&self, objective: Objective, is_exact: bool) -> Row {
        Row {
            guess: self.guess,
            total: self.at_most.total.number(),
            status: if is_exact { Status::Exact } else { Status::AtMost },
            worst: (objective == Objective::Worst).then_some(self.at_most.cap.0),
        }
    }

    /// Where it stands among guesses of equal score: a candidate first, then alphabetically.
    pub fn tie_order(&self) -> (bool, WordId) {
        (!self.is_candidate, self.guess)
    }
}

/// An entry for each first guess of one search.
pub struct Ledger {
    entries: Vec<Entry>,
    first_cap: Left,
    pub last_cap: Left,
}

impl Ledger {
    pub fn new(first_cap: Left, last_cap: Left) -> Self {
        debug_assert!(first_cap <= last_cap);
        Self { entries: Vec::new(), first_cap, last_cap }
    }

    /// Adds a guess that takes at least `guesses_needed`, and whose total is never under `floor`.
    pub fn add(&mut self, guess: WordId, is_candidate: bool, guesses_needed: Left, floor: Total) {
        let at_least = self.score_from(guesses_needed, floor);
        let at_most = Score::IMPOSSIBLE;
        self.entries.push(Entry { guess, is_candidate, floor, at_least, at_most, beam: None });
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Takes in the result of searching an entry under `cap` against `beta`.
    pub fn record(
        &mut self,
        index: usize,
        cap: Left,
        result: Total,
        beta: Beta,
        beam: Option<Beam>,
    ) {
        if beam.is_none() {
            self.prove_at_least(index, cap, result);
        }
        if beta.wants(result) {
            self.find_strategy(index, Score { cap, total: result }, beam);
        }
    }

    /// Takes in that under `cap`, and so under any lower cap, a total is at least `total`.
    pub fn prove_at_least(&mut self, index: usize, cap: Left, total: Total) {
        let entry = self.entries[index];
        let at_least = if total.is_possible() {
            Score { cap: entry.at_least.cap.min(cap), total }
        } else {
            self.score_from(Left(cap.0 + 1), entry.floor)
        };
        self.entries[index].at_least = entry.at_least.max(at_least);
    }

    /// Takes in that a strategy with this score exists. Of two with the same score, the exact
    /// search's is kept.
    pub fn find_strategy(&mut self, index: usize, score: Score, beam: Option<Beam>) {
        let entry = &mut self.entries[index];
        debug_assert!(score.total.is_possible());
        if score < entry.at_most || score == entry.at_most && beam.is_none() {
            entry.at_most = score;
            entry.beam = beam;
        }
    }

    /// The best score that is left to a guess that meets no cap below `cap`.
    fn score_from(&self, cap: Left, floor: Total) -> Score {
        if cap > self.last_cap {
            return Score::IMPOSSIBLE;
        }
        Score { cap: cap.max(self.first_cap), total: floor }
    }
}
