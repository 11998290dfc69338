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
mod experiment;
mod planner;
mod secret_set;
mod strategy_choice;
mod strategy_name;
mod time_limit;
mod trial;
mod tuning;

// The page of charts.
#[doc(hidden)]
pub mod report;

pub(crate) use claim::{SEARCH_FURTHER, why};
pub use outcome::Outcome;
pub use secrets::Secrets;
pub use statistics::Statistics;
pub use sweep::Sweep;
#[doc(hidden)]
pub use {
    claim::{Claim, Condition},
    experiment::{Experiment, Progress},
    secret_set::SecretSet,
    strategy_choice::StrategyChoice,
    strategy_name::StrategyName,
    time_limit::TimeLimit,
    trial::{Run, Trial},
    tuning::Tuning,
};
