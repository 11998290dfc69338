//! The symbols that a puzzle's words are spelt with.

use unicode_normalization::UnicodeNormalization;

use super::{Letter, Word};
use crate::{Error, ErrorKind, Result};

/// One symbol for each bit of a word's mask.
pub(crate) const MAX_SYMBOLS: usize = 64;

/// The one spelling that a word has inside the library: lower case, with accents composed.
pub(crate) fn normalize(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    // Greek sigma has a second small form at the end of a word, and the dotted capital I
    // lowers to two symbols. On a tile, each is one letter.
    let lower = word.nfc().map(|symbol| match symbol {
        'ς' => 'σ',
        'İ' => 'i',
        _ => symbol,
    });
    lower.flat_map(char::to_lowercase).nfc().collect()
}

/// Up to [`MAX_SYMBOLS`] symbols. A symbol's [`Letter`] is its rank by code point.
#[derive(Clone, Debug)]
pub(crate) struct Alphabet {
    symbols: Vec<char>,
    /// The letter of each ASCII symbol, to spare most lists a search.
    ascii: [Letter; 128],
}

impl Alphabet {
    /// The alphabet that spells all of `words`.
    pub(crate) fn of<'a>(words: impl IntoIterator<Item = &'a str>) -> Result<Self> {
        let mut symbols = Vec::new();
        let mut seen = [false; 128];
        for word in words {
            for symbol in word.chars() {
                let known = match seen.get_mut(symbol as usize) {
                    Some(seen) => std::mem::replace(seen, true),
                    None => symbols.contains(&symbol),
                };
                if known {
                    continue;
                }
                if symbols.len() == MAX_SYMBOLS {
                    let message = format!(
                        "the words use more than {MAX_SYMBOLS} different symbols, which is the \
                         limit: \"{symbol}\" in \"{word}\" is one too many"
                    );
                    return Err(Error::new(ErrorKind::TooLarge, message));
                }
                symbols.push(symbol);
            }
        }
        symbols.sort_unstable();
        let mut ascii = [0; 128];
        for (letter, &symbol) in symbols.iter().enumerate().filter(|(_, s)| s.is_ascii()) {
            ascii[symbol as usize] = letter as Letter;
        }
        Ok(Self { symbols, ascii })
    }

    pub(crate) fn symbols(&self) -> &[char] {
        &self.symbols
    }

    /// Encodes one of the words that the alphabet was made of.
    pub(crate) fn encode(&self, word: &str) -> Word {
        Word::new(word.chars().map(|symbol| match self.ascii.get(symbol as usize) {
            Some(&letter) => letter,
            None => self.symbols.partition_point(|&other| other < symbol) as Letter,
        }))
    }
}
