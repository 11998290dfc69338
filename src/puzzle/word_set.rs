//! A set of words, as a bit for each word of a list.

use crate::bits;

/// A set of candidates or of legal guesses. The kernels work on its raw words, whose bits past
/// the end of the list are always clear.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct WordSet(Vec<u64>);

impl WordSet {
    pub(super) fn full(words: usize) -> Self {
        Self(bits::first(words))
    }

    pub(super) fn of(words: usize, members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self(vec![0; words.div_ceil(64)]);
        members.into_iter().for_each(|index| bits::set(&mut set.0, index));
        set
    }

    pub(super) fn contains(&self, index: usize) -> bool {
        bits::has(&self.0, index)
    }

    pub(super) fn remove(&mut self, index: usize) {
        bits::clear(&mut self.0, index);
    }

    pub(super) fn len(&self) -> usize {
        bits::count(self.raw())
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        bits::all_ones(self.raw())
    }

    pub(super) fn raw(&self) -> &[u64] {
        &self.0
    }

    pub(super) fn raw_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }
}
