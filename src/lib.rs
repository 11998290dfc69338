//! A fast, exact solver for Wordle, Jotto and their kin.
//!
//! A [`Puzzle`] is a pair of word lists and the rules. Clues lead to a [`Position`] in it, and a
//! [`Search`](search::Search) finds the best guess there, with a proof. From lists to a proven
//! opener:
//!
//! ```
//! use jottle::search::Search;
//! use jottle::{Puzzle, WordList};
//!
//! let answers = WordList::new(["bight", "fight", "light", "might", "night", "sight"])?;
//! let puzzle = Puzzle::builder(answers).guesses(WordList::new(["films", "blimp"])?).build()?;
//!
//! let solution = Search::new(&puzzle.start()).run()?;
//! assert!(solution.proven);
//! assert_eq!(puzzle.spell(solution.rows[0].guess), "films");
//! assert_eq!(solution.rows[0].total, Some(13));
//! # Ok::<(), jottle::Error>(())
//! ```
//!
//! [`Puzzle::builtin`] starts from the Wordle lists, and a [`Reader`] reads your own from a file.
//!
//! | To | Use |
//! |---|---|
//! | Prove the best guess, or find a good one in a time limit | [`search`] |
//! | Rank guesses by a rule of thumb, or write your own rule | [`strategy`] |
//! | Play a strategy against many secrets | [`sweep`] |
//! | Save, load and check a whole strategy | [`tree`] |
//! | Advise a player, and tell skill from luck | [`review`] |
//! | Check a scorer of your own against jottle's, and time both | [`mod@bench`] |
//!
//! The default `cli` feature is only for the binary: turn it off with `default-features = false`.

// Each module imports only from those above it.
mod bits;
mod lock;
mod remedy;

mod message;

mod error;
mod names;
#[doc(hidden)]
pub mod wording;

mod words;

mod rules;

mod kernels;

mod store;

mod reader;

mod puzzle;

pub mod tree;

pub mod strategy;

pub mod search;

pub mod sweep;

pub mod review;

#[doc(hidden)]
pub mod session;

pub mod bench;

#[doc(hidden)]
pub mod report;

#[cfg(test)]
mod testing;

pub use error::{Error, ErrorKind, Result};
pub use kernels::SimdLevel;
#[doc(hidden)]
pub use message::{Message, Notice};
#[doc(hidden)]
pub use puzzle::{AnswerChoice, GuessChoice, ListChoice, Matrix, Source, WeightChoice};
pub use puzzle::{Clue, Position, Puzzle, PuzzleBuilder, Ties, Weights, WordId};
#[doc(hidden)]
pub use puzzle::{misfit, pasted};
pub use reader::{Reader, Reading, Remark};
#[doc(hidden)]
pub use remedy::Remedy;
pub use rules::{Game, Mode, Reply, Tile};
pub use store::{Cache, CacheFile, OutputFile};
#[doc(hidden)]
pub use store::{Shelf, UsedPaths, decode};
pub use words::{Frequencies, Lists, Tiling, WordList};

/// The README's Rust example runs as a doctest.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
