//! Reading people's files of words and counts.
//!
//! A file goes through these steps, each of which is a file here:
//!
//! ```text
//!          rows                  layout           ┌ words ──▶ a list of words
//! text ──────────▶ rows of cells ──────▶ entries ─┤
//!                                                 └ counts ─▶ frequencies
//! ```
//!
//! `rows` splits lines and CSV itself. It leaves JSON and programs to `code`, which picks one list
//! from what `literals` has parsed. A list that jottle printed is recognized first, by `listing`.
//!
//! A step that has to assume something leaves a remark for the user, and one that is in real doubt
//! refuses the file.

mod cell;
mod code;
mod context;
mod counts;
mod layout;
mod listing;
mod literals;
mod reader;
mod rows;
#[cfg(test)]
mod tests;
mod words;

pub(super) use layout::WRITE_WORDS;
pub use reader::{Reader, Reading};
pub(crate) use reader::{is_stdin, name_of};
