//! Narrowing a set of words by a clue, straight from their letters.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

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
    fn passes<S: Simd>(&self, simd: S, block: &[[Letter; BLOCK]], lane: usize) -> S::mask8s {
        let mut passes = S::mask8s::splat(simd, true);
        for &(place, letter, is_there) in self.places.as_slice() {
            let there = load(simd, &block[place], lane).simd_eq(letter);
            passes &= if is_there { there } else { !there };
        }
        for &(letter, least, most) in self.copies.as_slice() {
            let copies = count_copies(simd, block, lane, letter);
            passes &= copies.simd_ge(least) & copies.simd_le(most);
        }
        let mut shared = S::u8s::splat(simd, 0);
        for &(letter, most) in self.shared.as_slice() {
            shared += count_copies(simd, block, lane, letter).min(most);
        }
        passes & shared.simd_eq(self.shared_count)
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, column: &[Letter; BLOCK], lane: usize) -> S::u8s {
    S::u8s::from_slice(simd, &column[lane..][..S::u8s::LEN])
}

#[inline(always)]
fn count_copies<S: Simd>(
    simd: S,
    block: &[[Letter; BLOCK]],
    lane: usize,
    letter: Letter,
) -> S::u8s {
    let mut copies = S::u8s::splat(simd, 0);
    for column in block {
        copies = load(simd, column, lane).simd_eq(letter).select(copies + 1, copies);
    }
    copies
}
