//! Counting for games that have at most 30 replies, such as Jotto and Mastermind.
//!
//! A table of 16 bytes fits one vector shuffle, so a single look-up can turn the replies of all lanes
//! into anything that a count needs. To find merits, it gives a bit for the reply. To find the sizes
//! of parts, it gives 0x01 for one reply and 0x10 for another, so that one addition counts both.
//!
//! With over 16 replies, each is looked up twice, and so falls into one *slot* of each half. The first
//! half has a slot for each of the first 15 replies, and one for all the others. The second has one for
//! all of those 15, and one for each of the others. The two slots for many replies are ignored.
//!
//! ```text
//! reply   0  1 ... 14   15 and up  |  0 to 14   15  16 ... 29
//! slot    0  1 ... 14      15      |    16      17  18 ... 31
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, mask8x64, u8x16, u8x64};

use super::counter::{Counter, Cursor};
use super::grid::Shape;
use super::level::prefetch;
use super::marks::BITS;
use super::{BLOCK, Grid, Histogram};
use crate::bits;

pub(super) const FEW_REPLIES: usize = 30;
const SLOTS: usize = 32;

/// The slot of a reply, in a game whose highest is `win`.
#[inline(always)]
pub(super) fn slot(reply: usize, win: usize) -> usize {
    if win < 16 || reply < 15 { reply } else { reply + 2 }
}

/// Finds the merits on a set by setting a bit for each slot, in one vector for every eight. So little is
/// done for a row that finding it is much of the work, and so it takes a whole block at a time.
pub(super) struct FewMarks<'a, const VECTORS: usize> {
    cells: &'a [[u8; BLOCK]],
    shape: Shape,
    rows: &'a [u32],
    /// The block that was counted last, and its merits.
    counted: Option<usize>,
    merits: [u8; BLOCK],
}

impl<'a, const VECTORS: usize> FewMarks<'a, VECTORS> {
    #[inline(always)]
    pub(super) fn new(grid: &'a Grid, rows: &'a [u32]) -> Self {
        Self { cells: grid.blocks(), shape: grid.shape(), rows, counted: None, merits: [0; BLOCK] }
    }

    #[inline(always)]
    fn count<S: Simd>(&self, simd: S, cursor: Cursor, win: u8) -> u8x64<S> {
        let (cells, stride) = (&self.cells[cursor.block..], self.shape.stride());
        let ahead = self.cells.as_ptr().wrapping_add(cursor.next);
        let bits = [repeated(simd, &BITS[0]), repeated(simd, &BITS[1])];
        let zero = u8x64::splat(simd, 0);
        let mut marks = [zero; VECTORS];
        for &row in self.rows {
            let start = row as usize * stride;
            prefetch(simd.level(), ahead.wrapping_add(start));
            let replies = u8x64::from_slice(simd, &cells[start]);
            let halves =
                if VECTORS > 2 { [replies.min(15), replies.max(14) - 14] } else { [replies; 2] };
            for (vector, marks) in marks.iter_mut().enumerate() {
                *marks |= bits[vector % 2].swizzle_dyn_within_blocks(halves[vector / 2]);
            }
        }
        let used = if VECTORS > 2 { [0xff, 0x7f, 0xfe, 0xff] } else { [0xff; 4] };
        let of_win =
            u8::from(u32::from(win) == self.shape.win) << (slot(win.into(), win.into()) % 8);
        let mut merits = (marks[VECTORS - 1] & of_win).min(1);
        for (marks, used) in marks.into_iter().zip(used) {
            merits += (marks & used).count_ones();
        }
        merits
    }
}

impl<S: Simd, const VECTORS: usize> Counter<S, u8> for FewMarks<'_, VECTORS> {
    #[inline(always)]
    fn merits(&mut self, simd: S, cursor: Cursor, win: u8) -> <u8 as SimdIntElement>::Native<S> {
        if self.counted.replace(cursor.block) != Some(cursor.block) {
            self.count(simd, cursor, win).store_slice(&mut self.merits);
        }
        S::u8s::from_slice(simd, &self.merits[cursor.first..][..S::u8s::LEN])
    }
}

/// A table of 16 bytes, as a shuffle of a whole block needs it.
#[inline(always)]
pub(super) fn repeated<S: Simd>(simd: S, table: &[u8; 16]) -> u8x64<S> {
    u8x64::block_splat(u8x16::from_slice(simd, table))
}

/// What a part that does not win adds to the rating of a guess, for each size up to 63.
pub(crate) struct PartRates {
    /// What it adds to the *excess*. A guess that cannot win has 1 more, and an excess stops at 255.
    pub excesses: [u8; 64],
    /// The low and the high byte of what it adds to the estimate.
    pub estimates: [[u8; 64]; 2],
}

/// What the sizes of its parts come to for one guess.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Rating<'a> {
    Summed {
        excess: u8,
        estimate: u16,
    },
    /// A part or a sum is too large for [`PartRates`], so here is the size for each reply.
    Sizes(&'a [u32]),
}

