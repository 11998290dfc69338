//! A checked list of words.

use super::tiling::{Tiling, is_spellable, letters_of};
use super::word::{Alphabet, check_length};
use crate::wording::quoted;
use crate::{Error, ErrorKind, Result};

/// Words of one length, in lower case, in alphabetical order, each once.
///
/// Alphabetical order is the order of the letters' Unicode code points, here and everywhere.
///
/// ```
/// let list = jottle::WordList::new(["Slate", "crane", "CRANE"])?;
/// assert_eq!(list.iter().collect::<Vec<_>>(), ["crane", "slate"]);
/// # Ok::<(), jottle::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WordList {
    /// What the words are sorted, compared and scored by. `tiling.rs` shows what a key is.
    keys: Strings,
    /// How the words are shown. It is `None` if each is spelt as its key, as in English.
    spellings: Option<Strings>,
    tiling: Tiling,
    word_length: usize,
}

/// Strings back to back: the one at `i` is `text[starts[i]..starts[i + 1]]`.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Strings {
    text: String,
    starts: Vec<u32>,
}

impl Strings {
    fn new<'a>(strings: impl IntoIterator<Item = &'a str>) -> Self {
        let mut all = Self { text: String::new(), starts: vec![0] };
        for string in strings {
            all.text.push_str(string);
            all.starts.push(all.text.len() as u32);
        }
        all
    }

    fn get(&self, index: usize) -> &str {
        &self.text[self.starts[index] as usize..self.starts[index + 1] as usize]
    }
}

impl WordList {
    pub(crate) const MAX_WORDS: usize = 1_000_000;

    /// Makes a list of `words`, in any order and letter case. If they have İ or ı, as Turkish
    /// does, I is the capital of ı.
    ///
    /// # Errors
    /// If there are no words, their lengths differ, or they pass a limit: 2 to 11 letters,
    /// 20,000 different symbols, 1,000,000 words.
    pub fn new(words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        Self::tiled(words, &Tiling::default())
    }

    /// As [`Self::new`], with the letters of `tiling`. If it folds several spellings into one
    /// word, the list keeps the first of them by code point.
    ///
    /// # Errors
    /// As [`Self::new`].
    pub fn tiled(
        words: impl IntoIterator<Item = impl AsRef<str>>,
        tiling: &Tiling,
    ) -> Result<Self> {
        let words: Vec<_> = words.into_iter().collect();
        Self::of(&words.iter().map(AsRef::as_ref).collect::<Vec<_>>(), tiling)
    }

    fn of(words: &[&str], tiling: &Tiling) -> Result<Self> {
        let tiling = tiling.for_words(words);
        let spellings: Vec<_> = words.iter().map(|word| tiling.spelling(word)).collect();
        let keys: Vec<_> = spellings.iter().map(|word| tiling.key_of_spelling(word)).collect();
        let first = spellings.first().ok_or_else(|| Error::bad_input("the list has no words"))?;
        let length = check_length(&keys[0])?;
        for (key, word) in keys.iter().zip(&spellings) {
            let own = letters_of(key).count();
            if own != length {
                return Err(Error::bad_input(format!(
                    "\"{word}\" has {own} letters, but \"{first}\" has {length}"
                )));
            }
            if !is_spellable(word) {
                let message = format!("{} has a space or a control character", quoted(word));
                return Err(Error::bad_input(message));
            }
        }
        let mut words: Vec<_> = keys.iter().zip(&spellings).map(|(a, b)| (&**a, &**b)).collect();
        sort_by_key(&mut words);
        for spellings in words.chunk_by_mut(|a, b| a.0 == b.0) {
            spellings[0].1 = spellings.iter().map(|word| word.1).fold(spellings[0].1, Ord::min);
        }
        Self::checked(words, tiling)
    }

    /// The same words with the letters of `tiling`.
    pub(crate) fn retiled(self, tiling: &Tiling) -> Result<Self> {
        if self.tiling.has_rules_of(tiling) {
            Ok(self)
        } else {
            Self::of(&self.iter().collect::<Vec<_>>(), tiling)
        }
    }

