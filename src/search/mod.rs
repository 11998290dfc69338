//! The exact search: the strategy with the fewest guesses, and the proof that none has fewer.
//!
//! ```
//! use jottle::search::Search;
//! use jottle::{Lists, Puzzle};
//!
//! let puzzle = Puzzle::builtin(Lists::Original).build()?;
//! let position = puzzle.position(&puzzle.parse_clues("crane=BBBBB")?)?;
//! let solution = Search::new(&position).run()?;
//! assert!(solution.proven);
//! assert_eq!(puzzle.spell(solution.rows[0].guess), "sloth");
//! assert_eq!(solution.rows[0].total, Some(735));
//! # Ok::<(), jottle::Error>(())
//! ```

// What the caller asks for, and gets.
mod objective;
mod optimal;
mod reason;
#[expect(clippy::module_inception, reason = "a file is named for what it defines")]
mod search;
mod shard;
mod solution;

// The recursion, what it works with, and the rules that prune it.
mod model;
mod opening;
mod prune;
mod solve;
mod tuning;

// Threads, and stopping them.
mod engine;
mod limits;
mod stack;
mod worker;

// The first guess: its facts, the order of work on it, and what is made of the result.
mod extract;
mod journal;
mod root;
mod run;

#[cfg(test)]
mod tests;

pub use extract::Certifier;
pub use journal::{Journal, Merged, MergedRow};
pub use objective::Objective;
pub use optimal::Optimal;
pub use reason::Reason;
pub use search::Search;
pub use shard::Shard;
pub use solution::{Progress, Row, Solution, Status};
