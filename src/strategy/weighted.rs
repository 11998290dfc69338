//! Entropy when common words are the likelier answers.

use super::{FrequencyRanks, Ranking, Strategy};
use crate::{Position, Puzzle, Result, WordId};

/// The most information under a prior that falls with frequency rank, plus a bonus for the
/// chance of winning now.
#[derive(Clone, Debug)]
pub struct WeightedEntropy {
    ranks: FrequencyRanks,
}

impl WeightedEntropy {
    /// The strategy for `puzzle` alone.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self { ranks: FrequencyRanks::new(puzzle) }
    }
}

impl Strategy for WeightedEntropy {
    fn rank(&self, position: &Position, top: usize) -> Result<Ranking> {
        let prior = |word| 1.0 / (1.0 + (self.ranks.commoner(word) as f64 / 3500.0).powi(8));
        let weights: Vec<_> = position.candidates().map(|w| 1 + (prior(w) * 4e3) as u32).collect();
        let words: Vec<WordId> = position.candidates().collect();
        let whole = f64::from(weights.iter().sum::<u32>());
        let scores = position.map_splits(Some(&weights), |guess, sizes| {
            let chances = sizes.iter().filter(|&&size| size != 0).map(|&s| f64::from(s) / whole);
            let win = words.binary_search(&guess).map_or(0, |i| weights[i]);
            (guess, f64::from(win) / whole - chances.map(|p| p * p.log2()).sum::<f64>())
        });
        Ranking::highest(position, scores, top)
    }
}
