//! Counting different replies by marking each in a bit set, in the same time for every row.
//!
//! Each lane has a set of its own, spread over the same lane of several vectors. A reply's high
//! four bits pick a pair of those vectors, and its low four pick one of the pair's sixteen bits:
//!
//! ```text
//! reply 0x2B    vectors   0 1   2 3   4 5   6 7 ...
//!                                     ^^^ bit 11 of these, which is bit 3 of vector 5
//! ```
//!
//! Table look-ups make both picks for all lanes at once. The work grows with the highest reply
//! number, so the search renumbers each guess's replies from 0: see [`Grid::renumber`].

use std::hint::black_box;

use fearless_simd::{prelude::*, u8x16};

use super::counter::{Counter, Spot};
use super::prefetch::prefetch;
use super::{BLOCK, Grid};

pub(super) struct Marks<'a> {
    grid: &'a Grid,
    cells: &'a [[u8; BLOCK]],
    starts: Vec<usize>,
}

impl<'a> Marks<'a> {
    pub(super) fn new(grid: &'a Grid, rows: &[u32]) -> Self {
        let stride = grid.shape().stride();
        Self {
            grid,
            cells: grid.blocks(),
            starts: rows.iter().map(|&row| row as usize * stride).collect(),
        }
    }

    /// The merits where every reply but the win is under 16 × `PAIRS`.
    #[inline(always)]
    fn count<S: Simd, const PAIRS: usize>(&self, simd: S, spot: Spot, win: u8) -> S::u8s {
        let zero = S::u8s::splat(simd, 0);
        // Hidden from the compiler, which would load each constant anew for every row.
        let (bits, only, nibble) = black_box((&BITS, &ONLY, 0xf));
        let (bits, nibble) =
            ([table(simd, &bits[0]), table(simd, &bits[1])], S::u8s::splat(simd, nibble));
        let mut picks = [zero; PAIRS];
        for (pick, only) in picks.iter_mut().zip(only) {
            *pick = table(simd, only);
        }
        let (mut marks, mut highest) = ([[zero; 2]; PAIRS], zero);
        let (cells, ahead) = (&self.cells[spot.block..], spot.next - spot.block);
        for &start in &self.starts {
            prefetch(simd, cells.as_ptr().wrapping_add(start + ahead));
            let replies = S::u8s::from_slice(simd, &cells[start][spot.first..][..S::u8s::LEN]);
            let (high, low) = (
                (replies.bitcast::<S::u16s>() >> 4).bitcast::<S::u8s>() & nibble,
                replies & nibble,
            );
            let bits =
                [bits[0].swizzle_dyn_within_blocks(low), bits[1].swizzle_dyn_within_blocks(low)];
            for (pair, pick) in marks.iter_mut().zip(picks) {
                let picked = pick.swizzle_dyn_within_blocks(high);
                *pair = [pair[0] | picked & bits[0], pair[1] | picked & bits[1]];
            }
            highest = highest.max(replies);
        }
        // The win counts twice, and has been marked once if the sets reach that far.
        let bonus = S::u8s::splat(simd, if usize::from(win) < 16 * PAIRS { 1 } else { 2 });
        let mut merits = highest.simd_eq(win).select(bonus, zero);
        for pair in marks {
            merits += pair[0].count_ones() + pair[1].count_ones();
        }
        merits
    }
}

impl<S: Simd> Counter<S, u8> for Marks<'_> {
    #[inline(always)]
    fn merits(&mut self, simd: S, spot: Spot, win: u8) -> <u8 as SimdIntElement>::Native<S> {
        match self.grid.reply_limit(spot.block).div_ceil(16) {
            ..=2 => self.count::<S, 2>(simd, spot, win),
            3 => self.count::<S, 3>(simd, spot, win),
            4 => self.count::<S, 4>(simd, spot, win),
            5 => self.count::<S, 5>(simd, spot, win),
            6 => self.count::<S, 6>(simd, spot, win),
            7 => self.count::<S, 7>(simd, spot, win),
            8 => self.count::<S, 8>(simd, spot, win),
            9..=10 => self.count::<S, 10>(simd, spot, win),
            _ => self.count::<S, 16>(simd, spot, win),
        }
    }
}

/// The low and the high byte of `1 << i`.
const BITS: [[u8; 16]; 2] = [
    [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128],
];

/// Table `i` is all ones at `i`, and zero elsewhere.
const ONLY: [[u8; 16]; 16] = {
    let (mut tables, mut i) = ([[0; 16]; 16], 0);
    while i < 16 {
        tables[i][i] = u8::MAX;
        i += 1;
    }
    tables
};

#[inline(always)]
fn table<S: Simd>(simd: S, entries: &[u8; 16]) -> S::u8s {
    S::u8s::block_splat(u8x16::from_slice(simd, entries))
}
