//! The sizes of the parts into which each guess splits a set.

use super::few::FEW_REPLIES;
use super::grid::{Cell, with_cell};
use super::level::prefetch;
use super::{BLOCK, Grid, SimdLevel};
use crate::bits;

/// With at least this many rows for each 256 replies, it is quicker to read every reply's counter
/// than to pass over the rows a second time.
const MANY_ROWS: usize = 56;

/// The number of guesses that are counted side by side. For five letters, their counters fit the
/// first-level cache.
const GROUP: usize = 32;

/// How many rows ahead of the count their replies are loaded.
const ROWS_AHEAD: usize = 12;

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
        if replies > FEW_REPLIES || self.weights.is_some() || !self.grid.is_stored() {
            return self.run_with_counters(first_block, lanes, &mut visit);
        }
        // With so few sizes for each lane, it matters that `visit` is inlined here.
        let mut sizes = [[0; FEW_REPLIES]; BLOCK];
        for (block, wanted) in wanted_blocks(first_block, lanes) {
            self.count_few(block, &mut sizes);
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
        if let Some(strips) = self.grid.strips_to_score(self.rows) {
            debug_assert_eq!(first_block, 0);
            for blocks in strips.wanted(lanes) {
                let (grid, first) = (&strips.score(&blocks), blocks.start * BLOCK);
                let strip = Histogram { grid, rows: &strips.rows, ..self };
                strip.run_with_counters(0, &lanes[blocks], &mut |lane, sizes| {
                    visit(first + lane, sizes)
                });
            }
            return;
        }
        let shape = self.grid.shape();
        let replies = shape.win as usize + 1;
        let blocks = wanted_blocks(first_block, lanes);
        if shape.cell_bytes() <= 2 && self.rows.len() * 256 >= MANY_ROWS * replies.max(256) {
            with_cell!(shape, C => self.by_groups::<C>(blocks, visit));
        } else {
            with_cell!(shape, C => self.by_lanes::<C>(blocks, visit));
        }
    }

    #[inline(always)]
    fn weight(self, i: usize) -> u32 {
        self.weights.map_or(1, |weights| weights[i])
    }

    /// Counts for a group of guesses at once. Neighbouring increments then go to different counters,
    /// so that none waits for the one before. The counters of one reply lie together, so the common
    /// replies take only a few cache lines.
    fn by_groups<C: Cell>(
        self,
        blocks: impl Iterator<Item = (usize, u64)>,
        visit: &mut dyn FnMut(usize, &[u32]),
    ) {
        let (cells, shape) = (self.grid.blocks::<C>(), self.grid.shape());
        let mut counters = vec![[0; GROUP]; (shape.win as usize + 1).max(256)];
        let (mut met, mut sizes) = (Vec::new(), Vec::new());
        for (block, first, wanted) in groups(blocks) {
            // With counters for every value of a byte, the compiler drops the checks on the index.
            let counters =
                if size_of::<C>() == 1 { &mut counters[..256] } else { &mut counters[..] };
            for (i, &row) in self.rows.iter().enumerate() {
                let later = self.rows.get(i + ROWS_AHEAD).map_or(0, |&later| later as usize);
                prefetch(
                    self.level.level,
                    cells.as_ptr().wrapping_add(later * shape.stride() + block),
                );
                let replies = &cells[row as usize * shape.stride() + block][first..][..GROUP];
                let weight = self.weight(i);
                // The compiler does not unroll a loop this long, and counting its turns costs a third.
                macro_rules! count {
                    ($($lane:literal)*) => { $(counters[replies[$lane].into() as usize][$lane] += weight;)* };
                }
                count!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
                count!(16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31);
            }

            met.clear();
            met.extend(counters.iter_mut().filter(|own| **own != [0; GROUP]).map(std::mem::take));
            for lane in bits::ones(wanted.into()) {
                sizes.clear();
                sizes.extend(met.iter().map(|own: &[u32; GROUP]| own[lane]));
                visit(block * BLOCK + first + lane, &sizes);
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
fn groups(blocks: impl Iterator<Item = (usize, u64)>) -> impl Iterator<Item = (usize, usize, u32)> {
    let of_block = |(block, wanted): (usize, u64)| {
        (0..BLOCK).step_by(GROUP).map(move |first| (block, first, (wanted >> first) as u32))
    };
    blocks.flat_map(of_block).filter(|&(_, _, wanted)| wanted != 0)
}
