//! The bars of a histogram, for the terminal and the page alike.

use crate::sweep::Statistics;

/// With longer games than this, a bar stands for several lengths.
const MOST_BINS: usize = 24;

/// The games with `first` to `last` guesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bin {
    /// The fewest guesses.
    pub first: usize,
    /// The most guesses.
    pub last: usize,
    /// The number of games.
    pub games: usize,
    /// What they weigh together.
    pub weight: u64,
    /// Whether they all ran past the cap.
    pub lost: bool,
}

impl Bin {
    /// The guesses, as `4` or `4-6`.
    pub fn label(&self) -> String {
        let Self { first, last, .. } = self;
        if first == last { first.to_string() } else { format!("{first}-{last}") }
    }
}

/// Bins of equal width, from one guess to at least `longest`.
pub fn bins(statistics: &Statistics, longest: usize, cap: Option<u32>) -> Vec<Bin> {
    let width = longest.div_ceil(MOST_BINS);
    let bin = |first| {
        let lost = cap.is_some_and(|cap| first > cap as usize);
        Bin { first, last: first + width - 1, games: 0, weight: 0, lost }
    };
    let mut bins: Vec<_> = (1..=longest).step_by(width).map(bin).collect();
    statistics.histogram().for_each(|(guesses, games)| bins[(guesses - 1) / width].games += games);
    statistics.weights().for_each(|(guesses, weight)| bins[(guesses - 1) / width].weight += weight);
    bins
}
