//! The built-in strategies by name.

use serde::{Serialize, Serializer};

use crate::strategy::OneStep;

/// A built-in strategy, which a [`Tuning`](super::Tuning) makes for a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "`rule` describes each")]
pub enum StrategyName {
    Entropy,
    Minimax,
    ExpectedSize,
    MostParts,
    WeightedEntropy,
    WordFrequency,
    LetterPosition,
    LetterFrequency,
    DistinctLetters,
    Blend,
    Killer,
    Random,
    Optimal,
}

crate::names::by_name!(StrategyName, "strategy");

impl StrategyName {
    /// Every one, in the order in which to list them.
    pub const ALL: &[Self] = &[
        Self::Entropy,
        Self::Minimax,
        Self::ExpectedSize,
        Self::MostParts,
        Self::WeightedEntropy,
        Self::WordFrequency,
        Self::LetterPosition,
        Self::LetterFrequency,
        Self::DistinctLetters,
        Self::Blend,
        Self::Killer,
        Self::Random,
        Self::Optimal,
    ];

    /// The name that a user types.
    pub fn name(self) -> &'static str {
        match self {
            Self::Entropy => OneStep::Entropy.name(),
            Self::Minimax => OneStep::Minimax.name(),
            Self::ExpectedSize => OneStep::ExpectedSize.name(),
            Self::MostParts => OneStep::MostParts.name(),
            Self::WeightedEntropy => "weighted-entropy",
            Self::WordFrequency => "word-frequency",
            Self::LetterPosition => "letter-position",
            Self::LetterFrequency => "letter-frequency",
            Self::DistinctLetters => "distinct-letters",
            Self::Blend => "blend",
            Self::Killer => "killer",
            Self::Random => "random",
            Self::Optimal => "optimal",
        }
    }

    /// What it plays, in a line.
    pub fn rule(self) -> &'static str {
        match self {
            Self::Entropy => "The guess whose reply tells the most",
            Self::Minimax => "The guess whose largest part is smallest",
            Self::ExpectedSize => "The guess that leaves the fewest candidates on average",
            Self::MostParts => "The guess with the most different replies",
            Self::WeightedEntropy => "Entropy with common words likelier, valuing a win now",
            Self::WordFrequency => "The commonest candidate",
            Self::LetterPosition => "The candidate with the commonest letters in their places",
            Self::LetterFrequency => "The candidate with the commonest letters, repeats counted",
            Self::DistinctLetters => "The candidate with the commonest different letters",
            Self::Blend => "A mix of word-frequency and letter-position",
            Self::Killer => "The first candidate by commonness, then by its Nth letter",
            Self::Random => "Any candidate",
            Self::Optimal => "The fewest guesses in total, by exact search",
        }
    }

    /// Whether it settles ties by lot, so that two games with the same clues may part ways.
    pub fn draws_lots(self) -> bool {
        use StrategyName::{DistinctLetters, LetterFrequency, LetterPosition, Random};
        matches!(self, LetterPosition | LetterFrequency | DistinctLetters | Random)
    }

    /// Whether it is one of [`OneStep`](crate::strategy::OneStep).
    pub(crate) fn is_one_step(self) -> bool {
        matches!(self, Self::Entropy | Self::Minimax | Self::ExpectedSize | Self::MostParts)
    }

    /// Whether it may play any legal guess. The others play only candidates.
    pub fn scores_every_guess(self) -> bool {
        use StrategyName::{Entropy, ExpectedSize, Minimax, MostParts, Optimal, WeightedEntropy};
        matches!(self, Entropy | Minimax | ExpectedSize | MostParts | WeightedEntropy | Optimal)
    }
}

impl Serialize for StrategyName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
