//! What a sweep gives.

use super::statistics::Statistics;
use crate::WordId;

/// The games of a sweep.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// In the order of their last words, the secrets.
    pub(super) games: Vec<Vec<WordId>>,
    /// Their weights, unless each counts once.
    pub(super) weights: Option<Vec<u32>>,
    pub(super) guesses_left: Option<u32>,
    pub(super) proven: Option<bool>,
}

impl Outcome {
    /// The guesses of each game, the last being its secret. The secrets are in order.
    pub fn games(&self) -> impl ExactSizeIterator<Item = &[WordId]> {
        self.games.iter().map(Vec::as_slice)
    }

    /// The guesses that found `secret`, if it was played.
    pub fn game(&self, secret: WordId) -> Option<&[WordId]> {
        let found = self.games.binary_search_by_key(&Some(&secret), |game| game.last());
        found.ok().map(|index| &self.games[index][..])
    }

    /// The figures for all the games.
    pub fn statistics(&self) -> Statistics {
        Statistics::weighted(self.games(), self.weights.as_deref(), self.guesses_left)
    }

    /// If the strategy handed over [plans](crate::strategy::Strategy::plan), whether all of them
    /// are proven best.
    pub fn proven(&self) -> Option<bool> {
        self.proven
    }
}
