//! A puzzle (lists and rules) and the positions that play reaches in it.

mod builder;
mod cache;
mod clue;
mod commonness;
mod corrections;
mod counts;
mod identity;
mod matrix;
mod matrix_file;
pub mod misfit;
mod position;
mod puzzle;
mod ranks;
mod shelf;
mod splits;
mod ties;
mod weighing;
mod weights;
mod word_id;
mod word_set;

pub use builder::PuzzleBuilder;
pub use cache::{Cache, CacheFile};
pub use clue::Clue;
pub(crate) use identity::Identity;
pub use matrix::Matrix;
pub use position::Position;
pub use puzzle::Puzzle;
pub use ranks::FrequencyRanks;
pub use shelf::Shelf;
pub use ties::Ties;
pub use weights::Weights;
pub use word_id::WordId;

/// The remedy for a word that is a legal guess but not an answer.
pub(crate) const ALL_ANSWERS: &str = "--answers=all lets every legal guess be the answer";
