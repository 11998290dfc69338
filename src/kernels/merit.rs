//! Counting the parts into which each guess splits a set: the search's innermost loop.
//!
//! The *merit* of a guess is the number of different replies that it gets from the set, plus one
//! if it can win. The set's rows are sorted lane by lane, and a lane's replies are then counted
//! by comparing neighbours. The win is the highest reply, so it ends up in the last row. A set is
//! padded to the size of a network with copies of its last row, which add no reply.

use fearless_simd::{dispatch, prelude::*};

use super::grid::{Cell, with_cell};
use super::sort::{RUN, merge_runs, merges, sort};
use super::{BLOCK, Grid, SimdLevel};
use crate::bits;

/// A search of a grid's lanes for guesses of high merit.
#[derive(Clone, Copy)]
pub(crate) struct Scan<'a> {
    pub level: SimdLevel,
    pub grid: &'a Grid,
    /// The set to split. It must not be empty.
    pub rows: &'a [u32],
    /// A bit for each lane to look at.
    pub lanes: &'a [u64],
    /// For each block, a merit that no lane in it or after it exceeds. May be empty.
    pub ceilings: &'a [u32],
}

/// Takes a lane and its merit, and returns the least merit that is still of interest.
type Visit<'a> = dyn FnMut(usize, u32) -> u32 + 'a;

impl Scan<'_> {
    /// Visits, in order, the lanes with a merit of at least `least`, which each visit may raise.
    pub(crate) fn run(self, least: u32, visit: &mut Visit) {
        with_cell!(self.grid.shape(), C => {
            dispatch!(self.level.level, simd => self.by_size::<_, C>(simd, least, visit))
        });
    }

    /// The highest merit of any lane, but no less than `floor`. `ceiling` is a merit that no
    /// lane is known to exceed, so that reaching it ends the scan.
    pub(crate) fn best(self, floor: u32, ceiling: u32) -> u32 {
        let mut best = floor;
        self.run(floor + 1, &mut |_, merit| {
            best = merit;
            if merit < ceiling { merit + 1 } else { u32::MAX }
        });
        best
    }

    #[inline(always)]
    fn by_size<S: Simd, C: Cell>(self, simd: S, least: u32, visit: &mut Visit) {
        let cells = self.grid.blocks::<C>();
        let stride = self.grid.shape().stride();
        let start = |i: usize| self.rows[i.min(self.rows.len() - 1)] as usize * stride;
        macro_rules! in_registers {
            ($n:literal) => {{
                let starts = std::array::from_fn(start);
                self.each_vector(simd, InRegisters::<C, $n> { cells, starts }, least, visit)
            }};
        }
        match self.rows.len() {
            ..=4 => in_registers!(4),
            5..=6 => in_registers!(6),
            7..=8 => in_registers!(8),
            9..=10 => in_registers!(10),
            11..=12 => in_registers!(12),
            13..=16 => in_registers!(16),
            rows => {
                let count = rows.div_ceil(RUN);
                let starts = (0..count * RUN).map(start).collect();
                let runs = vec![[C::Native::<S>::splat(simd, 0.into()); RUN]; count];
                let sorter = InRuns::<S, C> { cells, starts, runs, merges: merges(count) };
                self.each_vector(simd, sorter, least, visit);
            }
        }
    }

    #[inline(always)]
    fn each_vector<S: Simd, C: Cell>(
        self,
        simd: S,
        mut sorter: impl Sorter<S, C>,
        mut least: u32,
        visit: &mut Visit,
    ) {
        let width = C::Native::<S>::LEN;
        let win = C::clamped(self.grid.shape().win);
        let most = self.rows.len() as u32 + 1;
        for (block, &wanted) in self.lanes.iter().enumerate() {
            if least > most || self.ceilings.get(block).is_some_and(|&ceiling| ceiling < least) {
                return;
            }
            for first in (0..BLOCK).step_by(width) {
                let wanted = wanted >> first & u64::MAX >> (BLOCK - width);
                if wanted == 0 {
                    continue;
                }
                let merits = sorter.merits(simd, block, first, win);
                let strong = merits.simd_ge(C::clamped(least)).to_bitmask() & wanted;
                if strong != 0 {
                    least = report(merits.as_slice(), strong, block * BLOCK + first, least, visit);
                }
            }
        }
    }
}

