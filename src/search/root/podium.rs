//! The best strategies in a ledger, and what another guess must do to join them.

use std::collections::BTreeSet;

use super::ledger::{Entry, Ledger, Score, TieOrder};
use crate::search::model::{Beta, Left, Total};

/// Which rows a search is for.
#[derive(Clone, Copy, Debug)]
pub struct Wanted {
    pub rows: usize,
    /// Totals above this are of no interest.
    pub bound: Option<Total>,
    /// Whether a search should also tell if a guess ties for the last row, when it would lose the
    /// tie. That costs less then than later.
    pub keeps_ties: bool,
}

impl Wanted {
    pub fn beta(&self) -> Beta {
        self.bound.map_or(Beta::NONE, Beta::to_match)
    }
}

/// The order of the rows. The last field is the entry's index in the ledger.
type Rank = (Score, TieOrder, usize);

/// The entries that have the rows so far. It holds no fact of its own: it can be made again from
/// the ledger at any time.
pub struct Podium {
    wanted: Wanted,
    ranks: BTreeSet<Rank>,
}

impl Podium {
    pub fn new(ledger: &Ledger, wanted: Wanted) -> Self {
        let mut podium = Self { wanted, ranks: BTreeSet::new() };
        for (index, entry) in ledger.entries().iter().enumerate() {
            podium.update(index, Score::IMPOSSIBLE, entry);
        }
        podium
    }

    /// Takes in an entry whose best strategy had the score `before`.
    pub fn update(&mut self, index: usize, before: Score, entry: &Entry) {
        self.ranks.remove(&(before, entry.tie_order(), index));
        if self.wanted.beta().wants(entry.at_most().total) {
            self.ranks.insert((entry.at_most(), entry.tie_order(), index));
        }
        if self.ranks.len() > self.wanted.rows {
            self.ranks.pop_last();
        }
    }

    /// The number of rows that are wanted.
    pub fn rows(&self) -> usize {
        self.wanted.rows
    }

    /// The index and the score of each of its entries, best first.
    pub fn places(&self) -> impl Iterator<Item = (usize, Score)> {
        self.ranks.iter().map(|&(score, _, index)| (index, score))
    }

    /// The limit for searching `entry` under `cap`, unless no result could change the rows.
    pub fn beta(&self, entry: &Entry, cap: Left) -> Option<Beta> {
        let mut to_match = self.wanted.beta().min(limit(entry.at_most(), cap, Beta::to_match)?);
        let mut to_place = to_match;
        if let Some(&(last, tie_order, _)) = self.last_if_full() {
            let rule = if entry.tie_order() <= tie_order { Beta::to_match } else { Beta::to_beat };
            to_place = to_place.min(limit(last, cap, rule)?);
            to_match = to_match.min(limit(last, cap, Beta::to_match)?);
        }
        if entry.is_exact() || !to_place.wants(entry.total_at_least(cap)) {
            return None;
        }
        Some(if self.wanted.keeps_ties { to_match } else { to_place })
    }

    /// Whether the exact search could still change the rows through this entry.
    pub fn is_open(&self, entry: &Entry) -> bool {
        self.beta(entry, entry.at_least().cap).is_some()
    }

    fn last_if_full(&self) -> Option<&Rank> {
        self.ranks.last().filter(|_| self.ranks.len() == self.wanted.rows)
    }
}

/// What a total under `cap` needs against a `rival` score: nothing if the rival's cap is higher,
/// and the `rule` if it is the same. Against a lower cap, no total will do.
fn limit(rival: Score, cap: Left, rule: fn(Total) -> Beta) -> Option<Beta> {
    match rival.cap.cmp(&cap) {
        std::cmp::Ordering::Greater => Some(Beta::NONE),
        std::cmp::Ordering::Equal => Some(rule(rival.total)),
        std::cmp::Ordering::Less => None,
    }
}
