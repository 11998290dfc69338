//! Counting different replies by sorting a set's rows lane by lane, and comparing neighbours.
//!
//! A comparator is a vector minimum and maximum, so a sorting network over an array of vectors
//! sorts every lane at once, with no branch. These are Batcher's odd-even networks. The win is
//! the highest reply, so it ends up in the last row. A set is padded to the size of a network
//! with copies of its last row, which add no reply.

use std::hint::black_box;

use fearless_simd::prelude::*;

use super::counter::{Counter, Cursor, PACKED_BITS, Units};
use super::grid::Cell;
use super::level::prefetch;
use super::{BLOCK, Grid};

/// The number of rows that are sorted together, as a *run*. Two runs fill the registers of AVX2.
const RUN: usize = 8;

/// Sorts a set of up to `N` rows in registers. `N` is at most four runs.
pub(super) struct InRegisters<'a, C, const N: usize> {
    cells: &'a [[C; BLOCK]],
    starts: [usize; N],
}

impl<'a, C: Cell, const N: usize> InRegisters<'a, C, N> {
    #[inline(always)]
    pub(super) fn new(grid: &'a Grid, rows: &[u32]) -> Self {
        Self { cells: grid.blocks(), starts: std::array::from_fn(|i| start(grid, rows, i)) }
    }
}

impl<S: Simd, C: Cell, const N: usize> Counter<S, C> for InRegisters<'_, C, N> {
    #[inline(always)]
    fn merits(&mut self, simd: S, cursor: Cursor, win: C) -> C::Native<S> {
        count::<S, C>(simd, &load_sorted::<S, C, N>(simd, self.cells, &self.starts, cursor), win)
    }
}

/// Sorts a set of any size: first in runs, which are then merged two at a time.
pub(super) struct InRuns<'a, S: Simd, C: Cell> {
    cells: &'a [[C; BLOCK]],
    starts: Vec<usize>,
    runs: Vec<[C::Native<S>; RUN]>,
    merges: Vec<(usize, usize)>,
}

impl<'a, S: Simd, C: Cell> InRuns<'a, S, C> {
    pub(super) fn new(simd: S, grid: &'a Grid, rows: &[u32]) -> Self {
        let runs = rows.len().div_ceil(RUN);
        Self {
            cells: grid.blocks(),
            starts: (0..runs * RUN).map(|i| start(grid, rows, i)).collect(),
            runs: vec![[C::Native::<S>::splat(simd, 0.into()); RUN]; runs],
            merges: merges(runs),
        }
    }
}

impl<S: Simd, C: Cell> Counter<S, C> for InRuns<'_, S, C> {
    #[inline(always)]
    fn merits(&mut self, simd: S, cursor: Cursor, win: C) -> C::Native<S> {
        for (run, starts) in self.runs.iter_mut().zip(self.starts.as_chunks().0) {
            *run = load_sorted::<S, C, RUN>(simd, self.cells, starts, cursor);
        }
        merge_all(&mut self.runs, &self.merges);
        count::<S, C>(simd, self.runs.as_flattened(), win)
    }
}

/// Sorts a set that has weights, for cells wider than a byte. Each reply is sorted with its row's
/// weight in the bits below it, so that the last row of each part is its heaviest.
pub(super) struct WithWeights<'a, S: Simd, C> {
    cells: &'a [[C; BLOCK]],
    /// The first block and the weight of each row.
    rows: Vec<(usize, u32)>,
    runs: Vec<[S::u32s; RUN]>,
    merges: Vec<(usize, usize)>,
}

impl<'a, S: Simd, C: Cell> WithWeights<'a, S, C> {
    pub(super) fn new(simd: S, grid: &'a Grid, rows: &[u32], units: Units) -> Self {
        let runs = rows.len().div_ceil(RUN);
        let row = |i: usize| (start(grid, rows, i), units.of(rows[i.min(rows.len() - 1)]));
        Self {
            cells: grid.blocks(),
            rows: (0..runs * RUN).map(row).collect(),
            runs: vec![[S::u32s::splat(simd, 0); RUN]; runs],
            merges: merges(runs),
        }
    }
}

impl<S: Simd, C: Cell> Counter<S, u32> for WithWeights<'_, S, C> {
    #[inline(always)]
    fn merits(&mut self, simd: S, cursor: Cursor, win: u32) -> <u32 as SimdIntElement>::Native<S> {
        for (run, rows) in self.runs.iter_mut().zip(self.rows.as_chunks::<RUN>().0) {
            for (packed, &(start, weight)) in run.iter_mut().zip(rows) {
                let replies = &self.cells[start + cursor.block][cursor.first..][..S::u32s::LEN];
                let replies = S::u32s::from_fn(simd, |lane| replies[lane].into());
                *packed = replies << PACKED_BITS | weight;
            }
            sort(run);
        }
        merge_all(&mut self.runs, &self.merges);

        let sorted = self.runs.as_flattened();
        let (zero, weight_bits) = (S::u32s::splat(simd, 0), (1 << PACKED_BITS) - 1);
        let last = sorted[sorted.len() - 1];
        let weight = last & weight_bits;
        let mut merits = (last >> PACKED_BITS).simd_eq(win).select(weight + weight, weight);
        for pair in sorted.windows(2) {
            let is_same_part = ((pair[0] ^ pair[1]) >> PACKED_BITS).simd_eq(0);
            merits += is_same_part.select(zero, pair[0] & weight_bits);
        }
        merits
    }
}

