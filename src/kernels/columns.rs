//! Words laid out for vector loops.

use super::BLOCK;
use crate::words::{Letter, Word};

/// Fills the lanes past the last word. It matches no letter.
const NO_LETTER: Letter = Letter::MAX;

/// A list of words turned on its side: each block of words has an array for each position.
///
/// ```text
/// position 0   c s t ...
/// position 1   r l r ...     the lanes hold crane, slate, trace, ...
/// position 2   a a a ...
/// ```
#[derive(Clone, Debug)]
pub(crate) struct Columns {
    letters: Vec<[Letter; BLOCK]>,
    length: usize,
}

impl Columns {
    pub(crate) fn new<'a>(length: usize, words: impl ExactSizeIterator<Item = &'a Word>) -> Self {
        let mut letters = vec![[NO_LETTER; BLOCK]; words.len().div_ceil(BLOCK) * length];
        for (lane, word) in words.enumerate() {
            for (column, &letter) in letters[lane / BLOCK * length..].iter_mut().zip(word.letters())
            {
                column[lane % BLOCK] = letter;
            }
        }
        Self { letters, length }
    }

    /// The letters of one block of words, position by position.
    #[inline]
    pub(super) fn block(&self, block: usize) -> &[[Letter; BLOCK]] {
        &self.letters[block * self.length..][..self.length]
    }
}
