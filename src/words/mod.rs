//! Words, alphabets and lists of words.

mod builtin;
mod codes;
mod frequencies;
mod list;
pub(crate) mod sums;
mod tiling;
mod word;

pub use builtin::Lists;
pub use codes::Codes;
pub use frequencies::Frequencies;
pub use list::WordList;
pub(crate) use list::fingerprint;
pub use tiling::Tiling;
pub(crate) use tiling::{
    CODE_POINTS, first_final, has_turkish_i, is_letter, is_spellable, letters_of, unjoined,
};
pub(crate) use word::{Alphabet, Letter, MASK_BITS, MAX_LENGTH, Word, bit_of, check_length};