#[inline(always)]
fn merge_all<S: Simd, V: SimdInt<S>>(runs: &mut [[V; RUN]], merges: &[(usize, usize)]) {
    for &(low, high) in merges {
        let mut both = [runs[low], runs[high]];
        merge_runs(both.as_flattened_mut());
        [runs[low], runs[high]] = both;
    }
}

/// The first block of the `i`th row of the padded set.
#[inline(always)]
fn start(grid: &Grid, rows: &[u32], i: usize) -> usize {
    rows[i.min(rows.len() - 1)] as usize * grid.shape().stride()
}

#[inline(always)]
fn load_sorted<S: Simd, C: Cell, const N: usize>(
    simd: S,
    cells: &[[C; BLOCK]],
    starts: &[usize; N],
    cursor: Cursor,
) -> [C::Native<S>; N] {
    let mut rows = [C::Native::<S>::splat(simd, 0.into()); N];
    for (row, &start) in rows.iter_mut().zip(starts) {
        prefetch(simd.level(), cells.as_ptr().wrapping_add(start + cursor.next));
        *row = C::Native::<S>::from_slice(
            simd,
            &cells[start + cursor.block][cursor.first..][..C::Native::<S>::LEN],
        );
    }
    sort(&mut rows);
    rows
}

#[inline(always)]
fn count<S: Simd, C: Cell>(simd: S, sorted: &[C::Native<S>], win: C) -> C::Native<S> {
    // If the compiler knew that this is 1, it would turn each minimum into a slower comparison.
    let one = C::Native::<S>::splat(simd, black_box(1).into());
    let mut merits = sorted[sorted.len() - 1].simd_eq(win).select(one + one, one);
    for pair in sorted.windows(2) {
        merits += (pair[1] - pair[0]).min(one);
    }
    merits
}

/// Applies comparators to an array. Those that reach past its end are dropped, which is right
/// for a network whose missing inputs would have been the largest.
macro_rules! compare {
    ($v:ident, $($a:literal $b:literal),*) => {$(
        if $b < $v.len() {
            ($v[$a], $v[$b]) = ($v[$a].min($v[$b]), $v[$a].max($v[$b]));
        }
    )*};
}

/// Sorts up to four runs.
#[inline(always)]
fn sort<S: Simd, V: SimdInt<S>>(v: &mut [V]) {
    let (low, high) = v.split_at_mut(v.len().min(2 * RUN));
    sort_two_runs(low);
    sort_two_runs(high);
    if v.len() > 2 * RUN {
        compare!(v, 0 16, 1 17, 2 18, 3 19, 4 20, 5 21, 6 22, 7 23);
        compare!(v, 8 24, 9 25, 10 26, 11 27, 12 28, 13 29, 14 30, 15 31);
        compare!(v, 8 16, 9 17, 10 18, 11 19, 12 20, 13 21, 14 22, 15 23);
        compare!(v, 4 8, 5 9, 6 10, 7 11, 12 16, 13 17, 14 18, 15 19, 20 24, 21 25, 22 26, 23 27);
        compare!(v, 2 4, 3 5, 6 8, 7 9, 10 12, 11 13, 14 16, 15 17);
        compare!(v, 18 20, 19 21, 22 24, 23 25, 26 28, 27 29);
        compare!(v, 1 2, 3 4, 5 6, 7 8, 9 10, 11 12, 13 14, 15 16);
        compare!(v, 17 18, 19 20, 21 22, 23 24, 25 26, 27 28, 29 30);
    }
}

#[inline(always)]
fn sort_two_runs<S: Simd, V: SimdInt<S>>(v: &mut [V]) {
    let (low, high) = v.split_at_mut(v.len().min(RUN));
    sort_run(low);
    sort_run(high);
    if v.len() > RUN {
        merge_runs(v);
    }
}

#[inline(always)]
fn sort_run<S: Simd, V: SimdInt<S>>(v: &mut [V]) {
    compare!(v, 0 1, 2 3, 4 5, 6 7, 0 2, 1 3, 4 6, 5 7, 1 2, 5 6);
    if v.len() > 4 {
        compare!(v, 0 4, 1 5, 2 6, 3 7, 2 4, 3 5, 1 2, 3 4, 5 6);
    }
}

/// Sorts two runs, each of which is sorted.
#[inline(always)]
fn merge_runs<S: Simd, V: SimdInt<S>>(v: &mut [V]) {
    compare!(v, 0 8, 1 9, 2 10, 3 11, 4 12, 5 13, 6 14, 7 15, 4 8, 5 9, 6 10, 7 11);
    compare!(v, 2 4, 3 5, 6 8, 7 9, 10 12, 11 13, 1 2, 3 4, 5 6, 7 8, 9 10, 11 12, 13 14);
}

/// The pairs of runs to merge, in order, to sort so many sorted runs. A network sorts runs just as
/// it sorts values, if each comparator merges two runs and gives the first of them the lower half.
fn merges(runs: usize) -> Vec<(usize, usize)> {
    let mut merges = Vec::new();
    let mut sorted = 1;
    while sorted < runs {
        let mut gap = sorted;
        while gap > 0 {
            let starts = (gap % sorted..runs).step_by(2 * gap);
            let pairs = starts.flat_map(|start| start..start + gap).map(|low| (low, low + gap));
            let together = |low: usize, high: usize| low / (2 * sorted) == high / (2 * sorted);
            merges.extend(pairs.filter(|&(low, high)| high < runs && together(low, high)));
            gap /= 2;
        }
        sorted *= 2;
    }
    merges
}
