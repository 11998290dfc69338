//! The facts about the first guesses. They only ever tighten.
//!
//! A guess's *score* is the lowest of the search's caps under which it wins every game, and then
//! its least total under that cap. Usually there is one cap, and the score is just the total. To
//! minimize the longest game, there are all the caps from 1 up.
//!
//! The ledger holds each score between two bounds. Only a proof raises the lower one, never a
//! beam. Any strategy that is found lowers the upper one. The two can cross only if a journal
//! brought a false bound, and the search then ends by refusing that journal.
//!
//! There are too many pairs of words for an entry each. So a pair gets one only if it comes near a
//! row, and the entry of its first word stands for all the others that begin with that word.

use std::collections::HashMap;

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
    /// The second word of a pair, after whether it is no candidate.
    second: Option<(bool, WordId)>,
    /// Its guess's place in the order of ties.
    tie_rank: u32,
    /// The lowest cap that the sizes of its parts allow.
    pub guesses_needed: Left,
    /// A lower bound on its total under each of the search's caps.
    floor: Total,
    at_least: Score,
    at_most: Score,
    /// The beam that found `at_most`, if the exact search did not.
    beam: Option<Beam>,
}

/// Where an entry stands among those of equal score: a candidate first, then by its tie rank.
pub type TieOrder = (bool, u32, Option<(bool, WordId)>);

impl Entry {
    pub fn second(&self) -> Option<WordId> {
        self.second.map(|(_, word)| word)
    }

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
        let status = if is_exact { Status::Exact } else { Status::AtMost };
        Row {
            second: self.second(),
            worst: (objective == Objective::Worst).then_some(self.at_most.cap.0),
            ..Row::new(self.guess, self.at_most.total.number(), status, objective)
        }
    }

    pub fn tie_order(&self) -> TieOrder {
        (!self.is_candidate, self.tie_rank, self.second)
    }
}

/// An entry for each first guess of one search.
pub struct Ledger {
    entries: Vec<Entry>,
    /// The index of each pair that has an entry.
    pairs: HashMap<TieOrder, usize>,
    first_cap: Left,
    pub last_cap: Left,
}

impl Ledger {
    pub fn new(first_cap: Left, last_cap: Left) -> Self {
        debug_assert!(first_cap <= last_cap);
        Self { entries: Vec::new(), pairs: HashMap::new(), first_cap, last_cap }
    }

    /// Adds a guess that takes at least `guesses_needed`, and whose total is never under `floor`.
    pub fn add(&mut self, guess: WordId, is_candidate: bool, guesses_needed: Left, floor: Total) {
        let at_least = self.score_from(guesses_needed, floor);
        self.entries.push(Entry {
            guess,
            is_candidate,
            second: None,
            tie_rank: guess.0,
            guesses_needed,
            floor,
            at_least,
            at_most: Score::IMPOSSIBLE,
            beam: None,
        });
    }

    /// Gives each guess another place in the order of ties than its alphabetical one.
    pub fn order_ties(&mut self, rank: impl Fn(WordId) -> u32) {
        self.entries.iter_mut().for_each(|entry| entry.tie_rank = rank(entry.guess));
    }

    /// What is known about the pair of the guess at `index` and a `second` word.
    pub fn pair(&self, index: usize, second: WordId, is_candidate: bool) -> Entry {
        let pair = Entry { second: Some((!is_candidate, second)), ..self.entries[index] };
        self.pairs.get(&pair.tie_order()).map_or(pair, |&own| self.entries[own])
    }

    /// The index of a `pair`, which gets an entry if it has none.
    pub fn enter_pair(&mut self, pair: Entry) -> usize {
        *self.pairs.entry(pair.tie_order()).or_insert_with(|| {
            self.entries.push(pair);
            self.entries.len() - 1
        })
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
