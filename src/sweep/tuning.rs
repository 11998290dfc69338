//! The options that turn a strategy's name into a strategy.

use super::strategy_name::StrategyName;
use super::time_limit::TimeLimit;
use crate::search::Optimal;
use crate::strategy::{
    Blend, Killer, Letters, OneStep, Random, Strategy, WeightedEntropy, WordFrequency,
};
use crate::{Game, Puzzle, Result};

/// The options of all the named strategies. Each takes those that it has a use for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning {
    /// Decides all that is left to chance.
    pub seed: u64,
    /// The letter that killer sorts by, from 1. Without one, the seed draws it.
    pub nth_letter: Option<usize>,
    /// Killer's bands of commonness.
    pub bands: usize,
    /// The weight of word frequency in blend, from 0 to 1.
    pub weight: f64,
    /// The width of optimal's beam, if it is to have one.
    pub beam: Option<usize>,
    /// The limit on all of optimal's searches together.
    pub time_limit: TimeLimit,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            seed: 0,
            nth_letter: None,
            bands: Killer::DEFAULT_BANDS,
            weight: Blend::DEFAULT_WEIGHT,
            beam: None,
            time_limit: TimeLimit::Usual,
        }
    }
}

impl Tuning {
    /// The strategy of that name. Play it with `choose(position, self.seed)`.
    ///
    /// # Errors
    /// If one of its options is out of range.
    pub fn build(&self, name: StrategyName, puzzle: &Puzzle) -> Result<Box<dyn Strategy + Send>> {
        Ok(match name {
            StrategyName::Entropy => Box::new(OneStep::Entropy),
            StrategyName::Minimax => Box::new(OneStep::Minimax),
            StrategyName::ExpectedSize => Box::new(OneStep::ExpectedSize),
            StrategyName::MostParts => Box::new(OneStep::MostParts),
            StrategyName::WeightedEntropy => Box::new(WeightedEntropy::new(puzzle)),
            StrategyName::WordFrequency => Box::new(WordFrequency),
            StrategyName::LetterPosition => Box::new(Letters::Position),
            StrategyName::LetterFrequency => Box::new(Letters::Frequency),
            StrategyName::DistinctLetters => Box::new(Letters::Distinct),
            StrategyName::Blend => Box::new(Blend::new(puzzle, self.weight)?),
            StrategyName::Killer => Box::new(Killer::new(puzzle, self.letter(puzzle), self.bands)?),
            StrategyName::Random => Box::new(Random),
            StrategyName::Optimal => Box::new(self.optimal(puzzle.game())),
        })
    }

    /// The letter that the named strategy sorts by, if it is killer.
    pub fn letter_of(&self, name: StrategyName, puzzle: &Puzzle) -> Option<usize> {
        (name == StrategyName::Killer).then(|| self.letter(puzzle))
    }

    fn letter(&self, puzzle: &Puzzle) -> usize {
        self.nth_letter.unwrap_or_else(|| Killer::draw_letter(puzzle, self.seed))
    }

    pub(crate) fn optimal(&self, game: Game) -> Optimal {
        let mut optimal = Optimal::default();
        if let Some(width) = self.beam {
            optimal = optimal.beam(width);
        }
        if let Some(limit) = self.time_limit.in_game(game) {
            optimal = optimal.time_limit(limit);
        }
        optimal
    }
}
