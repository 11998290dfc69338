//! Several boards at once, as in Dordle, Quordle and Octordle.
//!
//! Each guess goes to every board that is still open, and the secrets all differ. Every secret must be
//! typed, so a guess either wins one board or is a *miss*, and a game takes as many guesses as it has
//! boards and misses. All that is here seeks the fewest misses.
//!
//! ```
//! use jottle::boards::{Boards, Endgame, Turn, usual_cap};
//! use jottle::{Lists, Puzzle};
//!
//! let puzzle = Puzzle::builtin(Lists::Original).max_guesses(Some(usual_cap(2))).build()?;
//! let (foist, caper) = (puzzle.word("foist")?, puzzle.word("caper")?);
//! let guess = puzzle.word("carte")?;
//! let replies = vec![Some(puzzle.reply(guess, foist)), Some(puzzle.reply(guess, caper))];
//! let boards = Boards::new(&puzzle, 2, &[Turn { guess, replies }])?;
//! assert!(Endgame::new(&boards).run()?.proven);
//! # Ok::<(), jottle::Error>(())
//! ```

mod boards;
mod endgame;
mod estimate;
mod search;
mod state;
mod strategy;
mod sweep;
#[cfg(test)]
mod tests;

pub(crate) use boards::check_rules;
pub use boards::{Boards, Turn, usual_cap};
pub use endgame::{Endgame, Row, Solution};
pub(crate) use state::MOST_WAYS;
pub use strategy::{Advice, Strategy};
pub use sweep::{Games, Sweep, Tally};
