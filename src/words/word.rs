//! A word as a letter mask and a position array, and the alphabet that numbers its letters.

use super::tiling::{MAX_LETTER_CHARACTERS, letters_of, unjoined};
use crate::wording::quoted;
use crate::{Error, ErrorKind, Result};

/// A letter's number in its alphabet.
pub(crate) type Letter = u16;

pub(super) const MIN_LENGTH: usize = 2;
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

/// A word, stored in both of the ways that the solvers need. In English, `abbey` is:
///
/// ```text
///           z y x ... f e d c b a
/// mask      0 1 0 ... 0 1 0 0 1 1     which letters it has
/// letters   [0, 1, 1, 4, 24]          where they are
/// ```
///
/// In an alphabet of over 64 letters, several share each bit of the mask.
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
            word.mask |= bit_of(letter);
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

    /// The word's letters without repeats, in the order in which they first come.
    #[inline]
    pub(crate) fn distinct_letters(&self) -> impl Iterator<Item = Letter> + '_ {
        let letters = self.letters();
        let may_repeat = (self.mask.count_ones() as usize) < letters.len();
        let is_first = move |&at: &usize| !may_repeat || !letters[..at].contains(&letters[at]);
        (0..letters.len()).filter(is_first).map(|at| letters[at])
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

/// The most letters for which a word's mask has a bit each. The rules of the search that look at
/// letters are only for alphabets of up to so many.
pub(crate) const MASK_BITS: usize = 64;

/// The most letters in an alphabet. That is room for all the syllables of Korean, or the characters of
/// a Chinese dictionary.
const MAX_SYMBOLS: usize = 20_000;

/// A letter's bit in a mask.
#[inline]
pub(crate) fn bit_of(letter: Letter) -> u64 {
    1 << (usize::from(letter) % MASK_BITS)
}

/// Refuses a `letter` of `key` for which there is no room beside the `letters` so far.
fn check_room(letters: &[&str], letter: &str, key: &str) -> Result<()> {
    let (letter, word) = (unjoined(letter), quoted(&unjoined(key)));
    let message = if letters.len() == MAX_SYMBOLS {
        format!(
            "the words use more than 20,000 different symbols, which is the limit: \
             \"{letter}\" in {word} is one too many"
        )
    } else if letter.chars().count() > MAX_LETTER_CHARACTERS {
        format!("a letter of {word} is past the limit of {MAX_LETTER_CHARACTERS} characters")
    } else {
        return Ok(());
    };
    let has_marks = letter.chars().nth(1).is_some();
    let remedy = if has_marks { "--fold=code-points makes a letter of each mark" } else { "" };
    Err(Error::new(ErrorKind::TooLarge, message).with_remedy(remedy))
}

/// The letters that a puzzle's words are made of, in the order of their code points. A [`Letter`]
/// is an index into them.
#[derive(Clone, Debug)]
pub(crate) struct Alphabet {
    /// Each letter as it is written in a key.
    letters: Vec<String>,
    /// The first character of each letter.
    symbols: Vec<char>,
    /// The letter of each ASCII character, so that most lists are encoded without a search.
    ascii: [Letter; 128],
}

impl Alphabet {
    /// The alphabet of all the words with these `keys`.
    pub(crate) fn of<'a>(keys: impl IntoIterator<Item = &'a str>) -> Result<Self> {
        Self::of_each(&mut keys.into_iter())
    }

    fn of_each(keys: &mut dyn Iterator<Item = &str>) -> Result<Self> {
        let mut letters = Vec::new();
        let mut seen = [false; 128];
        for key in keys {
            // After the first few words, nearly all have only ASCII letters that were seen before.
            if key.bytes().all(|byte| seen.get(usize::from(byte)) == Some(&true)) {
                continue;
            }
            for letter in letters_of(key) {
                let Err(place) = letters.binary_search(&letter) else { continue };
                check_room(&letters, letter, key)?;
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

    /// The number of a letter that was cut from a key, if the alphabet has it.
    pub(crate) fn find(&self, letter: &str) -> Option<Letter> {
        let place = self.letters.binary_search_by(|own| own.as_str().cmp(letter));
        place.ok().map(|place| place as Letter)
    }

    /// Encodes one of the keys that the alphabet was made of.
    pub(crate) fn encode(&self, key: &str) -> Word {
        if key.is_ascii() {
            return Word::new(key.bytes().map(|byte| self.ascii[usize::from(byte)]));
        }
        Word::new(letters_of(key).filter_map(|letter| self.find(letter)))
    }
}
