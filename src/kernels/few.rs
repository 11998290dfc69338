//! Counting for games that have at most 16 replies, such as Jotto.
//!
//! A table of 16 bytes fits one vector shuffle, so a single look-up can turn the replies of all lanes
//! into anything that a count needs. To find merits, it gives a bit for the reply. To find the sizes
//! of parts, it gives 0x01 for one reply and 0x10 for another, so that one addition counts both.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, mask8x64, u8x16, u8x64};

use super::counter::{Counter, Cursor};
use super::marks::{BITS, table};
use super::{BLOCK, Grid, Histogram};
use crate::bits;

pub(super) const FEW_REPLIES: usize = 16;

/// Finds the merits on a set by setting a bit for each reply, in one vector for every eight.
pub(super) struct FewMarks<'a, const VECTORS: usize> {
    pub grid: &'a Grid,
    pub rows: &'a [u32],
}

impl<S: Simd, const VECTORS: usize> Counter<S, u8> for FewMarks<'_, VECTORS> {
    #[inline(always)]
    fn merits(&mut self, simd: S, cursor: Cursor, win: u8) -> <u8 as SimdIntElement>::Native<S> {
        let (cells, stride) =
            (&self.grid.blocks::<u8>()[cursor.block..], self.grid.shape().stride());
        let zero = S::u8s::splat(simd, 0);
        let (mut marks, mut highest) = ([zero; VECTORS], zero);
        for &row in self.rows {
            let replies = &cells[row as usize * stride][cursor.first..][..S::u8s::LEN];
            let replies = S::u8s::from_slice(simd, replies);
            for (marks, bits) in marks.iter_mut().zip(&BITS) {
                *marks |= table(simd, bits).swizzle_dyn_within_blocks(replies);
            }
            highest = highest.max(replies);
        }
        let mut merits = highest.simd_eq(win).select(zero + 1, zero);
        for marks in marks {
            merits += marks.count_ones();
        }
        merits
    }
}

/// What a part adds to the *excess* of a guess, by its size. A larger part adds as much as the last.
/// A guess that cannot win has 1 more, and an excess stops at 255.
pub(crate) type Excesses = [u8; 64];

impl Histogram<'_> {
    /// Whether [`Self::run_within`] serves for this set.
    pub(crate) fn is_small(self) -> bool {
        (self.grid.shape().win as usize) < FEW_REPLIES
            && self.rows.len() <= u8::MAX.into()
            && self.weights.is_none()
            && self.grid.is_stored()
    }

    /// As [`Self::run`] for the guesses whose excess is at most `most`. Returns the least excess of
    /// any other, if there is one.
    #[inline]
    pub(crate) fn run_within(
        self,
        lanes: &[u64],
        excesses: &Excesses,
        most: u32,
        visit: &mut dyn FnMut(usize, &[u32]),
    ) -> Option<u32> {
        debug_assert!(self.is_small());
        let most = most.min(u8::MAX.into()) as u8;
        dispatch!(self.level.level, simd => self.sift(simd, lanes, excesses, most, visit))
    }

    #[inline(always)]
    fn sift<S: Simd>(
        self,
        simd: S,
        lanes: &[u64],
        excesses: &Excesses,
        most: u8,
        visit: &mut dyn FnMut(usize, &[u32]),
    ) -> Option<u32> {
        let win = self.grid.shape().win as usize;
        let excesses = u8x64::from_slice(simd, excesses);
        let mut sizes = [[0; BLOCK]; FEW_REPLIES];
        let (mut others, mut least_of_others) = (0, u8x64::splat(simd, u8::MAX));
        for (block, &wanted) in lanes.iter().enumerate().filter(|&(_, &wanted)| wanted != 0) {
            count(simd, self.grid, self.rows, block, &mut sizes);
            let mut excess = u8x64::splat(simd, 1) - u8x64::from_slice(simd, &sizes[win]);
            for sizes in &sizes[..win] {
                let sizes = u8x64::from_slice(simd, sizes).min(63);
                excess = excess.saturating_add(excesses.swizzle_dyn(sizes));
            }
            let within = excess.simd_le(most).to_bitmask();
            let is_other = mask8x64::from_bitmask(simd, wanted & !within);
            least_of_others = is_other.select(least_of_others.min(excess), least_of_others);
            others |= wanted & !within;
            for lane in bits::ones(wanted & within) {
                let mut own = [0; FEW_REPLIES];
                own.iter_mut()
                    .zip(&sizes[..=win])
                    .for_each(|(own, sizes)| *own = sizes[lane].into());
                visit(block * BLOCK + lane, &own[..=win]);
            }
        }
        (others != 0).then(|| least_of_others.reduce_min().into())
    }

    /// The size of each part of each guess in a block, for a set of any size.
    pub(super) fn count_few(self, block: usize, totals: &mut [[u32; FEW_REPLIES]; BLOCK]) {
        let mut sizes = [[0; BLOCK]; FEW_REPLIES];
        totals.as_flattened_mut().fill(0);
        for rows in self.rows.chunks(u8::MAX.into()) {
            dispatch!(self.level.level, simd => count(simd, self.grid, rows, block, &mut sizes));
            for (reply, sizes) in sizes[..=self.grid.shape().win as usize].iter().enumerate() {
                totals.iter_mut().zip(sizes).for_each(|(own, &size)| own[reply] += u32::from(size));
            }
        }
    }
}

/// For each reply and each lane of a block, counts which of up to 255 `rows` give it.
#[inline(always)]
fn count<S: Simd>(
    simd: S,
    grid: &Grid,
    rows: &[u32],
    block: usize,
    sizes: &mut [[u8; BLOCK]; FEW_REPLIES],
) {
    const PAIRS_AT_ONCE: usize = 4;
    let (cells, stride) = (&grid.blocks::<u8>()[block..], grid.shape().stride());
    let groups = sizes.chunks_exact_mut(2 * PAIRS_AT_ONCE).zip(PICKS.chunks_exact(PAIRS_AT_ONCE));
    for (sizes, picks) in groups.take(grid.shape().win as usize / (2 * PAIRS_AT_ONCE) + 1) {
        let zero = u8x64::splat(simd, 0);
        let mut totals = [[zero; 2]; PAIRS_AT_ONCE];
        // Half a byte counts to 15.
        for rows in rows.chunks(15) {
            let mut pairs = [zero; PAIRS_AT_ONCE];
            for &row in rows {
                let replies = u8x64::from_slice(simd, &cells[row as usize * stride]);
                for (pair, pick) in pairs.iter_mut().zip(picks) {
                    *pair += u8x64::block_splat(u8x16::from_slice(simd, pick))
                        .swizzle_dyn_within_blocks(replies);
                }
            }
            for (total, pair) in totals.iter_mut().zip(pairs) {
                *total = [total[0] + (pair & 0xf), total[1] + (pair >> 4)];
            }
        }
        for (sizes, total) in sizes.iter_mut().zip(totals.as_flattened()) {
            total.store_slice(sizes);
        }
    }
}

/// Table `i` has 0x01 for reply `2 * i`, 0x10 for the next reply, and 0 for all others.
const PICKS: [[u8; FEW_REPLIES]; FEW_REPLIES / 2] = {
    let mut tables = [[0; FEW_REPLIES]; FEW_REPLIES / 2];
    let mut reply = 0;
    while reply < FEW_REPLIES {
        tables[reply / 2][reply] = 1 << (reply % 2 * 4);
        reply += 1;
    }
    tables
};