    /// The words of two lists with the same letters. Where they spell a word differently, this
    /// one's spelling is kept.
    pub(crate) fn union(&self, other: &Self) -> Result<Self> {
        let mut words: Vec<_> = self.keys().zip(self.iter()).collect();
        words.extend(other.keys().zip(other.iter()));
        sort_by_key(&mut words);
        let tiling = if other.tiling.is_turkish() { &other.tiling } else { &self.tiling };
        Self::checked(words, tiling.clone())
    }

    /// The words whose keys pass `test`, if there are any.
    pub(crate) fn filtered(&self, test: impl Fn(&str) -> bool) -> Option<Self> {
        let words: Vec<_> = self.keys().zip(self.iter()).filter(|(key, _)| test(key)).collect();
        if words.is_empty() { None } else { Self::checked(words, self.tiling.clone()).ok() }
    }

    /// Makes a list of sorted pairs of a key and a spelling, unless they pass a limit. Of pairs
    /// with the same key, the first is kept.
    fn checked(mut words: Vec<(&str, &str)>, tiling: Tiling) -> Result<Self> {
        words.dedup_by_key(|&mut (key, _)| key);
        if words.len() > Self::MAX_WORDS {
            let message = format!("the list has {} words; the limit is 1,000,000", words.len());
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        let keys = words.iter().map(|&(key, _)| key);
        Alphabet::of(keys.clone())?;
        let differ = words.iter().any(|(key, spelling)| key != spelling);
        let spellings = differ.then(|| Strings::new(words.iter().map(|&(_, spelling)| spelling)));
        Ok(Self { spellings, tiling, ..Self::from_sorted(keys) })
    }

    /// Packs words that are their own keys, and are known to make a valid list.
    pub(crate) fn from_sorted<'a>(words: impl IntoIterator<Item = &'a str>) -> Self {
        let keys = Strings::new(words);
        let word_length = letters_of(keys.get(0)).count();
        Self { keys, spellings: None, tiling: Tiling::default(), word_length }
    }

    /// The number of words, which is at least one.
    #[expect(clippy::len_without_is_empty)]
    pub fn len(&self) -> usize {
        self.keys.starts.len() - 1
    }

    /// The number of letters in each word.
    pub fn word_length(&self) -> usize {
        self.word_length
    }

    /// The words, in alphabetical order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.len()).map(|index| self.get(index))
    }

    pub(crate) fn get(&self, index: usize) -> &str {
        self.spellings.as_ref().unwrap_or(&self.keys).get(index)
    }

    pub(crate) fn keys(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.len()).map(|index| self.key(index))
    }

    pub(crate) fn key(&self, index: usize) -> &str {
        self.keys.get(index)
    }

    pub(crate) fn tiling(&self) -> &Tiling {
        &self.tiling
    }

    /// Whether some word would have other letters with the fold `code-points`.
    pub(crate) fn needs_graphemes(&self) -> bool {
        let tiling = self.tiling.with_code_points();
        self.keys().zip(self.iter()).any(|(key, word)| !word.is_ascii() && tiling.key(word) != key)
    }

    /// The index of the word with this key.
    pub(crate) fn find(&self, key: &str) -> Option<usize> {
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let middle = (low + high) / 2;
            match self.key(middle).cmp(key) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Equal => return Some(middle),
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        None
    }

    /// The name of the list in stored files. It is a hash of the keys, with their joiners.
    pub(crate) fn fingerprint(&self) -> String {
        fingerprint(self.keys())
    }
}

/// Sorts pairs of a key and a spelling. Those with the same key stay in their order.
fn sort_by_key(words: &mut [(&str, &str)]) {
    words.sort_by_key(|&(key, _)| key);
}

/// The XXH3-128 hash, in hex, of `lines` with a line feed after each. Stored files name
/// their lists and weights by it, so it must never change.
pub(crate) fn fingerprint(lines: impl Iterator<Item = impl AsRef<str>>) -> String {
    let mut text = String::new();
    for line in lines {
        text.push_str(line.as_ref());
        text.push('\n');
    }
    format!("{:032x}", xxhash_rust::xxh3::xxh3_128(text.as_bytes()))
}
