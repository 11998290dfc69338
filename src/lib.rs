//! A fast, exact solver for Wordle, Jotto, Mastermind and their kin.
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
//! | Play several boards at once, or a host that dodges | [`boards`], [`absurdle`] |
//! | Save, load and check a whole strategy | [`tree`] |
//! | Advise a player, tell skill from luck, and value every guess | [`review`] |
//! | Run a command as the command line does | [`commands`] |
//! | Check a scorer of your own against jottle's, and time both | [`mod@bench`] |
//!
//! The default `cli` feature is only for the binary: turn it off with `default-features = false`.

// Small things that every module may use.
mod bits;
mod error;
mod files;
mod lock;
mod memo;
mod message;
mod names;
mod parallel;
mod sort;
mod wording;

// What a puzzle is.
mod games;
mod kernels;
mod puzzle;
mod words;

// What works it out.
pub mod absurdle;
pub mod bench;
pub mod boards;
pub mod search;
pub mod strategy;
pub mod sweep;
pub mod tree;

// What users ask for.
mod advice;
pub mod commands;
mod input;

#[cfg(test)]
mod testing;

pub use advice::{review, session};
pub use error::{Error, ErrorKind, Result};
pub use games::{Game, Mode, Reply, ReplyKind, Tile};
pub use input::{Reader, Reading};
pub use kernels::SimdLevel;
pub use message::{Message, Remark, Setting};
pub use puzzle::{
    Cache, CacheFile, Clue, FrequencyRanks, Matrix, Position, Puzzle, PuzzleBuilder, Ties, Weights,
    WordId,
};
pub use words::{Codes, Frequencies, Lists, Tiling, WordList};

/// The README's Rust example runs as a doctest.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

/// So does that of the page on word lists.
#[cfg(doctest)]
#[doc = include_str!("../docs/word-lists.md")]
struct WordListsPage;