impl Histogram<'_> {
    /// Whether [`Self::rate`] serves for this set.
    pub(crate) fn is_small(self) -> bool {
        (self.grid.shape().win as usize) < FEW_REPLIES
            && self.rows.len() <= u8::MAX.into()
            && self.weights.is_none()
            && self.grid.is_stored()
    }

    /// Visits the `lanes` whose excess is at most `most`, and returns the least excess of any other.
    /// It passes over those that have a part of more than `most_in_part`, besides the win.
    #[inline]
    pub(crate) fn rate(
        self,
        lanes: &[u64],
        rates: &PartRates,
        (most, most_in_part): (u8, u8),
        visit: &mut dyn FnMut(usize, Rating),
    ) -> Option<u8> {
        debug_assert!(self.is_small());
        dispatch!(self.level.level, simd => self.rate_blocks(simd, lanes, rates, (most, most_in_part), visit))
    }

    #[inline(always)]
    fn rate_blocks<S: Simd>(
        self,
        simd: S,
        lanes: &[u64],
        rates: &PartRates,
        (most, most_in_part): (u8, u8),
        visit: &mut dyn FnMut(usize, Rating),
    ) -> Option<u8> {
        let (win, zero) = (self.grid.shape().win as usize, u8x64::splat(simd, 0));
        let excesses = u8x64::from_slice(simd, &rates.excesses);
        let low_bytes = u8x64::from_slice(simd, &rates.estimates[0]);
        let high_bytes = u8x64::from_slice(simd, &rates.estimates[1]);
        let mut sizes = [[0; BLOCK]; SLOTS];
        let (mut others, mut least_of_others) = (0, u8x64::splat(simd, u8::MAX));
        for (block, &wanted) in lanes.iter().enumerate().filter(|&(_, &wanted)| wanted != 0) {
            count(simd, self.grid, self.rows, block, &mut sizes);
            let (mut excess, mut largest) = (zero + 1 - u8x64::from_slice(simd, &sizes[win]), zero);
            for sizes in &sizes[..win] {
                let sizes = u8x64::from_slice(simd, sizes);
                excess = excess.saturating_add(excesses.swizzle_dyn(sizes.min(63)));
                largest = largest.max(sizes);
            }
            let wanted = wanted & largest.simd_le(most_in_part).to_bitmask();
            let within = wanted & excess.simd_le(most).to_bitmask();
            let is_other = mask8x64::from_bitmask(simd, wanted & !within);
            least_of_others = is_other.select(least_of_others.min(excess), least_of_others);
            others |= wanted & !within;
            if within == 0 {
                continue;
            }

            let (mut low, mut high) = (zero, zero);
            for sizes in &sizes[..win] {
                let sizes = u8x64::from_slice(simd, sizes).min(63);
                let sum = low + low_bytes.swizzle_dyn(sizes);
                high = high.saturating_add(high_bytes.swizzle_dyn(sizes));
                (high, low) = (sum.simd_lt(low).select(high.saturating_add(zero + 1), high), sum);
            }
            let is_too_large = largest.simd_gt(63) | high.max(excess).simd_eq(u8::MAX);
            let too_large = is_too_large.to_bitmask();
            let [excess, low, high] = [excess.as_slice(), low.as_slice(), high.as_slice()];
            let mut own = [0; SLOTS];
            for lane in bits::ones(within) {
                let rating = if too_large >> lane & 1 == 0 {
                    let estimate = u16::from_le_bytes([low[lane], high[lane]]);
                    Rating::Summed { excess: excess[lane], estimate }
                } else {
                    let counted = own.iter_mut().zip(&sizes[..=win]);
                    counted.for_each(|(own, sizes)| *own = sizes[lane].into());
                    Rating::Sizes(&own[..=win])
                };
                visit(block * BLOCK + lane, rating);
            }
        }
        (others != 0).then(|| least_of_others.reduce_min())
    }

    /// The size of each part of each guess in a block, for a set of any size.
    pub(super) fn count_few(self, block: usize, totals: &mut [[u32; FEW_REPLIES]; BLOCK]) {
        let mut sizes = [[0; BLOCK]; SLOTS];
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
    sizes: &mut [[u8; BLOCK]; SLOTS],
) {
    const PAIRS_AT_ONCE: usize = 4;
    let (cells, stride) = (&grid.blocks::<u8>()[block..], grid.shape().stride());
    let win = grid.shape().win as usize;
    let groups = sizes.chunks_exact_mut(2 * PAIRS_AT_ONCE).take(slot(win, win) / 8 + 1);
    for (group, sizes) in groups.enumerate() {
        let picks = &PICKS[group % 2 * PAIRS_AT_ONCE..][..PAIRS_AT_ONCE];
        let lowest = if group < 2 { 0 } else { 14 };
        let zero = u8x64::splat(simd, 0);
        let mut totals = [[zero; 2]; PAIRS_AT_ONCE];
        // Half a byte counts to 15.
        for rows in rows.chunks(15) {
            let mut pairs = [zero; PAIRS_AT_ONCE];
            for &row in rows {
                let start = row as usize * stride;
                prefetch(simd.level(), cells.as_ptr().wrapping_add(start + 1));
                let replies = u8x64::from_slice(simd, &cells[start]);
                let replies = (replies.max(lowest) - lowest).min(15);
                for (pair, pick) in pairs.iter_mut().zip(picks) {
                    *pair += repeated(simd, pick).swizzle_dyn_within_blocks(replies);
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
    if win >= 16 {
        sizes.copy_within(slot(15, win)..=slot(win, win), 15);
    }
}

/// Table `i` has 0x01 for slot `2 * i` of a half, 0x10 for the next slot, and 0 for all others.
const PICKS: [[u8; 16]; 8] = {
    let mut tables = [[0; 16]; 8];
    let mut slot = 0;
    while slot < 16 {
        tables[slot / 2][slot] = 1 << (slot % 2 * 4);
        slot += 1;
    }
    tables
};
