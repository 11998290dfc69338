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

// What the search knows and keeps.
mod atlas;
mod beam;
mod bounds;
mod dominance;
mod frame;
mod hints;
mod key;
mod split;
mod table;
mod tuning;

// The recursion: a node's total is its best guess's, and a guess's total is the sum of its parts'.
mod contenders;
mod guess;
mod merits;
mod node;
mod parts;
mod supersets;
mod worker;

// The first guess, and what the caller gets.
mod contest;
mod journal;
mod openers;
mod optimal;
mod plan;
mod request;
mod rounds;
mod solution;

#[cfg(test)]
mod tests;

pub use journal::{Journal, Merged, MergedRow};
pub use optimal::Optimal;
pub use request::{Objective, Search, Shard};
pub use solution::{Progress, Row, Solution, Status};
