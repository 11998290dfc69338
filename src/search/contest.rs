//! The standings of the first guesses under one cap.

use std::collections::BTreeSet;

use super::beam::Beam;
use super::bounds::NEVER;
use super::solution::{Row, Status};
use crate::WordId;

/// What is known about one first guess.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entrant {
    pub guess: WordId,
    pub is_candidate: bool,
    /// Its total is proven to be at least `bound`, and a strategy with `found` is known.
    pub bound: u32,
    pub found: u32,
    /// The beam that found it, if not the exact search.
    pub beam: Option<Beam>,
}

/// The order of the rows: by total, then a candidate first, then alphabetically.
type Rank = (u32, bool, WordId);

impl Entrant {
    pub(super) fn new(guess: WordId, is_candidate: bool, bound: u32) -> Self {
        Self { guess, is_candidate, bound, found: NEVER, beam: None }
    }

    fn rank(&self, total: u32) -> Rank {
        (total, !self.is_candidate, self.guess)
    }

    pub(super) fn is_exact(&self) -> bool {
        self.bound == self.found
    }
}

/// The first guesses, and the best totals among them so far.
pub(super) struct Contest {
    pub entrants: Vec<Entrant>,
    /// The rows wanted, and the best that many of the totals found.
    places: usize,
    podium: BTreeSet<Rank>,
    /// Totals above this are of no interest.
    limit: Option<u32>,
    /// Whether a guess that ties for the last place is wanted even if it loses the tie.
    keep_ties: bool,
}

impl Contest {
    pub(super) fn new(
        entrants: Vec<Entrant>,
        places: usize,
        limit: Option<u32>,
        keep_ties: bool,
    ) -> Self {
        let mut contest = Self { entrants, places, podium: BTreeSet::new(), limit, keep_ties };
        contest.set_places(places);
        contest
    }

    /// Changes the number of rows wanted, and ranks the entrants anew.
    pub(super) fn set_places(&mut self, places: usize) {
        let found = self.entrants.iter().filter(|entrant| entrant.found < self.cutoff());
        let ranks: BTreeSet<_> = found.map(|entrant| entrant.rank(entrant.found)).collect();
        (self.places, self.podium) = (places, ranks.into_iter().take(places).collect());
    }

    /// The least total that is of no interest, whatever the others find.
    fn cutoff(&self) -> u32 {
        self.limit.map_or(NEVER, |limit| limit.saturating_add(1).min(NEVER))
    }

    /// The least total that would keep an entrant out of the rows, or that it has beaten itself.
    pub(super) fn beta(&self, index: usize) -> u32 {
        let entrant = &self.entrants[index];
        let last = self.podium.last().filter(|_| self.podium.len() == self.places);
        let to_place = last.map_or(NEVER, |&last| {
            last.0 + u32::from(self.keep_ties || entrant.rank(last.0) <= last)
        });
        to_place.min(entrant.found + 1).min(self.cutoff())
    }

    /// Whether an entrant still has to be searched.
    pub(super) fn is_open(&self, index: usize) -> bool {
        !self.entrants[index].is_exact() && self.entrants[index].bound < self.beta(index)
    }

    pub(super) fn is_settled(&self) -> bool {
        !(0..self.entrants.len()).any(|index| self.is_open(index))
    }

    /// Takes in a search's `total` for an entrant, which is only a bound from `beta` up. A beam
    /// proves no bound.
    pub(super) fn record(&mut self, index: usize, total: u32, beta: u32, beam: Option<Beam>) {
        let cutoff = self.cutoff();
        let entrant = &mut self.entrants[index];
        if beam.is_none() {
            entrant.bound = entrant.bound.max(total);
        }
        if total < beta && (total < entrant.found || beam.is_none()) {
            self.podium.remove(&entrant.rank(entrant.found));
            (entrant.found, entrant.beam) = (total, beam);
            self.podium.extend(Some(entrant.rank(total)).filter(|_| total < cutoff));
            if self.podium.len() > self.places {
                self.podium.pop_last();
            }
        }
    }

    /// The best guess so far, as one that is not yet proven best.
    pub(super) fn leader(&self) -> Option<Row> {
        let &(total, _, guess) = self.podium.first()?;
        Some(Row { guess, total: Some(total), status: Status::AtMost, worst: None })
    }

    /// The rows that have a strategy, best first.
    pub(super) fn placed(&self) -> Vec<Row> {
        let mut placed: Vec<_> =
            self.entrants.iter().filter(|e| self.podium.contains(&e.rank(e.found))).collect();
        placed.sort_by_key(|entrant| entrant.rank(entrant.found));
        let row = |entrant: &Entrant| {
            let status = if entrant.is_exact() { Status::Exact } else { Status::AtMost };
            Row { guess: entrant.guess, total: Some(entrant.found), status, worst: None }
        };
        placed.into_iter().map(row).collect()
    }

    /// The rows of the entrants with no strategy of interest: first those that may yet have one,
    /// in order of promise.
    ///
    /// How far past the limit a bound got depends on timing, so the row gives the limit itself.
    pub(super) fn unplaced(&self) -> Vec<Row> {
        let mut rest: Vec<_> =
            self.entrants.iter().filter(|entrant| entrant.found >= self.cutoff()).collect();
        rest.sort_by_key(|entrant| (entrant.bound >= self.cutoff()).then(|| entrant.rank(0)));
        let row = |entrant: &Entrant| {
            let (total, status) = match self.limit {
                _ if entrant.bound < self.cutoff() => (None, Status::Unknown),
                Some(limit) if self.cutoff() < NEVER => (Some(limit), Status::AtLeast),
                _ => (None, Status::Impossible),
            };
            Row { guess: entrant.guess, total, status, worst: None }
        };
        rest.into_iter().map(row).collect()
    }

    /// No entrant has a lower total than this.
    pub(super) fn lower_bound(&self) -> u32 {
        self.entrants.iter().map(|entrant| entrant.bound).fold(self.cutoff(), u32::min)
    }
}
