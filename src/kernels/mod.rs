//! The vector loops. Nothing outside this module names a vector type.
//!
//! Each kernel is written once, generic over the vector, and gives each lane a word. Words are
//! laid out in blocks of [`BLOCK`] lanes, so that a `u64` says which lanes of a block matter.
//! An entry point dispatches to its [`SimdLevel`] once, for a whole batch.

mod columns;
mod counter;
mod few;
mod findings;
mod grid;
mod histogram;
mod level;
mod marks;
mod narrow;
mod numbering;
mod peaks;
mod repeats;
mod scan;
mod score;
mod sets;
mod sort;
#[cfg(test)]
mod tests;
mod unstored;
mod weighted;

pub(crate) use columns::Columns;
pub(crate) use counter::MeritRule;
pub(crate) use few::{PartRates, Rating};
pub(crate) use grid::{Grid, Shape};
pub(crate) use histogram::Histogram;
pub use level::SimdLevel;
pub(crate) use level::{BLOCK, NEVER, Stop};
pub(crate) use numbering::SharedLetters;
pub(crate) use peaks::{MeritProfile, Peak, peak};
pub(crate) use repeats::lowest_scores;
pub(crate) use scan::Scan;
pub(crate) use score::Scorer;
pub(crate) use sets::{LargeParts, keep_agreeing, uncovered};
pub(crate) use unstored::Unstored;
