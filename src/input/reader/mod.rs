//! Reading people's files of words and counts.
//!
//! ```text
//! bytes ─ text ─▶ text ─ rows ─▶ rows of cells ─ layout ─▶ entries ┬ select ────────▶ words
//!                                                                  └ counts, order ─▶ frequencies
//! ```
//!
//! Rows come from lines, from `records` (CSV), from a `listing` that jottle wrote, or from `source`
//! (JSON and programs, by way of `tokens`, `literals` and `choice`).
//!
//! Each step either is sure, or leaves a remark on what it assumed, or refuses.

mod cell;
mod choice;
mod counts;
mod layout;
mod listing;
mod literals;
mod load;
mod log;
mod order;
mod reader;
mod records;
mod row;
mod rows;
mod select;
mod source;
mod spellings;
#[cfg(test)]
mod tests;
mod text;
mod tokens;
mod wanted;

pub(super) use layout::WRITE_WORDS;
pub(crate) use load::{is_stdin, name_of};
pub use reader::{Reader, Reading};
