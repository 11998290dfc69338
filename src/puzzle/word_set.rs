//! A set of words, as a bit for each word of a list.

use bitvec::prelude::{BitSlice, Lsb0};

use crate::bits;

/// bitvec has no store wider than a pointer, so a 32-bit target sees each word as two halves.
#[cfg(target_pointer_width = "64")]
type Store = u64;
#[cfg(all(target_pointer_width = "32", target_endian = "little"))]
type Store = u32;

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
        members.into_iter().for_each(|index| set.bits_mut().set(index, true));
        set
    }

    pub(super) fn contains(&self, index: usize) -> bool {
        self.bits()[index]
    }

    pub(super) fn remove(&mut self, index: usize) {
        self.bits_mut().set(index, false);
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

    fn bits(&self) -> &BitSlice<Store, Lsb0> {
        BitSlice::from_slice(bytemuck::cast_slice(&self.0))
    }

    fn bits_mut(&mut self) -> &mut BitSlice<Store, Lsb0> {
        BitSlice::from_slice_mut(bytemuck::cast_slice_mut(&mut self.0))
    }
}
