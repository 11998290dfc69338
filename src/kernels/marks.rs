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
//! number, so the rows are counted class by class, each with the short numbers of `numbering`.

use std::hint::black_box;

use fearless_simd::{prelude::*, u8x16};

use super::counter::{Counter, Spot};
use super::numbering::{CLASSES, Numbering, Shared};
use super::prefetch::prefetch;
use super::{BLOCK, Grid};

pub(super) struct Marks<'a> {
    grid: &'a Grid,
    cells: &'a [[u8; BLOCK]],
    /// For a grid that has not been renumbered.
    plain: Numbering,
    /// The first block and the traits of each row.
    rows: Vec<(usize, u64)>,
    /// The first blocks again, by their classes under `shared`. Each class has room for all.
    shared: Option<Shared>,
    starts: Vec<usize>,
    sizes: [usize; CLASSES],
}

/// The rows of one class, in one vector.
#[derive(Clone, Copy)]
struct Class<'a, S: Simd> {
    cells: &'a [[u8; BLOCK]],
    starts: &'a [usize],
    /// The first number that each lane has for them.
    firsts: S::u8s,
}

impl<'a> Marks<'a> {
    pub(super) fn new(grid: &'a Grid, rows: &[u32]) -> Self {
        let stride = grid.shape().stride();
        Self {
            grid,
            cells: grid.blocks(),
            plain: Numbering::under(grid.shape().win as u8),
            rows: rows.iter().map(|&row| (row as usize * stride, grid.traits(row))).collect(),
            shared: None,
            starts: vec![0; CLASSES * rows.len()],
            sizes: [0; CLASSES],
        }
    }

    #[inline(never)]
    fn sort_into_classes(&mut self, shared: Shared) {
        let room = self.rows.len();
        let mut ends: [usize; CLASSES] = std::array::from_fn(|class| class * room);
        for &(start, traits) in &self.rows {
            let end = &mut ends[shared.class_of(traits)];
            self.starts[*end] = start;
            *end += 1;
        }
        self.sizes = std::array::from_fn(|class| ends[class] - class * room);
        self.shared = Some(shared);
    }
}

impl<S: Simd> Class<'_, S> {
    /// What the class adds to the merits, where each lane has at most 16 × `PAIRS` numbers for it.
    #[inline(always)]
    fn count<const PAIRS: usize>(self, simd: S, spot: Spot, win: u8) -> S::u8s {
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
        for &start in self.starts {
            prefetch(simd, cells.as_ptr().wrapping_add(start + ahead));
            let replies = S::u8s::from_slice(simd, &cells[start][spot.first..][..S::u8s::LEN]);
            let replies = replies - self.firsts;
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
        let win = S::u8s::splat(simd, win) - self.firsts;
        let one = S::u8s::splat(simd, 1);
        let bonus = win.simd_le((16 * PAIRS - 1) as u8).select(one, one + one);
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
        let numbering = self.grid.numbering(spot.block);
        let shared = numbering.map_or(self.plain.shared, |numbering| numbering.shared);
        if self.shared != Some(shared) {
            self.sort_into_classes(shared);
        }
        let Numbering { firsts, spans, .. } = numbering.unwrap_or(&self.plain);
        let mut merits = S::u8s::splat(simd, 0);
        for index in (0..CLASSES).filter(|&index| self.sizes[index] > 0) {
            let class = Class::<S> {
                cells: self.cells,
                starts: &self.starts[index * self.rows.len()..][..self.sizes[index]],
                firsts: S::u8s::from_slice(simd, &firsts[index][spot.first..][..S::u8s::LEN]),
            };
            merits += match spans[index].div_ceil(16) {
                ..=1 => class.count::<1>(simd, spot, win),
                2 => class.count::<2>(simd, spot, win),
                3 => class.count::<3>(simd, spot, win),
                4 => class.count::<4>(simd, spot, win),
                5 => class.count::<5>(simd, spot, win),
                6 => class.count::<6>(simd, spot, win),
                7 => class.count::<7>(simd, spot, win),
                8..=10 => class.count::<10>(simd, spot, win),
                _ => class.count::<16>(simd, spot, win),
            };
        }
        merits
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
