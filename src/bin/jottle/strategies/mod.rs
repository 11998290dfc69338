//! The strategies by name, and the options that tune them.

pub mod secrets;
pub mod trials;

use std::fmt;

use anyhow::Result;
use clap::{Args, ValueEnum};
use jottle::Puzzle;
use jottle::search::Optimal;
use jottle::strategy::{
    Blend, Killer, Letters, OneStep, Random, Strategy, WeightedEntropy, WordFrequency,
};

use crate::effort::EffortOptions;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum StrategyName {
    /// The guess whose reply tells the most
    Entropy,
    /// The guess whose largest part is smallest
    Minimax,
    /// The guess that leaves the fewest candidates on average
    ExpectedSize,
    /// The guess with the most different replies
    MostParts,
    /// Entropy with common words likelier, valuing a win now
    WeightedEntropy,
    /// The commonest candidate
    WordFrequency,
    /// The candidate with the commonest letters in their places
    LetterPosition,
    /// The candidate with the commonest letters, repeats counted
    LetterFrequency,
    /// The candidate with the commonest different letters
    DistinctLetters,
    /// A mix of word-frequency and letter-position
    Blend,
    /// The first candidate by commonness, then by its Nth letter
    Killer,
    /// Any candidate
    Random,
    /// The fewest guesses in total, by exact search
    Optimal,
}

impl StrategyName {
    /// What it plays, as `--help` says it.
    pub fn rule(self) -> String {
        let value = self.to_possible_value();
        value.and_then(|value| value.get_help().map(ToString::to_string)).unwrap_or_default()
    }

    /// Whether it settles ties by lot, so that two games with the same clues may part ways.
    pub fn draws_lots(self) -> bool {
        use StrategyName::{DistinctLetters, LetterFrequency, LetterPosition, Random};
        matches!(self, LetterPosition | LetterFrequency | DistinctLetters | Random)
    }
}

impl fmt::Display for StrategyName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.to_possible_value().expect("no name is hidden").get_name())
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Strategy")]
pub struct StrategyOptions {
    /// Decides all that is left to chance
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,

    /// killer: the letter to sort by, from 1 [default: drawn by the seed]
    #[arg(long, value_name = "N")]
    nth_letter: Option<usize>,

    /// killer: the bands of commonness; with 1, all words are alike
    #[arg(long, value_name = "N", default_value_t = Killer::DEFAULT_BANDS)]
    bands: usize,

    /// blend: the weight of word frequency, from 0 to 1
    #[arg(long, value_name = "W", default_value_t = Blend::DEFAULT_WEIGHT)]
    weight: f64,

    #[command(flatten)]
    effort: EffortOptions,
}

impl StrategyOptions {
    /// The strategy of that name. Play it with `choose(position, self.seed)`.
    pub fn build(&self, name: StrategyName, puzzle: &Puzzle) -> Result<Box<dyn Strategy>> {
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
            StrategyName::Killer => {
                Box::new(Killer::new(puzzle, self.nth_letter(puzzle), self.bands)?)
            }
            StrategyName::Random => Box::new(Random),
            StrategyName::Optimal => {
                let optimal = Optimal::default();
                let optimal = self.effort.beam().map_or(optimal, |width| optimal.beam(width));
                let limit = self.effort.time_limit(puzzle);
                Box::new(limit.map_or(optimal, |limit| optimal.time_limit(limit)))
            }
        })
    }

    /// The letter that the named strategy sorts by, if it is killer.
    pub fn letter_of(&self, name: StrategyName, puzzle: &Puzzle) -> Option<usize> {
        (name == StrategyName::Killer).then(|| self.nth_letter(puzzle))
    }

    fn nth_letter(&self, puzzle: &Puzzle) -> usize {
        self.nth_letter.unwrap_or_else(|| Killer::draw_letter(puzzle, self.seed))
    }
}

/// The note for a result of `optimal` whose search was cut short.
pub const NOT_PROVEN: &str =
    "optimal is not proven best here; a longer --time-limit or a wider --beam may do better";
