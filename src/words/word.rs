//! A word as a letter mask and a position array.

use super::key::{letters_of, unjoined};
use crate::wording::quoted;
use crate::{Error, ErrorKind, Result};

/// A letter's number in its alphabet.
pub(crate) type Letter = u8;

const MIN_LENGTH: usize = 2;
pub(crate) const MAX_LENGTH: usize = 11;

/// The number of letters in a key, if that is a length the library plays.
pub(crate) fn check_length(key: &str) -> Result<usize> {
    let length = letters_of(key).count();
    let kind = match length {
        MIN_LENGTH..=MAX_LENGTH => return Ok(length),
        ..MIN_LENGTH => ErrorKind::BadInput,
        _ => ErrorKind::TooLarge,
    };
    let limit = format!("words must have {MIN_LENGTH} to {MAX_LENGTH} letters");
    Err(Error::new(kind, format!("{limit}, and {} has {length}", quoted(&unjoined(key)))))
}

/// A word, held both ways that the solvers ask about it. In English, `abbey` is:
///
/// ```text
///           z y x ... f e d c b a
/// mask      0 1 0 ... 0 1 0 0 1 1     which letters it has
/// letters   [0, 1, 1, 4, 24]          where they are
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Word {
    mask: u64,
    letters: [Letter; MAX_LENGTH],
    length: u8,
}

impl Word {
    pub(crate) fn new(letters: impl IntoIterator<Item = Letter>) -> Self {
        let mut word = Self { mask: 0, letters: [0; MAX_LENGTH], length: 0 };
        for letter in letters {
            word.mask |= 1 << letter;
            word.letters[usize::from(word.length)] = letter;
            word.length += 1;
        }
        word
    }

    /// A bit for each letter that the word has.
    pub(crate) fn mask(&self) -> u64 {
        self.mask
    }

    /// The letter at each position.
    pub(crate) fn letters(&self) -> &[Letter] {
        &self.letters[..usize::from(self.length)]
    }

    /// The word's letters without repeats, in alphabetical order.
    pub(crate) fn distinct_letters(&self) -> impl Iterator<Item = Letter> + use<> {
        crate::bits::ones(self.mask()).map(|letter| letter as Letter)
    }

    /// A bit for each position that holds `letter`.
    pub(crate) fn places(&self, letter: Letter) -> u16 {
        self.letters().iter().rev().fold(0, |places, &own| places << 1 | u16::from(own == letter))
    }

    /// How many times the word has `letter`.
    pub(crate) fn copies(&self, letter: Letter) -> u8 {
        self.places(letter).count_ones() as u8
    }
}
