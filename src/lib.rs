//! A fast, exact solver for Wordle, Jotto and their kin.

// Each module imports only from those above it.
mod bits;
mod error;
mod files;
mod names;

mod words;

mod rules;

mod kernels;

mod matrix;

mod puzzle;

pub mod tree;

pub mod strategy;

pub mod search;

pub mod sweep;

pub mod review;

pub mod bench;

#[cfg(test)]
mod testing;

pub use error::{Error, ErrorKind, Result};
pub use files::OutputFile;
pub use kernels::SimdLevel;
pub use matrix::{Cache, CacheFile};
pub use puzzle::{Clue, Position, Puzzle, PuzzleBuilder, WordId};
pub use rules::{Game, Mode, Reply, Tile};
pub use words::*;
