//! Playing a strategy against many secrets.
//!
//! ```
//! use jottle::{Lists, Puzzle, strategy::OneStep, sweep::Sweep};
//! let puzzle = Puzzle::builtin(Lists::Original).build()?;
//! let outcome = Sweep::new(&puzzle.start()).run(&OneStep::MostParts)?;
//! assert_eq!(outcome.statistics().total(), 7949);
//! # Ok::<(), jottle::Error>(())
//! ```

// One strategy's games.
mod outcome;
mod secrets;
mod statistics;
mod sweep;
mod walk;

// Strategies and secrets by name, and runs over seeds.
mod claim;
mod entrant;
mod experiment;
mod planner;
mod secret_set;
mod strategy_name;
mod trial;
mod tuning;

pub(crate) use claim::why;
pub use outcome::Outcome;
pub use secrets::Secrets;
pub use statistics::Statistics;
pub use sweep::Sweep;
#[doc(hidden)]
pub use {
    claim::{Claim, Condition},
    entrant::Entrant,
    experiment::{Experiment, Progress},
    secret_set::SecretSet,
    strategy_name::StrategyName,
    trial::{Run, Trial},
    tuning::{TimeLimit, Tuning},
};
