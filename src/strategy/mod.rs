//! Rules for choosing the next guess.
//!
//! ```
//! use jottle::strategy::{OneStep, Strategy};
//! use jottle::{Lists, Puzzle};
//! let puzzle = Puzzle::builtin(Lists::Original).build()?;
//! let best = OneStep::Entropy.choose(&puzzle.start(), 0)?;
//! assert_eq!(puzzle.spell(best), "soare");
//! # Ok::<(), jottle::Error>(())
//! ```

mod dice;
mod frequency;
mod killer;
mod letters;
mod logarithm;
mod one_step;
mod opening;
mod plan;
mod random;
mod ranking;
mod strategy;
mod weighted;

pub use crate::puzzle::FrequencyRanks;
pub(crate) use dice::Dice;
pub use frequency::{Blend, WordFrequency};
pub use killer::Killer;
pub use letters::Letters;
pub use one_step::OneStep;
pub use opening::Opening;
pub use plan::Plan;
pub use random::Random;
pub use ranking::{Ranking, Scored};
pub use strategy::Strategy;
pub use weighted::WeightedEntropy;
