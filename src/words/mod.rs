//! Words, alphabets and lists of words.

mod alphabet;
mod builtin;
mod frequencies;
mod generated;
mod list;
mod word;

pub(crate) use alphabet::{Alphabet, MAX_SYMBOLS, normalize};
pub use builtin::Lists;
pub use frequencies::Frequencies;
pub use list::WordList;
pub(crate) use word::{Letter, MAX_LENGTH, Word, check_length, quoted};
