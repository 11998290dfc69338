//! A puzzle, which is word lists and rules, and the positions that play reaches in it.

mod builder;
mod cache;
mod clue;
mod commonness;
mod identity;
mod matrix;
mod matrix_file;
mod played;
mod position;
mod puzzle;
mod replies;
mod splits;
mod summary;
mod weights;

pub use builder::PuzzleBuilder;
pub(crate) use builder::USUAL_MEMORY;
pub use cache::{Cache, CacheFile};
pub use clue::Clue;
pub use commonness::{FrequencyRanks, Ties};
pub(crate) use identity::Identity;
pub use matrix::Matrix;
pub use position::Position;
pub use puzzle::{Puzzle, WordId};
pub use summary::PuzzleSummary;
pub use weights::Weights;

/// The remedy for a word that is a legal guess but not an answer.
pub(crate) const ALL_ANSWERS: &str = "--answers=all lets every legal guess be the answer";
