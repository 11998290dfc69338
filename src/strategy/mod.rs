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

mod candidates;
pub(crate) mod entropy;
mod one_step;
mod opening;
mod playouts;
mod strategy;
mod weighted;

pub use candidates::{Blend, Killer, Letters, Random, WordFrequency};
pub use one_step::OneStep;
pub use opening::Opening;
pub(crate) use strategy::Dice;
pub use strategy::{Plan, Ranking, Scored, Strategy};
pub use weighted::WeightedEntropy;
