//! How common words are.

use std::collections::HashMap;

use super::normalize;
use crate::{Error, Result};

/// A count for each word, in any unit. A word that is not listed has a count of 0.
#[derive(Clone, Debug, Default)]
pub struct Frequencies {
    counts: HashMap<String, f64>,
}

impl Frequencies {
    /// Collects words and their counts. The counts of a word that comes twice add up.
    ///
    /// # Errors
    /// If a count is negative or not finite.
    pub fn new(counts: impl IntoIterator<Item = (impl AsRef<str>, f64)>) -> Result<Self> {
        let mut all = Self::default();
        for (word, count) in counts {
            let word = word.as_ref();
            let sum = all.counts.entry(normalize(word)).or_default();
            *sum += count;
            if count < 0.0 || !sum.is_finite() {
                let message = format!("\"{word}\" has the count {count}; it must be 0 or more");
                return Err(Error::bad_input(message));
            }
        }
        Ok(all)
    }

    /// Counts from the web for the words of the built-in lists.
    pub(crate) fn builtin() -> Self {
        let counts = include_str!("../../data/counts.txt").lines().filter_map(|line| {
            let (word, count) = line.split_once(' ')?;
            Some((word.to_owned(), count.parse().ok()?))
        });
        Self { counts: counts.collect() }
    }

    /// The count of a word, in any letter case.
    pub fn count(&self, word: &str) -> f64 {
        self.get(&normalize(word))
    }

    /// The count of a normalized word.
    pub(crate) fn get(&self, word: &str) -> f64 {
        self.find(word).unwrap_or(0.0)
    }

    /// The count of a normalized word, if it is listed.
    pub(crate) fn find(&self, word: &str) -> Option<f64> {
        self.counts.get(word).copied()
    }
}
