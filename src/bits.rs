//! Masks of lanes, and the bits of machine words.
//!
//! A vector comparison gives a bit for each of 64 guesses, so the kernels and the search's inner
//! loops pass masks of guesses around as slices of `u64`. Other sets of words use bitvec.

/// The positions of the set bits, lowest first.
#[inline]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// The positions of the set bits of a mask, lowest first.
#[inline]
pub(crate) fn all_ones(set: &[u64]) -> impl Iterator<Item = usize> + '_ {
    set.iter().enumerate().flat_map(|(i, &bits)| ones(bits).map(move |bit| 64 * i + bit))
}

/// The number of set bits.
pub(crate) fn count(set: &[u64]) -> usize {
    set.iter().map(|bits| bits.count_ones() as usize).sum()
}

/// A mask whose first `n` bits are set.
pub(crate) fn first(n: usize) -> Vec<u64> {
    (0..n).step_by(64).map(|start| u64::MAX >> (64 - (n - start).min(64))).collect()
}

/// A mask of these `members`, which are all under `limit`.
#[inline]
pub(crate) fn of(limit: usize, members: impl Iterator<Item = usize>) -> Vec<u64> {
    let mut bits = vec![0; limit.div_ceil(64)];
    members.for_each(|member| set(&mut bits, member));
    bits
}

#[inline]
pub(crate) fn set(set: &mut [u64], bit: usize) {
    set[bit / 64] |= 1 << (bit % 64);
}

#[inline]
pub(crate) fn clear(set: &mut [u64], bit: usize) {
    set[bit / 64] &= !(1 << (bit % 64));
}

#[inline]
pub(crate) fn has(set: &[u64], bit: usize) -> bool {
    set[bit / 64] >> (bit % 64) & 1 == 1
}
