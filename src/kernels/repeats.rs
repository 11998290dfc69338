//! Loops that count, for every guess at once, how often a set's rows repeat a reply, and one that
//! picks the guesses with the lowest scores.
//!
//! Any sum over the parts of a guess can be had without sorting. Go through the rows in turn, and count
//! the earlier rows that gave the same reply. A row with `n` such rows makes a part grow from `n` to
//! `n + 1`, so it adds the *step* between what those two sizes are worth.
//!
//! ```text
//! replies    7  3  7  7  3
//! earlier    0  0  1  2  1     the sum is 2 steps[0] + 2 steps[1] + steps[2]
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64};

use super::few::repeated;
use super::grid::{Cell, with_cell};
use super::{BLOCK, Grid, Histogram, SimdLevel};

/// With more rows than this, counters are quicker than comparing every pair.
const MOST_COMPARED: usize = 64;

impl Histogram<'_> {
    /// Whether [`Self::sum_steps`] serves for this set.
    pub(crate) fn can_sum_steps(self) -> bool {
        self.rows.len() <= MOST_COMPARED && self.grid.shape().cell_bytes() == 1
    }

    /// For each of two tables of `steps`, the sum of each lane times `unit`. The last step stands for
    /// all later ones too. The sums fill whole blocks.
    pub(crate) fn sum_steps(self, steps: &[[u8; 16]; 2], unit: f32) -> [Vec<f32>; 2] {
        debug_assert!(self.can_sum_steps());
        dispatch!(self.level.level, simd => sum_steps(simd, self.grid, self.rows, steps, unit))
    }

    /// For each lane, how many of the rows give the same reply as `row`. The counts fill whole blocks.
    pub(crate) fn count_agreeing(self, row: u32) -> Vec<u32> {
        let Self { grid, rows, .. } = self;
        with_cell!(grid.shape(), C => {
            dispatch!(self.level.level, simd => count_agreeing::<_, C>(simd, grid, rows, row))
        })
    }
}

#[inline(always)]
fn sum_steps<S: Simd>(
    simd: S,
    grid: &Grid,
    rows: &[u32],
    steps: &[[u8; 16]; 2],
    unit: f32,
) -> [Vec<f32>; 2] {
    let (cells, shape) = (grid.blocks::<u8>(), grid.shape());
    let blocks = shape.lanes.div_ceil(BLOCK);
    let (zero, one) = (u8x64::splat(simd, 0), u8x64::splat(simd, 1));
    let mut results = [vec![0.0; blocks * BLOCK], vec![0.0; blocks * BLOCK]];
    let mut replies = [zero; MOST_COMPARED];
    for block in 0..blocks {
        let mut sums = [[0_u16; BLOCK]; 2];
        for (index, &row) in rows.iter().enumerate() {
            let own = u8x64::from_slice(simd, &cells[row as usize * shape.stride() + block]);
            let mut earlier = zero;
            for &other in &replies[..index] {
                earlier += other.simd_eq(own).select(one, zero);
            }
            replies[index] = own;
            for (sums, steps) in sums.iter_mut().zip(steps) {
                let added = repeated(simd, steps).swizzle_dyn_within_blocks(earlier.min(15));
                for (sum, &step) in sums.iter_mut().zip(added.as_slice()) {
                    *sum += u16::from(step);
                }
            }
        }
        for (results, sums) in results.iter_mut().zip(&sums) {
            for (result, &sum) in results[block * BLOCK..][..BLOCK].iter_mut().zip(sums) {
                *result = f32::from(sum) * unit;
            }
        }
    }
    results
}

