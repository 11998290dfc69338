//! Counting the parts into which each guess splits a set: the search's innermost loop.
//!
//! The *merit* of a guess is the number of different replies that it gets from the set, plus one
//! if it can win. This file walks the blocks of guesses. A [`Counter`] finds the merits in one
//! vector: `sort` has those for small sets and wide cells, and `marks` the one for large sets.

use fearless_simd::{dispatch, prelude::*};

use super::grid::Cell;
use super::marks::Marks;
use super::sort::{InRegisters, InRuns};
use super::{BLOCK, Grid, SimdLevel};
use crate::bits;

/// The highest merit in a block, or more. The largest value stands for any merit.
pub(crate) type Peak = u16;

pub(crate) fn peak(merit: u32) -> Peak {
    Peak::clamped(merit)
}

/// A search of a grid's lanes for guesses of high merit.
#[derive(Clone, Copy)]
pub(crate) struct Scan<'a> {
    pub level: SimdLevel,
    pub grid: &'a Grid,
    /// The set to split. It must not be empty.
    pub rows: &'a [u32],
    /// A bit for each lane to look at.
    pub lanes: &'a [u64],
    /// The peak of each block. Those that cannot hold a merit of interest are skipped.
    pub peaks: &'a [Peak],
}

/// Takes a lane and its merit, and returns the least merit that is still of interest.
type Visit<'a> = dyn FnMut(usize, u32) -> u32 + 'a;

/// What a scan looks for, and where it puts what it finds.
struct Findings<'a, 'v> {
    least: u32,
    visit: &'a mut Visit<'v>,
    measured: &'a mut [Peak],
}

/// The vector to count: from lane `first` of `block` on. The block after it will be `next`.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub block: usize,
    pub first: usize,
    pub next: usize,
}

/// A way to find merits on one set.
pub(super) trait Counter<S: Simd, C: Cell> {
    fn merits(&mut self, simd: S, spot: Spot, win: C) -> C::Native<S>;
}

impl Scan<'_> {
    /// Visits, in order, the lanes with a merit of at least `least`, which each visit may raise.
    pub(crate) fn run(self, least: u32, visit: &mut Visit) {
        self.find(Findings { least, visit, measured: &mut [] });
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

    /// The highest merit of any lane, and the peaks as far as finding it has lowered them.
    pub(crate) fn profile(self) -> (u32, Vec<Peak>) {
        let (mut best, mut peaks) = (0, self.peaks.to_vec());
        let visit = &mut |_, merit| {
            best = u32::max(best, merit);
            best * (100 - crate::search::knob(16, 0) as u32) / 100 + 1
        };
        self.find(Findings { least: 1, visit, measured: &mut peaks });
        (best, peaks)
    }

    fn find(self, findings: Findings) {
        let Self { grid, rows, .. } = self;
        macro_rules! count {
            ($C:ty, $simd:ident => $counter:expr) => {
                dispatch!(self.level.level, $simd => self.walk::<_, $C>($simd, $counter, findings))
            };
        }
        // Each way is compiled for each level, so only byte cells get them all.
        match (grid.shape().cell_bytes(), rows.len()) {
            (1, ..=4) => count!(u8, simd => InRegisters::<_, 4>::new(grid, rows)),
            (1, ..=6) => count!(u8, simd => InRegisters::<_, 6>::new(grid, rows)),
            (1, ..=8) => count!(u8, simd => InRegisters::<_, 8>::new(grid, rows)),
            (1, ..=12) => count!(u8, simd => InRegisters::<_, 12>::new(grid, rows)),
            (1, ..=16) => count!(u8, simd => InRegisters::<_, 16>::new(grid, rows)),
            (1, _) => count!(u8, simd => Marks::new(grid, rows)),
            (2, _) => count!(u16, simd => InRuns::new(simd, grid, rows)),
            _ => count!(u32, simd => InRuns::new(simd, grid, rows)),
        }
    }

    #[inline(always)]
    fn walk<S: Simd, C: Cell>(
        self,
        simd: S,
        mut counter: impl Counter<S, C>,
        mut findings: Findings,
    ) {
        let (width, win) = (C::Native::<S>::LEN, C::clamped(self.grid.shape().win));
        let blocks = self.lanes.len();
        let (lanes, peaks) = (self.lanes, &self.peaks[..blocks]);
        let wanted_from = |from: usize, least: u32| {
            (from..blocks)
                .find(|&block| lanes[block] != 0 && peaks[block] >= peak(least))
                .unwrap_or(blocks)
        };
        let mut block = wanted_from(0, findings.least);
        while block < blocks && findings.least <= self.rows.len() as u32 + 1 {
            let (next, mut highest) = (wanted_from(block + 1, findings.least), 0);
            for first in (0..BLOCK).step_by(width) {
                let wanted = lanes[block] >> first & u64::MAX >> (BLOCK - width);
                if wanted == 0 {
                    continue;
                }
                let merits = counter.merits(simd, Spot { block, first, next }, win);
                if !findings.measured.is_empty() {
                    highest = u32::max(highest, merits.reduce_max().into());
                }
                let strong = merits.simd_ge(C::clamped(findings.least)).to_bitmask() & wanted;
                if strong != 0 {
                    findings.report(merits.as_slice(), strong, block * BLOCK + first);
                }
            }
            if let Some(measured) = findings.measured.get_mut(block) {
                *measured = peak(highest).min(*measured);
            }
            block = next;
        }
    }
}

impl Findings<'_, '_> {
    /// Visits the `strong` lanes of the vector that starts at lane `first`.
    #[inline(never)]
    fn report<C: Cell>(&mut self, merits: &[C], strong: u64, first: usize) {
        for lane in bits::ones(strong) {
            if merits[lane].into() >= self.least {
                self.least = (self.visit)(first + lane, merits[lane].into());
            }
        }
    }
}
