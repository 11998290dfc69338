//! Narrowing a set of words by a clue, straight from their letters.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::columns::BlockLetters;
use super::{BLOCK, Columns, SimdLevel};
use crate::games::Filter;
use crate::words::Letter;

impl Filter {
    /// Clears the bits of `set` whose words fail a test.
    pub(crate) fn narrow(&self, level: SimdLevel, words: &Columns, set: &mut [u64]) {
        dispatch!(level.level, simd => self.narrow_blocks(simd, words, set));
    }

    #[inline(always)]
    fn narrow_blocks<S: Simd>(&self, simd: S, words: &Columns, set: &mut [u64]) {
        for (block, bits) in set.iter_mut().enumerate().filter(|(_, bits)| **bits != 0) {
            let mut passed = 0;
            for lane in (0..BLOCK).step_by(S::u8s::LEN) {
                passed |= self.passes(simd, words.block(block), lane).to_bitmask() << lane;
            }
            *bits &= passed;
        }
    }

    #[inline(always)]
    fn passes<S: Simd>(&self, simd: S, block: BlockLetters, lane: usize) -> S::mask8s {
        let zero = S::u8s::splat(simd, 0);
        let mut passes = S::mask8s::splat(simd, true);
        for &(place, letter, is_there) in self.places.as_slice() {
            let there = has(simd, block, lane, place, letter);
            passes &= if is_there { there } else { !there };
        }
        for &(letter, least, most) in self.copies.as_slice() {
            let copies = count_copies(simd, block, lane, letter);
            passes &= copies.simd_ge(least) & copies.simd_le(most);
        }
        let (mut shared, mut in_place) = (zero, zero);
        for &(letter, most) in self.shared.as_slice() {
            shared += count_copies(simd, block, lane, letter).min(most);
        }
        for (place, &letter) in self.in_place.as_slice().iter().enumerate() {
            in_place = has(simd, block, lane, place, letter).select(in_place + 1, in_place);
        }
        passes & shared.simd_eq(self.shared_count) & in_place.simd_eq(self.in_place_count)
    }
}

/// Which words of the vector that starts at `lane` have this letter in this place.
#[inline(always)]
fn has<S: Simd>(
    simd: S,
    block: BlockLetters,
    lane: usize,
    place: usize,
    letter: Letter,
) -> S::mask8s {
    let [low, high] = letter.to_le_bytes();
    let matches = S::u8s::from_slice(simd, &block.low[place][lane..][..S::u8s::LEN]).simd_eq(low);
    let Some(columns) = block.high else { return matches };
    matches & S::u8s::from_slice(simd, &columns[place][lane..][..S::u8s::LEN]).simd_eq(high)
}

#[inline(always)]
fn count_copies<S: Simd>(simd: S, block: BlockLetters, lane: usize, letter: Letter) -> S::u8s {
    let mut copies = S::u8s::splat(simd, 0);
    for place in 0..block.low.len() {
        copies = has(simd, block, lane, place, letter).select(copies + 1, copies);
    }
    copies
}
