//! Seeded chance.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{Error, Position, Result, WordId};

/// Randomness without state: a hash of a seed and of whatever is mixed into it. No draw depends
/// on another, so none depends on the order in which threads make them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Dice(u64);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(xxh3_64_with_seed(&seed.to_le_bytes(), 0))
    }

    /// Other dice for each `value`.
    pub(crate) fn mix(self, value: u32) -> Self {
        Self(xxh3_64_with_seed(&value.to_le_bytes(), self.0))
    }

    /// A number from 0 to `sides - 1`.
    pub(crate) fn roll(self, sides: usize) -> usize {
        ((u128::from(self.0) * sides as u128) >> 64) as usize
    }

    /// One of a strategy's `choices` at `position`.
    pub(crate) fn choose(self, position: &Position, choices: &[WordId]) -> Result<WordId> {
        match choices {
            [] => Err(Error::bad_input("the strategy offers no guess to play")),
            &[only] => Ok(only),
            _ => {
                let clues = position.clues().iter();
                let dice = clues.fold(self, |dice, c| dice.mix(c.guess.0).mix(c.reply.number()));
                Ok(choices[dice.roll(choices.len())])
            }
        }
    }
}
