//! The sizes of the parts into which each guess splits a set.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64};

use super::grid::{Cell, with_cell};
use super::{BLOCK, Grid, SimdLevel};
use crate::bits;

/// With up to this many replies, as in Jotto, the fastest way to count is a vector comparison for
/// each reply.
const FEW_REPLIES: usize = 16;

/// With at least this many rows for each 256 replies, it is quicker to read every reply's counter
/// than to pass over the rows a second time.
const MANY_ROWS: usize = 96;

/// The number of guesses that are counted side by side. Their counters fit the first-level cache.
const GROUP: usize = 16;

/// The number of counters for each of those guesses. The spare ones keep the lanes' commonest
/// replies from falling into the same cache set.
const COUNTERS: usize = 256 + GROUP;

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
        let replies = self.grid.shape().win as usize + 1;
        if replies > FEW_REPLIES || self.weights.is_some() {
            return self.run_with_counters(first_block, lanes, &mut visit);
        }
        // With so few sizes for each lane, it matters that `visit` is inlined here.
        let mut sizes = [[0; FEW_REPLIES]; BLOCK];
        for (block, wanted) in wanted_blocks(first_block, lanes) {
            self.by_compare(block, &mut sizes);
            for lane in bits::ones(wanted) {
                visit(block * BLOCK + lane, &sizes[lane][..replies]);
            }
        }
    }

    /// Counts by adding each row to a counter for its reply.
    fn run_with_counters(
        self,
        first_block: usize,
        lanes: &[u64],
        visit: &mut dyn FnMut(usize, &[u32]),
    ) {
        let shape = self.grid.shape();
        let replies = shape.win as usize + 1;
        let blocks = wanted_blocks(first_block, lanes);
        if shape.cell_bytes() == 1 && self.rows.len() >= MANY_ROWS {
            let mut sizes = [[0; COUNTERS]; GROUP];
            for (block, first, wanted) in groups(blocks) {
                self.by_group(block, first, &mut sizes);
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
            with_cell!(shape, C => self.by_lanes::<C>(blocks, visit));
        }
    }

    #[inline(always)]
    fn weight(self, i: usize) -> u32 {
        self.weights.map_or(1, |weights| weights[i])
    }

    /// Counts each reply in byte lanes, which are emptied before they can overflow.
    fn by_compare(self, block: usize, sizes: &mut [[u32; FEW_REPLIES]; BLOCK]) {
        for reply in 0..FEW_REPLIES.min(self.grid.shape().win as usize + 1) {
            let counts = dispatch!(self.level.level, simd => self.count(simd, block, reply as u8));
            sizes.iter_mut().zip(counts).for_each(|(sizes, count)| sizes[reply] = count);
        }
    }

    /// For each lane of a block, the number of rows that give it `reply`.
    #[inline(always)]
    fn count<S: Simd>(self, simd: S, block: usize, reply: u8) -> [u32; BLOCK] {
        let (cells, stride) = (&self.grid.blocks::<u8>()[block..], self.grid.shape().stride());
        let mut totals = [0; BLOCK];
        for rows in self.rows.chunks(u8::MAX.into()) {
            let mut counts = u8x64::splat(simd, 0);
            for &row in rows {
                let told = u8x64::from_slice(simd, &cells[row as usize * stride]);
                counts = told.simd_eq(reply).select(counts + 1, counts);
            }
            for (total, &count) in totals.iter_mut().zip(counts.as_slice()) {
                *total += u32::from(count);
            }
        }
        totals
    }

    /// Counts for a group of guesses at once. Neighbouring increments then go to different
    /// counters, so that none waits for the one before.
    fn by_group(self, block: usize, first: usize, sizes: &mut [[u32; COUNTERS]; GROUP]) {
        let (cells, stride) = (&self.grid.blocks::<u8>()[block..], self.grid.shape().stride());
        sizes.as_flattened_mut().fill(0);
        for (i, &row) in self.rows.iter().enumerate() {
            let (replies, weight) =
                (&cells[row as usize * stride][first..][..GROUP], self.weight(i));
            for lane in 0..GROUP {
                sizes[lane][usize::from(replies[lane])] += weight;
            }
        }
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

    /// Counts for one guess at a time, then visits the rows again to collect and clear the
    /// counters.
    fn by_lanes<C: Cell>(
        self,
        blocks: impl Iterator<Item = (usize, u64)>,
        visit: &mut dyn FnMut(usize, &[u32]),
    ) {
        let (cells, shape) = (self.grid.blocks::<C>(), self.grid.shape());
        let weights: Vec<_> = (0..self.rows.len()).map(|i| self.weight(i)).collect();
        let mut counters = vec![0; (shape.win as usize + 1).max(256)];
        let mut sizes = vec![0; self.rows.len()];
        let mut lines = Vec::with_capacity(self.rows.len());
        for (block, wanted) in blocks {
            lines.clear();
            lines
                .extend(self.rows.iter().map(|&row| &cells[row as usize * shape.stride() + block]));
            for lane in bits::ones(wanted) {
                let parts = count_lane(&lines, lane, &weights, &mut counters, &mut sizes);
                visit(block * BLOCK + lane, &sizes[..parts]);
            }
        }
    }
}

/// Writes the sizes of one lane's parts, and returns their number. `counters` are 0 before and
/// after.
fn count_lane<C: Cell>(
    lines: &[&[C; BLOCK]],
    lane: usize,
    weights: &[u32],
    counters: &mut [u32],
    sizes: &mut [u32],
) -> usize {
    // With a counter for every value of a byte, the compiler drops the checks on the index.
    let counters = if size_of::<C>() == 1 { &mut counters[..256] } else { counters };
    let replies = lines.iter().map(|line| line[lane].into() as usize);
    for (reply, weight) in replies.clone().zip(weights) {
        counters[reply] += weight;
    }
    let mut parts = 0;
    for reply in replies {
        sizes[parts] = std::mem::take(&mut counters[reply]);
        parts += usize::from(sizes[parts] != 0);
    }
    parts
}

/// Each block that has a wanted lane, with the mask of those lanes.
#[inline]
fn wanted_blocks(first_block: usize, lanes: &[u64]) -> impl Iterator<Item = (usize, u64)> {
    (first_block..).zip(lanes.iter().copied()).filter(|&(_, wanted)| wanted != 0)
}

/// Each group that has a wanted lane: its block, its first lane there, and its part of the mask.
fn groups(blocks: impl Iterator<Item = (usize, u64)>) -> impl Iterator<Item = (usize, usize, u16)> {
    let of_block = |(block, wanted): (usize, u64)| {
        (0..BLOCK).step_by(GROUP).map(move |first| (block, first, (wanted >> first) as u16))
    };
    blocks.flat_map(of_block).filter(|&(_, _, wanted)| wanted != 0)
}
