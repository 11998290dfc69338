//! The strategies that guess a common candidate.

use super::{FrequencyRanks, Letters, Ranking, Strategy};
use crate::{Error, Position, Puzzle, Result, WordId};

/// The candidate with the highest count.
#[derive(Clone, Copy, Debug, Default)]
pub struct WordFrequency;

impl Strategy for WordFrequency {
    fn rank(&self, position: &Position, top: usize) -> Result<Ranking> {
        let counts = position.candidates().map(|word| (word, position.puzzle().count(word)));
        Ranking::highest(position, counts, top)
    }
}

/// The candidate with the best weighted mean of two scores from 0 to 1: the share of the answers
/// that are no commoner, and its [`Letters::Position`] score as a share of the best candidate's.
#[derive(Clone, Debug)]
pub struct Blend {
    ranks: FrequencyRanks,
    weight: f64,
}

impl Blend {
    /// The weight that the command line uses.
    pub const DEFAULT_WEIGHT: f64 = 0.5;

    /// A blend for `puzzle` alone, which gives `weight` to word frequency and the rest to letters.
    ///
    /// # Errors
    /// If the weight is not from 0 to 1.
    pub fn new(puzzle: &Puzzle, weight: f64) -> Result<Self> {
        if !(0.0..=1.0).contains(&weight) {
            return Err(Error::bad_input(format!(
                "the blend's weight is {weight}; it must be from 0 (letters alone) to 1 (word \
                 frequency alone)"
            )));
        }
        Ok(Self { ranks: FrequencyRanks::new(puzzle), weight })
    }
}

impl Strategy for Blend {
    fn rank(&self, position: &Position, top: usize) -> Result<Ranking> {
        let letters = Letters::Position.scores(position);
        let best = letters.iter().map(|&(_, score)| score).fold(1, u32::max);
        let blend = |(word, score): (WordId, u32)| {
            let common = 1.0 - self.ranks.commoner(word) as f64 / self.ranks.words().len() as f64;
            let letters = f64::from(score) / f64::from(best);
            (word, self.weight * common + (1.0 - self.weight) * letters)
        };
        Ranking::highest(position, letters.into_iter().map(blend), top)
    }
}
