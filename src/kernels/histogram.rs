//! The sizes of the parts into which each guess splits a set.

use fearless_simd::{dispatch, prelude::*};

use super::grid::{Cell, with_cell};
use super::{BLOCK, Grid, SimdLevel};
use crate::bits;

/// Up to this many replies, which covers Jotto, a vector compare for each is the fastest count.
const FEW_REPLIES: usize = 16;

/// From this many rows for each 256 replies, reading a counter for every reply beats a second pass
/// over the rows.
const MANY_ROWS: usize = 96;

/// The guesses counted side by side. Their counters fit the first-level cache.
const GROUP: usize = 16;

/// A count of part sizes for some lanes of a grid.
#[derive(Clone, Copy)]
pub(crate) struct Histogram<'a> {
    pub level: SimdLevel,
    pub grid: &'a Grid,
    /// The set to split.
    pub rows: &'a [u32],
    /// What each of `rows` adds to the size of its part, if not 1. The sum must fit a `u32`.
    pub weights: Option<&'a [u32]>,
}

impl Histogram<'_> {
    /// Visits each lane that has a bit in `lanes`, whose first word stands for `first_block`.
    /// The sizes come in no particular order, and there may be zeros among them.
    pub(crate) fn run(
        self,
        first_block: usize,
        lanes: &[u64],
        mut visit: impl FnMut(usize, &[u32]),
    ) {
        let shape = self.grid.shape();
        let replies = shape.win as usize + 1;
        let blocks = (first_block..).zip(lanes.iter().copied()).filter(|&(_, wanted)| wanted != 0);
        if replies <= FEW_REPLIES && self.weights.is_none() {
            for (block, wanted) in blocks {
                let sizes =
                    dispatch!(self.level.level, simd => self.by_compare(simd, block, replies));
                for lane in bits::ones(wanted) {
                    visit(block * BLOCK + lane, &sizes[lane][..replies]);
                }
            }
        } else if shape.cell_bytes() == 1 && self.rows.len() >= MANY_ROWS {
            for (block, first, wanted) in groups(blocks) {
                let sizes = self.by_group(block, first);
                for lane in bits::ones(wanted.into()) {
                    visit(block * BLOCK + first + lane, &sizes[lane][..replies]);
                }
            }
        } else if shape.cell_bytes() == 2 && self.rows.len() * 256 >= MANY_ROWS * replies {
            let mut sizes = vec![0; GROUP * replies];
            for (block, first, wanted) in groups(blocks) {
                self.by_wide_group(block, first, &mut sizes);
                for lane in bits::ones(wanted.into()) {
                    visit(block * BLOCK + first + lane, &sizes[lane * replies..][..replies]);
                }
            }
        } else {
            let (mut counters, mut sizes) = (vec![0; replies], vec![0; self.rows.len()]);
            for (block, wanted) in blocks {
                for lane in bits::ones(wanted).map(|lane| block * BLOCK + lane) {
                    let parts =
                        with_cell!(shape, C => self.by_lane::<C>(lane, &mut counters, &mut sizes));
                    visit(lane, &sizes[..parts]);
                }
            }
        }
    }

    #[inline(always)]
    fn weight(self, i: usize) -> u32 {
        self.weights.map_or(1, |weights| weights[i])
    }

    /// Counts each reply in byte lanes, which are emptied before they can overflow.
    #[inline(always)]
    fn by_compare<S: Simd>(
        self,
        simd: S,
        block: usize,
        replies: usize,
    ) -> [[u32; FEW_REPLIES]; BLOCK] {
        let (cells, stride) = (&self.grid.blocks::<u8>()[block..], self.grid.shape().stride());
        let mut sizes = [[0; FEW_REPLIES]; BLOCK];
        for rows in self.rows.chunks(u8::MAX.into()) {
            for first in (0..BLOCK).step_by(S::u8s::LEN) {
                for reply in 0..replies.min(FEW_REPLIES) {
                    let mut count = S::u8s::splat(simd, 0);
                    for &row in rows {
                        let told = &cells[row as usize * stride][first..][..S::u8s::LEN];
                        count = S::u8s::from_slice(simd, told)
                            .simd_eq(reply as u8)
                            .select(count + 1, count);
                    }
                    for (sizes, &count) in sizes[first..].iter_mut().zip(count.as_slice()) {
                        sizes[reply] += u32::from(count);
                    }
                }
            }
        }
        sizes
    }

    /// Counts for a group of guesses at once. Neighbouring increments then go to different
    /// counters, so that none waits for the one before.
    fn by_group(self, block: usize, first: usize) -> [[u32; 256 + GROUP]; GROUP] {
        let (cells, stride) = (&self.grid.blocks::<u8>()[block..], self.grid.shape().stride());
        // The spare counters keep the lanes' commonest replies out of one cache set.
        let mut sizes = [[0; 256 + GROUP]; GROUP];
        for (i, &row) in self.rows.iter().enumerate() {
            let (replies, weight) =
                (&cells[row as usize * stride][first..][..GROUP], self.weight(i));
            for (sizes, &reply) in sizes.iter_mut().zip(replies) {
                sizes[usize::from(reply)] += weight;
            }
        }
        sizes
    }

    /// As [`Self::by_group`], for cells of two bytes. `sizes` has each lane's counters in turn.
    fn by_wide_group(self, block: usize, first: usize, sizes: &mut [u32]) {
        let (cells, stride) = (&self.grid.blocks::<u16>()[block..], self.grid.shape().stride());
        let per_lane = sizes.len() / GROUP;
        sizes.fill(0);
        for (i, &row) in self.rows.iter().enumerate() {
            let (replies, weight) =
                (&cells[row as usize * stride][first..][..GROUP], self.weight(i));
            for (lane, &reply) in replies.iter().enumerate() {
                sizes[lane * per_lane + usize::from(reply)] += weight;
            }
        }
    }

    /// Counts for one guess, then visits the rows again to collect and clear the counters.
    /// Returns the number of sizes written.
    #[inline]
    fn by_lane<C: Cell>(self, lane: usize, counters: &mut [u32], sizes: &mut [u32]) -> usize {
        let cells = &self.grid.blocks::<C>().as_flattened()[lane..];
        let stride = self.grid.shape().stride() * BLOCK;
        let replies = self.rows.iter().map(|&row| cells[row as usize * stride].into() as usize);
        for (i, reply) in replies.clone().enumerate() {
            counters[reply] += self.weight(i);
        }
        let mut parts = 0;
        for reply in replies {
            sizes[parts] = std::mem::take(&mut counters[reply]);
            parts += usize::from(sizes[parts] != 0);
        }
        parts
    }
}

/// Each group that has a wanted lane: its block, its first lane there, and its part of the mask.
fn groups(blocks: impl Iterator<Item = (usize, u64)>) -> impl Iterator<Item = (usize, usize, u16)> {
    let of_block = |(block, wanted): (usize, u64)| {
        (0..BLOCK).step_by(GROUP).map(move |first| (block, first, (wanted >> first) as u16))
    };
    blocks.flat_map(of_block).filter(|&(_, _, wanted)| wanted != 0)
}
