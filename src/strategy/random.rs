//! The strategy that is nothing but chance.

use super::{Ranking, Strategy};
use crate::{Position, Result, WordId};

/// Any candidate. The score is its chance of being played.
#[derive(Clone, Copy, Debug, Default)]
pub struct Random;

impl Strategy for Random {
    fn rank(&self, position: &Position, top: usize) -> Result<Ranking> {
        let chance = 1.0 / position.candidate_count() as f64;
        Ranking::highest(position, position.candidates().map(|word| (word, chance)), top)
    }

    fn choices(&self, position: &Position) -> Result<Vec<WordId>> {
        position.check_unfinished()?;
        Ok(position.candidates().collect())
    }
}
