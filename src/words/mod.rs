//! Words, alphabets and lists of words.

mod alphabet;
mod builtin;
mod fingerprint;
mod frequencies;
mod generated;
mod key;
mod list;
mod tiling;
mod word;

pub(crate) use alphabet::{Alphabet, MAX_SYMBOLS};
pub use builtin::Lists;
pub(crate) use fingerprint::fingerprint;
pub use frequencies::Frequencies;
pub(crate) use key::{is_spellable, letters_of, unjoined};
pub use list::WordList;
pub use tiling::Tiling;
pub(crate) use tiling::{first_final, has_turkish_i, is_letter};
pub(crate) use word::{Letter, MAX_LENGTH, Word, check_length};
