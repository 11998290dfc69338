//! Who picks the program's guesses: the coach, or a named strategy.

use std::fmt;

use crate::review::{Advice, Coach, Estimate, Suggestion};
use crate::strategy::Strategy;
use crate::sweep::{StrategyName, Tuning};
use crate::{Position, Puzzle, Result, WordId};

/// The runners-up to show for a named strategy.
const RUNNERS_UP: usize = 3;

pub(super) enum Adviser<'p> {
    Coach(Box<Coach<'p>>),
    Strategy { name: StrategyName, strategy: Box<dyn Strategy + Send>, seed: u64 },
}

/// A guess, and the case for it.
#[derive(Clone, Debug, PartialEq)]
pub struct Pick {
    /// The word to play.
    pub guess: WordId,
    /// Why.
    pub reason: Reason,
    /// The next best words, each with its mean number of guesses to go if that is known.
    pub runners_up: Vec<(WordId, Option<Estimate>)>,
}

/// Why a guess was picked. It prints as a phrase.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    /// This strategy plays it.
    Strategy(StrategyName),
    /// No other word fits.
    OnlyWord,
    /// It is sure to win, in the fewest guesses that were found.
    Best {
        /// The guesses to go, on average.
        mean: Estimate,
        /// Whether no other guess needs fewer.
        proven: bool,
    },
    /// No guess was found that is sure to win.
    LongShot {
        /// Whether there is none.
        proven: bool,
    },
}

/// How long a step may keep a person waiting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    /// It makes no search.
    Brief,
    /// A bounded search.
    Search,
    /// The first search of the opening position, which may take a minute.
    NewOpening,
}

impl<'p> Adviser<'p> {
    /// `optimal` is played by the coach, whose search gives up in time for the next prompt.
    pub(super) fn new(name: StrategyName, tuning: &Tuning, puzzle: &'p Puzzle) -> Result<Self> {
        if name == StrategyName::Optimal {
            return Ok(Self::coach(puzzle));
        }
        Ok(Self::Strategy { name, strategy: tuning.build(name, puzzle)?, seed: tuning.seed })
    }

    pub(super) fn coach(puzzle: &'p Puzzle) -> Self {
        Self::Coach(Box::new(Coach::new(puzzle)))
    }

    pub(super) fn wait(&self, position: &Position) -> Wait {
        match self {
            Self::Coach(coach) if position.clues().is_empty() && !coach.knows_opening() => {
                Wait::NewOpening
            }
            Self::Coach(_) => Wait::Search,
            Self::Strategy { .. } => Wait::Brief,
        }
    }

    pub(super) fn pick(&mut self, position: &Position) -> Result<Pick> {
        position.check_interrupt()?;
        match self {
            Self::Coach(coach) => Ok(Pick::advised(position, &coach.advise(position)?)),
            Self::Strategy { name, strategy, seed } => {
                let guess = strategy.choose(position, *seed)?;
                let ranking =
                    strategy.rank(position, position.candidate_count().min(RUNNERS_UP + 1))?;
                let others = ranking.words().filter(|&word| word != guess).take(RUNNERS_UP);
                let runners_up = others.map(|word| (word, None)).collect();
                Ok(Pick { guess, reason: Reason::Strategy(*name), runners_up })
            }
        }
    }
}

impl Pick {
    fn advised(position: &Position, advice: &Advice) -> Self {
        let mean = |suggestion: &Suggestion| {
            let value = f64::from(suggestion.total?) / f64::from(position.weight());
            Some(Estimate { value, exact: suggestion.exact })
        };
        let reason = match mean(&advice.best()) {
            _ if position.candidate_count() == 1 => Reason::OnlyWord,
            Some(mean) => Reason::Best { mean, proven: advice.proven },
            None => Reason::LongShot { proven: advice.proven },
        };
        let runners_up = advice.suggestions[1..].iter().map(|other| (other.guess, mean(other)));
        Self { guess: advice.best().guess, reason, runners_up: runners_up.collect() }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Strategy(name) => write!(f, "by {name}"),
            Self::OnlyWord => f.write_str("the only word that fits"),
            Self::Best { mean, proven } => {
                let claim = if proven { "proven best" } else { "best found, not proven" };
                write!(f, "{claim}, {} guesses to go on average", spell_mean(mean))
            }
            Self::LongShot { proven: true } => {
                f.write_str("a fair chance, as no guess is sure to win in time")
            }
            Self::LongShot { proven: false } => {
                f.write_str("a fair chance, as no sure win was found")
            }
        }
    }
}

/// A mean, with `~` before it unless it is exact.
pub(super) fn spell_mean(mean: Estimate) -> String {
    format!("{}{:.3}", if mean.exact { "" } else { "~" }, mean.value)
}