/// The compiler makes vector code of this by itself, for the level that it is inlined into.
#[inline(always)]
fn count_agreeing<S: Simd, C: Cell>(_: S, grid: &Grid, rows: &[u32], row: u32) -> Vec<u32> {
    let (cells, shape) = (grid.blocks::<C>(), grid.shape());
    let blocks = shape.lanes.div_ceil(BLOCK);
    let replies_of = |row: u32| cells[row as usize * shape.stride()..][..blocks].as_flattened();
    let mut counts = vec![0; blocks * BLOCK];
    for rows in rows.chunks(u8::MAX.into()) {
        let mut few = vec![0_u8; blocks * BLOCK];
        for &other in rows {
            for ((count, &a), &b) in few.iter_mut().zip(replies_of(row)).zip(replies_of(other)) {
                *count += u8::from(a.into() == b.into());
            }
        }
        for (count, few) in counts.iter_mut().zip(few) {
            *count += u32::from(few);
        }
    }
    counts
}

/// Up to `count` of the lowest different `scores`, each with the lowest of the `ranks` that have it.
///
/// Thousands of guesses may share a score, so a pass with no branches for each score is quicker than
/// one pass that keeps a list.
pub(crate) fn lowest_scores(
    level: SimdLevel,
    scores: &[f32],
    ranks: &[u32],
    count: usize,
) -> Vec<(f32, u32)> {
    #[inline(always)]
    fn next<S: Simd>(_: S, scores: &[f32], ranks: &[u32], above: i32) -> (i32, u32) {
        // The bits of a score that is not negative sort as the score does.
        let bits = scores.iter().map(|score| score.to_bits().cast_signed());
        let lowest = bits
            .clone()
            .map(|own| if own > above { own } else { i32::MAX })
            .fold(i32::MAX, i32::min);
        let ranks = bits.zip(ranks).map(|(own, &rank)| if own == lowest { rank } else { u32::MAX });
        (lowest, ranks.fold(u32::MAX, u32::min))
    }
    let mut found = Vec::new();
    let mut above = i32::MIN;
    while found.len() < count {
        let (lowest, rank) = dispatch!(level.level, simd => next(simd, scores, ranks, above));
        if lowest == i32::MAX {
            break;
        }
        found.push((f32::from_bits(lowest.cast_unsigned()), rank));
        above = lowest;
    }
    found
}

impl Grid {
    /// For each lane, a number that is the same just if two guesses split all the rows alike, and win on
    /// the same. It has five bits for the row that wins, and for each row the first that has its reply. So
    /// there may be up to 24 rows.
    pub(crate) fn partitions(&self, level: SimdLevel) -> Vec<u128> {
        with_cell!(self.shape(), C => dispatch!(level.level, simd => partitions::<_, C>(simd, self)))
    }
}

#[inline(always)]
fn partitions<S: Simd, C: Cell>(_: S, grid: &Grid) -> Vec<u128> {
    let (cells, shape) = (grid.blocks::<C>(), grid.shape());
    let win = [C::clamped(shape.win); BLOCK];
    let mut numbers = Vec::with_capacity(shape.lanes.next_multiple_of(BLOCK));
    for block in 0..shape.lanes.div_ceil(BLOCK) {
        let line = |row: usize| &cells[row * shape.stride() + block];
        // A `u64` has room for twelve of those numbers. The first row needs none.
        let mut halves = [[0_u64; BLOCK]; 2];
        for row in 1..=shape.rows {
            let own = if row < shape.rows { line(row) } else { &win };
            let mut first = [row as u8; BLOCK];
            for earlier in (0..row).rev() {
                for ((first, &a), &b) in first.iter_mut().zip(own).zip(line(earlier)) {
                    *first = if a.into() == b.into() { earlier as u8 } else { *first };
                }
            }
            for (half, first) in halves[(row - 1) / 12].iter_mut().zip(first) {
                *half = *half << 5 | u64::from(first);
            }
        }
        numbers.extend(
            halves[0]
                .iter()
                .zip(halves[1])
                .map(|(&low, high)| u128::from(high) << 64 | u128::from(low)),
        );
    }
    numbers.truncate(shape.lanes);
    numbers
}
