//! The games of a sweep, and what they add up to.

use std::collections::BTreeMap;

use crate::{Puzzle, WordId};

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

/// The lengths of some games, and the figures that follow from them.
///
/// Those of a sweep with [`Weights`](crate::Weights) count each game by its secret's weight in the
/// total, the mean and the win rate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statistics {
    /// For each length, the number of games and their weight.
    histogram: BTreeMap<usize, (usize, u64)>,
    /// The guesses of the shortest game that is lost.
    first_loss: Option<usize>,
}

impl Statistics {
    /// Counts `games`. One is a win if it has no more guesses than `cap`.
    pub fn new<'a>(games: impl IntoIterator<Item = &'a [WordId]>, cap: Option<u32>) -> Self {
        Self::weighted(games, None, cap)
    }

    /// As [`Self::new`], with the weights that `puzzle` gives the games' secrets.
    pub(crate) fn of<'a>(
        puzzle: &Puzzle,
        games: impl IntoIterator<Item = &'a [WordId]>,
        cap: Option<u32>,
    ) -> Self {
        let games: Vec<_> = games.into_iter().collect();
        let weights = puzzle.weights_of(games.iter().map(|game| game[game.len() - 1]));
        Self::weighted(games, weights.as_deref(), cap)
    }

    fn weighted<'a>(
        games: impl IntoIterator<Item = &'a [WordId]>,
        weights: Option<&[u32]>,
        cap: Option<u32>,
    ) -> Self {
        let mut histogram = BTreeMap::<_, (usize, u64)>::new();
        for (index, game) in games.into_iter().enumerate() {
            let (games, weight) = histogram.entry(game.len()).or_default();
            *games += 1;
            *weight += u64::from(weights.map_or(1, |weights| weights[index]));
        }
        Self::of_histogram(histogram, cap)
    }

    /// From the number of games of each length, and their weight.
    pub(crate) fn of_histogram(histogram: BTreeMap<usize, (usize, u64)>, cap: Option<u32>) -> Self {
        let first_loss =
            cap.and_then(|cap| histogram.keys().copied().find(|&length| length > cap as usize));
        Self { histogram, first_loss }
    }

    /// Each length that a game had, shortest first, with the number of such games.
    pub fn histogram(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.histogram.iter().map(|(&guesses, &(games, _))| (guesses, games))
    }

    /// As [`Self::histogram`], with the weight of such games.
    pub(crate) fn weights(&self) -> impl Iterator<Item = (usize, u64)> + '_ {
        self.histogram.iter().map(|(&guesses, &(_, weight))| (guesses, weight))
    }

    /// The number of games.
    pub fn games(&self) -> usize {
        self.histogram().map(|(_, games)| games).sum()
    }

    /// What the games weigh together. Without weights, that is their number.
    pub fn weight(&self) -> u64 {
        self.weights().map(|(_, weight)| weight).sum()
    }

    /// The games that ended within the cap.
    pub fn wins(&self) -> usize {
        self.histogram().filter(|&(guesses, _)| self.is_win(guesses)).map(|(_, games)| games).sum()
    }

    /// The wins as a share of the games, from 0 to 1.
    pub fn win_rate(&self) -> f64 {
        let won = self.weights().filter(|&(guesses, _)| self.is_win(guesses));
        won.map(|(_, weight)| weight).sum::<u64>() as f64 / self.weight().max(1) as f64
    }

    fn is_win(&self, guesses: usize) -> bool {
        self.first_loss.is_none_or(|first| guesses < first)
    }

    /// The guesses of all games, lost ones included.
    pub fn total(&self) -> u64 {
        self.weights().map(|(guesses, weight)| guesses as u64 * weight).sum()
    }

    /// The guesses per game.
    pub fn mean(&self) -> f64 {
        self.total() as f64 / self.weight().max(1) as f64
    }

    /// The guesses of the longest game.
    pub fn worst(&self) -> usize {
        self.histogram.last_key_value().map_or(0, |(&guesses, _)| guesses)
    }
}
