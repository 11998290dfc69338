//! How common words are.

use std::borrow::Cow;

use fnv::FnvHashMap;

use super::tiling::{Tiling, unjoined};
use crate::{Error, Result};

/// A count for each word, in any unit. A word that is not listed has a count of 0.
#[derive(Clone, Debug, Default)]
pub struct Frequencies {
    /// The count of each word, under its key.
    counts: FnvHashMap<Cow<'static, str>, f64>,
    /// What made the keys. It has no folds until a puzzle takes the counts and gives them its own.
    tiling: Tiling,
}

impl Frequencies {
    /// Collects words and their counts. The counts of a word that comes twice add up.
    ///
    /// # Errors
    /// If a count is negative or not finite.
    pub fn new(counts: impl IntoIterator<Item = (impl AsRef<str>, f64)>) -> Result<Self> {
        let (words, counts): (Vec<_>, Vec<_>) = counts.into_iter().unzip();
        Self::of(&words.iter().map(AsRef::as_ref).collect::<Vec<_>>(), counts)
    }

    fn of(words: &[&str], counts: Vec<f64>) -> Result<Self> {
        let mut all =
            Self { counts: FnvHashMap::default(), tiling: Tiling::default().for_words(words) };
        for (word, count) in words.iter().zip(counts) {
            let sum = all.counts.entry(all.tiling.key(word).into()).or_default();
            *sum += count;
            if count < 0.0 || !sum.is_finite() {
                let message =
                    format!("\"{word}\" has the count {count}; it must be 0 or more, and finite");
                return Err(Error::bad_input(message));
            }
        }
        Ok(all)
    }

    /// Counts from the web for the words of the built-in lists.
    pub(crate) fn builtin() -> Self {
        let lines = include_str!("../../data/counts.txt").lines();
        let mut counts = FnvHashMap::default();
        counts.reserve(lines.clone().count());
        counts.extend(lines.filter_map(|line| {
            let (word, count) = line.split_once(' ')?;
            Some((word.into(), count.parse::<u64>().ok()? as f64))
        }));
        Self { counts, tiling: Tiling::default() }
    }

    /// The same counts under the keys of `tiling`. If it folds several spellings into one word,
    /// their counts add up.
    pub(crate) fn tiled(self, tiling: &Tiling) -> Self {
        if tiling.is_plain() {
            return self;
        }
        // Floating-point sums depend on the order of their terms, and the hasher's order varies.
        let mut words: Vec<_> = self.counts.keys().cloned().collect();
        words.sort_unstable();
        let mut counts = FnvHashMap::<_, f64>::default();
        for word in words {
            let sum = counts.entry(tiling.key_of_spelling(&unjoined(&word)).into()).or_default();
            *sum = f64::MAX.min(*sum + self.counts[&word]);
        }
        Self { counts, tiling: tiling.clone() }
    }

    /// The count of a word, in any letter case.
    pub fn count(&self, word: &str) -> f64 {
        self.get(&self.tiling.key(word))
    }

    /// The count of the word with this key.
    pub(crate) fn get(&self, key: &str) -> f64 {
        self.find(key).unwrap_or(0.0)
    }

    /// The count of the word with this key, if it is listed.
    pub(crate) fn find(&self, key: &str) -> Option<f64> {
        self.counts.get(key).copied()
    }
}
