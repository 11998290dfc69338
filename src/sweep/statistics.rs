//! What many games add up to.

use std::collections::BTreeMap;

use crate::WordId;

/// The lengths of some games, and the figures that follow from them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statistics {
    histogram: BTreeMap<usize, usize>,
    wins: usize,
}

impl Statistics {
    /// Counts `games`. One is a win if it has no more guesses than `cap`.
    pub fn new<'a>(games: impl IntoIterator<Item = &'a [WordId]>, cap: Option<u32>) -> Self {
        let mut statistics = Self { histogram: BTreeMap::new(), wins: 0 };
        for game in games {
            *statistics.histogram.entry(game.len()).or_default() += 1;
            statistics.wins += usize::from(cap.is_none_or(|cap| game.len() <= cap as usize));
        }
        statistics
    }

    /// Each length that a game had, shortest first, with the number of such games.
    pub fn histogram(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.histogram.iter().map(|(&guesses, &games)| (guesses, games))
    }

    /// The number of games.
    pub fn games(&self) -> usize {
        self.histogram.values().sum()
    }

    /// The games that ended within the cap.
    pub fn wins(&self) -> usize {
        self.wins
    }

    /// The wins as a share of the games, from 0 to 1.
    pub fn win_rate(&self) -> f64 {
        self.wins as f64 / self.games().max(1) as f64
    }

    /// The guesses of all games, lost ones included.
    pub fn total(&self) -> u64 {
        self.histogram().map(|(guesses, games)| guesses as u64 * games as u64).sum()
    }

    /// The guesses per game.
    pub fn mean(&self) -> f64 {
        self.total() as f64 / self.games().max(1) as f64
    }

    /// The guesses of the longest game.
    pub fn worst(&self) -> usize {
        self.histogram.last_key_value().map_or(0, |(&guesses, _)| guesses)
    }
}