/// Visits the `strong` lanes of one vector, and returns the new least merit.
#[inline(never)]
fn report<C: Cell>(
    merits: &[C],
    strong: u64,
    first: usize,
    mut least: u32,
    visit: &mut Visit,
) -> u32 {
    for lane in bits::ones(strong) {
        if merits[lane].into() >= least {
            least = visit(first + lane, merits[lane].into());
        }
    }
    least
}

/// A way to sort a set's rows, suited to its size.
trait Sorter<S: Simd, C: Cell> {
    /// The merits of one vector of guesses, from lane `first` of a block on.
    fn merits(&mut self, simd: S, block: usize, first: usize, win: C) -> C::Native<S>;
}

/// For sets that fit the registers.
struct InRegisters<'a, C, const N: usize> {
    cells: &'a [[C; BLOCK]],
    starts: [usize; N],
}

impl<S: Simd, C: Cell, const N: usize> Sorter<S, C> for InRegisters<'_, C, N> {
    #[inline(always)]
    fn merits(&mut self, simd: S, block: usize, first: usize, win: C) -> C::Native<S> {
        let rows = load_sorted::<S, C, N>(simd, &self.cells[block..], &self.starts, first);
        count::<S, C>(simd, &rows, win)
    }
}

/// For larger sets, which are sorted two runs at a time.
struct InRuns<'a, S: Simd, C: Cell> {
    cells: &'a [[C; BLOCK]],
    starts: Vec<usize>,
    runs: Vec<[C::Native<S>; RUN]>,
    merges: Vec<(usize, usize)>,
}

impl<S: Simd, C: Cell> Sorter<S, C> for InRuns<'_, S, C> {
    #[inline(always)]
    fn merits(&mut self, simd: S, block: usize, first: usize, win: C) -> C::Native<S> {
        let cells = &self.cells[block..];
        let (pairs, odd) = self.runs.as_flattened_mut().as_chunks_mut::<{ 2 * RUN }>();
        let (pair_starts, odd_starts) = self.starts.as_chunks();
        for (pair, starts) in pairs.iter_mut().zip(pair_starts) {
            *pair = load_sorted::<S, C, { 2 * RUN }>(simd, cells, starts, first);
        }
        if let (Some(run), Some(starts)) = (odd.first_chunk_mut(), odd_starts.first_chunk()) {
            *run = load_sorted::<S, C, RUN>(simd, cells, starts, first);
        }
        for &(low, high) in &self.merges {
            let mut both = [self.runs[low], self.runs[high]];
            merge_runs(both.as_flattened_mut());
            [self.runs[low], self.runs[high]] = both;
        }
        count::<S, C>(simd, self.runs.as_flattened(), win)
    }
}

#[inline(always)]
fn load_sorted<S: Simd, C: Cell, const N: usize>(
    simd: S,
    cells: &[[C; BLOCK]],
    starts: &[usize; N],
    first: usize,
) -> [C::Native<S>; N] {
    let mut rows = [C::Native::<S>::splat(simd, 0.into()); N];
    for (row, &start) in rows.iter_mut().zip(starts) {
        *row = C::Native::<S>::from_slice(simd, &cells[start][first..][..C::Native::<S>::LEN]);
    }
    sort(&mut rows);
    rows
}

#[inline(always)]
fn count<S: Simd, C: Cell>(simd: S, sorted: &[C::Native<S>], win: C) -> C::Native<S> {
    let one = C::Native::<S>::splat(simd, 1.into());
    let mut merits = sorted[sorted.len() - 1].simd_eq(win).select(one + one, one);
    for pair in sorted.windows(2) {
        merits += (pair[1] - pair[0]).min(one);
    }
    merits
}
