//! The vector loops. Nothing outside this module names a vector type.
//!
//! Each kernel is written once, generic over the vector, and gives each lane a word. Words are
//! laid out in blocks of [`BLOCK`] lanes, so that a `u64` says which lanes of a block matter.
//! An entry point dispatches to its [`SimdLevel`] once, for a whole batch.

mod agree;
mod block;
mod classes;
mod columns;
mod counter;
mod cover;
mod divide;
mod grid;
mod heaviest;
mod histogram;
mod level;
mod load_ahead;
mod marks;
mod narrow;
mod numbering;
mod peak;
mod prefetch;
mod profile;
mod scan;
mod score;
mod sort;
mod stop;
#[cfg(test)]
mod tests;
mod worth;

pub(crate) use agree::keep_agreeing;
pub(crate) use block::BLOCK;
pub(crate) use columns::Columns;
pub(crate) use cover::uncovered;
pub(crate) use divide::{LargePart, large_parts};
pub(crate) use grid::{Grid, Shape};
pub(crate) use histogram::Histogram;
pub use level::SimdLevel;
pub(crate) use numbering::Shared;
pub(crate) use peak::{Peak, peak};
pub(crate) use profile::Profile;
pub(crate) use scan::Scan;
pub(crate) use score::Scorer;
pub(crate) use stop::{NEVER, Stop};
pub(crate) use worth::Worth;
