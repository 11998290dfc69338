//! A checked list of words.

use super::{Alphabet, check_length, normalize};
use crate::{Error, ErrorKind, Result};

/// Words of one length, in lower case, in alphabetical order, each once.
///
/// Alphabetical order is the order of Unicode code points, here and everywhere.
///
/// ```
/// let list = jottle::WordList::new(["Slate", "crane", "CRANE"])?;
/// assert_eq!(list.iter().collect::<Vec<_>>(), ["crane", "slate"]);
/// # Ok::<(), jottle::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WordList {
    /// The words back to back; word `i` is `text[starts[i]..starts[i + 1]]`.
    text: String,
    starts: Vec<u32>,
    word_length: usize,
}

impl WordList {
    pub(crate) const MAX_WORDS: usize = 1_000_000;

    /// Makes a list of `words`, in any order and letter case.
    ///
    /// # Errors
    /// If there are no words, their lengths differ, or they pass a limit: 2 to 11 letters,
    /// 64 different symbols, 1,000,000 words.
    pub fn new(words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let words: Vec<_> = words.into_iter().map(|word| normalize(word.as_ref())).collect();
        let first = words.first().ok_or_else(|| Error::bad_input("the list has no words"))?;
        let length = check_length(first)?;
        for word in &words {
            if word.chars().count() != length {
                let own = word.chars().count();
                return Err(Error::bad_input(format!(
                    "\"{word}\" has {own} letters, but \"{first}\" has {length}"
                )));
            }
            if word.chars().any(|c| c.is_whitespace() || c.is_control() || c == ',') {
                let message = format!("{word:?} has a space, a comma or a control character");
                return Err(Error::bad_input(message));
            }
        }
        Self::checked(words.iter().map(String::as_str).collect())
    }

    /// The words of both lists.
    pub(crate) fn union(&self, other: &Self) -> Result<Self> {
        Self::checked(self.iter().chain(other.iter()).collect())
    }

    /// Sorts normalized words of one length, and holds them to the limits.
    fn checked(mut words: Vec<&str>) -> Result<Self> {
        words.sort();
        words.dedup();
        if words.len() > Self::MAX_WORDS {
            let message = format!("the list has {} words; the limit is 1,000,000", words.len());
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        Alphabet::of(words.iter().copied())?;
        Ok(Self::from_sorted(words))
    }

    /// Packs words that are known to make a valid list.
    pub(crate) fn from_sorted<'a>(words: impl IntoIterator<Item = &'a str>) -> Self {
        let mut list = Self { text: String::new(), starts: vec![0], word_length: 0 };
        for word in words {
            list.text.push_str(word);
            list.starts.push(list.text.len() as u32);
        }
        list.word_length = list.get(0).chars().count();
        list
    }

    /// The number of words, which is at least one.
    #[expect(clippy::len_without_is_empty)]
    pub fn len(&self) -> usize {
        self.starts.len() - 1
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
        &self.text[self.starts[index] as usize..self.starts[index + 1] as usize]
    }

    /// The index of a normalized word.
    pub(crate) fn find(&self, word: &str) -> Option<usize> {
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let middle = (low + high) / 2;
            match self.get(middle).cmp(word) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Equal => return Some(middle),
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        None
    }

    /// Names the list in stored files, so it must never change: the XXH3-128 hash, in hex,
    /// of the words with a line feed after each.
    pub(crate) fn fingerprint(&self) -> String {
        let lines: String = self.iter().flat_map(|word| [word, "\n"]).collect();
        format!("{:032x}", xxhash_rust::xxh3::xxh3_128(lines.as_bytes()))
    }
}
