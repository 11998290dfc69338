//! The built-in strategies by name, and the options that tune them.

use std::str::FromStr;
use std::time::Duration;

use crate::search::Optimal;
use crate::strategy::{
    Blend, Killer, Letters, OneStep, Random, Strategy, WeightedEntropy, WordFrequency,
};
use crate::{Error, Game, Puzzle, Result};

/// A built-in strategy, which a [`Tuning`] makes for a puzzle.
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

    /// Whether it is one of [`OneStep`].
    pub(crate) fn is_one_step(self) -> bool {
        matches!(self, Self::Entropy | Self::Minimax | Self::ExpectedSize | Self::MostParts)
    }

    /// Whether it may play any legal guess. The others play only candidates.
    pub fn scores_every_guess(self) -> bool {
        use StrategyName::{Entropy, ExpectedSize, Minimax, MostParts, Optimal, WeightedEntropy};
        matches!(self, Entropy | Minimax | ExpectedSize | MostParts | WeightedEntropy | Optimal)
    }
}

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
    pub(crate) fn letter_of(&self, name: StrategyName, puzzle: &Puzzle) -> Option<usize> {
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

/// How long a search may take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TimeLimit {
    /// No limit if the game is quickly proven, and otherwise half a minute.
    #[default]
    Usual,
    /// Until it is through.
    Unlimited,
    /// This long.
    Of(Duration),
}

impl TimeLimit {
    pub(crate) const HALF_A_MINUTE: Option<Duration> = Some(Duration::from_secs(30));

    /// The limit in `game`, if there is one.
    pub fn in_game(self, game: Game) -> Option<Duration> {
        // Jotto on a whole dictionary is too big to prove, so it must not run on for ever.
        self.or(Self::HALF_A_MINUTE.filter(|_| !game.rule().is_quickly_proven))
    }

    /// The limit, if there is one, where this is the `usual` one.
    pub(crate) fn or(self, usual: Option<Duration>) -> Option<Duration> {
        match self {
            Self::Of(limit) => Some(limit),
            Self::Usual => usual,
            Self::Unlimited => None,
        }
    }
}

/// Reads seconds, a time such as `10m`, or `none`.
impl FromStr for TimeLimit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let seconds =
            text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        match seconds.or_else(|| humantime::parse_duration(text).ok()) {
            Some(limit) => Ok(Self::Of(limit)),
            None if text == "none" => Ok(Self::Unlimited),
            None => Err(Error::bad_input("expected a time such as 50s, 10m or 2h, or none")),
        }
    }
}

crate::names::from_text!(TimeLimit);
