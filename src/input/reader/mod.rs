//! Reading people's files of words and counts.
//!
//! Every form of file becomes a grid of cells, and one set of rules finds the words in any grid:
//!
//! ```text
//!        ┌ listing   what jottle printed ┐
//!        ├ hunspell  a dictionary        │                     ┌ words ──▶ a list of words
//! text ──┼ json      JSON                ├──▶ grid ──▶ table ──┤
//!        ├ code      a program           │                     └ counts ─▶ frequencies
//!        └ lines     plain text or CSV   ┘
//! ```
//!
//! A step that is in doubt about which words are meant refuses the file, and says why.

mod cell;
mod code;
mod context;
mod counts;
mod grid;
mod hunspell;
mod json;
mod lines;
mod listing;
mod reader;
mod table;
#[cfg(test)]
mod tests;
mod words;

pub(super) use context::WRITE_WORDS;
pub use reader::{Reader, Reading};
pub(crate) use reader::{is_stdin, name_of};
