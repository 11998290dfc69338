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
mod optimal;
mod scope;
mod search;
mod solution;

// The recursion, what it works with, and the rules that prune it.
mod model;
mod opening;
mod prune;
mod solve;
mod tuning;

// The short ways to a result.
mod kept;
pub(crate) mod small;
mod standing;

// Threads, and stopping them.
mod limits;
mod worker;

// The first guesses, and what is made of the result.
mod certificate;
mod consolation;
mod journal;
mod root;
mod tree;

#[cfg(test)]
mod tests;

/// Which search this is. Journals and the cache record it beside what it has proven.
///
/// Raise it with any change to what the search prunes or takes as proven, so that the proofs from
/// before and after can be told apart. `tests/all/revision.rs` asks about each change.
pub(crate) const REVISION: u32 = 2;

/// What a search before this one wrote in a journal does not count, and is searched again. If a
/// search is found to be unsound, mend it, raise [`REVISION`], and set this to the new number.
const OLDEST_SOUND_REVISION: u32 = 1;

pub use certificate::Certifier;
pub use journal::{Journal, Merged, MergedRow};
pub use optimal::Optimal;
pub use scope::{Objective, Shard};
pub use search::Search;
pub use solution::{Fallback, Progress, Reason, Row, Solution, Status};
pub(crate) use standing::Standing;
