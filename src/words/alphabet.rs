//! The letters that a puzzle's words are made of.

use super::key::{letters_of, unjoined};
use super::word::{Letter, Word};
use crate::{Error, ErrorKind, Result};

/// One letter for each bit of a word's mask.
pub(crate) const MAX_SYMBOLS: usize = 64;

/// Up to [`MAX_SYMBOLS`] letters. A [`Letter`] is a rank among them by code point.
#[derive(Clone, Debug)]
pub(crate) struct Alphabet {
    /// Each as it stands in a key.
    letters: Vec<String>,
    /// The first character of each.
    symbols: Vec<char>,
    /// The letter of each ASCII character, to spare most lists a search.
    ascii: [Letter; 128],
}

impl Alphabet {
    /// The alphabet of all the words with these `keys`.
    pub(crate) fn of<'a>(keys: impl IntoIterator<Item = &'a str>) -> Result<Self> {
        let mut letters = Vec::new();
        let mut seen = [false; 128];
        for key in keys {
            if key.bytes().all(|byte| seen.get(usize::from(byte)) == Some(&true)) {
                continue;
            }
            for letter in letters_of(key) {
                let Err(place) = letters.binary_search(&letter) else { continue };
                if letters.len() == MAX_SYMBOLS {
                    let (letter, word) = (unjoined(letter), unjoined(key));
                    let message = format!(
                        "the words use more than {MAX_SYMBOLS} different symbols, which is the \
                         limit: \"{letter}\" in \"{word}\" is one too many"
                    );
                    return Err(Error::new(ErrorKind::TooLarge, message));
                }
                letters.insert(place, letter);
                if let &[byte] = letter.as_bytes() {
                    seen[usize::from(byte)] = true;
                }
            }
        }
        let mut ascii = [0; 128];
        for (letter, number) in letters.iter().zip(0..) {
            if let &[byte] = letter.as_bytes() {
                ascii[usize::from(byte)] = number;
            }
        }
        let symbols = letters.iter().filter_map(|letter| letter.chars().next()).collect();
        Ok(Self { letters: letters.into_iter().map(str::to_owned).collect(), symbols, ascii })
    }

    pub(crate) fn symbols(&self) -> &[char] {
        &self.symbols
    }

    /// Every letter, in order.
    pub(crate) fn letters(&self) -> impl ExactSizeIterator<Item = Letter> + use<> {
        0..self.letters.len() as Letter
    }

    /// How a letter is spelt.
    pub(crate) fn name(&self, letter: Letter) -> String {
        unjoined(&self.letters[usize::from(letter)])
    }

    /// The letter that is one tile of some key.
    pub(crate) fn find(&self, tile: &str) -> Option<Letter> {
        let place = self.letters.binary_search_by(|letter| letter.as_str().cmp(tile));
        place.ok().map(|place| place as Letter)
    }

    /// Encodes one of the keys that the alphabet was made of.
    pub(crate) fn encode(&self, key: &str) -> Word {
        if key.is_ascii() {
            return Word::new(key.bytes().map(|byte| self.ascii[usize::from(byte)]));
        }
        Word::new(letters_of(key).filter_map(|tile| self.find(tile)))
    }
}
