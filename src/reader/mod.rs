//! Reading people's files of words and counts.
//!
//! ```text
//! bytes ── text ──▶ text ─ rows, json ─▶ rows of cells ─ layout ─▶ entries ┬ select ─▶ words
//!                                                                          └ counts ─▶ frequencies
//! ```
//!
//! Each step either is sure, or leaves a remark on what it assumed, or refuses.

mod cell;
mod counts;
mod json;
mod layout;
mod load;
mod log;
mod reader;
mod remark;
mod row;
mod rows;
mod select;
#[cfg(test)]
mod tests;
mod text;
mod value;

pub(crate) use load::{is_stdin, name_of};
pub use reader::{Reader, Reading};
pub use remark::Remark;
