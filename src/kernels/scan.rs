//! Counting the parts into which each guess splits a set: the search's innermost loop.
//!
//! The *merit* of a guess is the number of different replies that it gets from the set, plus one
//! if it can win, unless a [`Worth`] says otherwise. This file walks the blocks of guesses. A
//! [`Counter`] finds the merits in one vector: `sort` has those for small sets and wide cells,
//! `marks` the one for large sets, and `heaviest` those for byte cells with weights.

use std::iter::successors;

use fearless_simd::prelude::*;

use super::counter::{Counter, Spot};
use super::grid::Cell;
use super::heaviest::{ByComparing, ByMarking, InHalves};
use super::level::dispatch_with_shuffles;
use super::load_ahead::load_ahead;
use super::marks::Marks;
use super::peak::{Peak, peak};
use super::sort::{InRegisters, InRuns, WithWeights};
use super::worth::{Units, Worth};
use super::{BLOCK, Grid, SimdLevel};
use crate::bits;

/// The loads of so few rows overlap without help.
const MOST_UNLOADED: usize = 16;

/// Larger sets of byte cells are quicker to mark than to sort or, with weights, to compare.
const MOST_SORTED: usize = 32;
const MOST_COMPARED: usize = 48;

/// A search of a grid's lanes for guesses of high merit.
#[derive(Clone, Copy)]
pub(crate) struct Scan<'a> {
    pub level: SimdLevel,
    pub grid: &'a Grid,
    /// The set to split. It must not be empty.
    pub rows: &'a [u32],
    /// A bit for each lane to look at.
    pub lanes: &'a [u64],
    pub worth: Worth<'a>,
}

/// Takes a lane and its merit, and returns the least merit that is still of interest.
type Visit<'a> = dyn FnMut(usize, u32) -> u32 + 'a;

/// What a scan looks for, and where it puts what it finds.
struct Findings<'a, 'v> {
    least: u32,
    /// Blocks with a lower peak are skipped, whatever they hold.
    least_peak: Peak,
    sink: Sink<'a, 'v>,
    peaks: Peaks<'a>,
}

enum Sink<'a, 'v> {
    Visit(&'a mut Visit<'v>),
    /// Each lane's merit is added to its sum.
    Sums(&'a mut [u32]),
}

/// A counter's merits are in units of 2 to the power `shift`, and none is over `most` of those.
#[derive(Clone, Copy)]
struct MeritScale {
    shift: u32,
    most: u32,
}

/// The peak of each block. Those that cannot hold a merit of interest are skipped.
enum Peaks<'a> {
    Fixed(&'a [Peak]),
    /// Each block that is scanned gets its own highest merit as its peak.
    Measured(&'a mut [Peak]),
}

impl<'a> Scan<'a> {
    /// Visits, in order, the lanes with a merit of at least `least`, which each visit may raise.
    pub(crate) fn run(self, peaks: &[Peak], least: u32, visit: &mut Visit) {
        let sink = Sink::Visit(visit);
        self.find(Findings { least, least_peak: 0, sink, peaks: Peaks::Fixed(peaks) });
    }

    /// Adds each lane's merit to its place in `sums`, which has whole blocks.
    pub(crate) fn add_to(self, sums: &mut [u32]) {
        let peaks = Peaks::Fixed(&vec![0; self.lanes.len()]);
        self.find(Findings { least: 0, least_peak: 0, sink: Sink::Sums(sums), peaks });
    }

    /// The merit of a guess that cannot win and leaves the set whole. Every other has more.
    pub(crate) fn merit_of_waste(self) -> u32 {
        self.units().map_or(1, |units| units.of(self.rows[0]) << units.shift)
    }

    /// As [`Self::run`], and lowers the peak of each block that it scans to what is there.
    pub(crate) fn measure(self, peaks: &mut [Peak], least: u32, visit: &mut Visit) {
        self.measure_from(0, peaks, least, visit);
    }

    /// As [`Self::measure`], but only the blocks that have at least `least_peak`.
    pub(super) fn measure_from(
        self,
        least_peak: Peak,
        peaks: &mut [Peak],
        least: u32,
        visit: &mut Visit,
    ) {
        self.find(Findings {
            least,
            least_peak,
            sink: Sink::Visit(visit),
            peaks: Peaks::Measured(peaks),
        });
    }

    /// The highest merit of any lane, but no less than `too_low`. `ceiling` is a merit that no
    /// lane is known to exceed, so that reaching it ends the scan.
    pub(crate) fn best(self, peaks: &[Peak], too_low: u32, ceiling: u32) -> u32 {
        let mut best = too_low;
        self.run(peaks, too_low + 1, &mut |_, merit| {
            best = merit;
            if merit < ceiling { merit + 1 } else { u32::MAX }
        });
        best
    }

    #[inline]
    fn units(self) -> Option<Units<'a>> {
        self.worth.weights.map(|weights| Units::new(weights, self.grid.shape(), self.rows))
    }

    fn find(self, findings: Findings) {
        match self.units() {
            units if !self.level.has_shuffles() => self.walk_lanes(units, findings),
            None => self.count(findings),
            Some(units) => self.weigh(units, findings),
        }
    }

    fn count(self, findings: Findings) {
        let Self { grid, rows, .. } = self;
        let scale = MeritScale::new(rows, None);
        macro_rules! count {
            ($C:ty, $simd:ident => $counter:expr) => {
                apart(|| dispatch_with_shuffles!(self.level, $simd => self.walk::<_, $C>($simd, $counter, scale, findings)))
            };
        }
        // Each way is compiled for each level, so only byte cells get them all.
        match (grid.shape().cell_bytes(), rows.len()) {
            (1, ..=4) => count!(u8, simd => InRegisters::<_, 4>::new(grid, rows)),
            (1, ..=6) => count!(u8, simd => InRegisters::<_, 6>::new(grid, rows)),
            (1, ..=8) => count!(u8, simd => InRegisters::<_, 8>::new(grid, rows)),
            (1, ..=12) => count!(u8, simd => InRegisters::<_, 12>::new(grid, rows)),
            (1, ..=16) => count!(u8, simd => InRegisters::<_, 16>::new(grid, rows)),
            (1, ..=MOST_SORTED) => count!(u8, simd => InRuns::new(simd, grid, rows)),
            (1, _) => count!(u8, simd => Marks::new(grid, rows)),
            (2, _) => count!(u16, simd => InRuns::new(simd, grid, rows)),
            _ => count!(u32, simd => InRuns::new(simd, grid, rows)),
        }
    }

    fn weigh(self, units: Units, findings: Findings) {
        let Self { grid, rows, .. } = self;
        let scale = MeritScale::new(rows, Some(units));
        macro_rules! weigh {
            ($C:ty, $simd:ident => $counter:expr) => {
                apart(|| dispatch_with_shuffles!(self.level, $simd => self.walk::<_, $C>($simd, $counter, scale, findings)))
            };
        }
        match (grid.shape().cell_bytes(), rows.len()) {
            (1, ..=MOST_COMPARED) => {
                weigh!(u16, simd => InHalves::new(ByComparing::new(simd, grid, rows, units)));
            }
            (1, _) => weigh!(u16, simd => InHalves::new(ByMarking::new(grid, rows, units))),
            (2, _) => weigh!(u32, simd => WithWeights::<_, u16>::new(simd, grid, rows, units)),
            _ => weigh!(u32, simd => WithWeights::<_, u32>::new(simd, grid, rows, units)),
        }
    }

    /// Counts for one lane at a time, without vectors.
    fn walk_lanes(self, units: Option<Units>, mut findings: Findings) {
        let Self { grid, rows, lanes, .. } = self;
        let win = grid.shape().win;
        let scale = MeritScale::new(rows, units);
        let weights: Vec<_> =
            rows.iter().map(|&row| units.map_or(1, |units| units.of(row))).collect();
        // For each reply, one more than the last lane that got it.
        let mut last_lanes = vec![0_u32; win as usize + 1];
        let mut replies = Vec::new();

        let mut block = findings.next_block(lanes, 0);
        while block < lanes.len() && findings.least <= scale.merit(scale.most) {
            let mut merits = [0; BLOCK];
            for lane in bits::ones(lanes[block]) {
                let mark = (block * BLOCK + lane) as u32 + 1;
                grid.column(block * BLOCK + lane, rows, &mut replies);
                let mut merit = 0;
                for (&reply, &weight) in replies.iter().zip(&weights) {
                    let is_new = std::mem::replace(&mut last_lanes[reply as usize], mark) != mark;
                    merit += weight * u32::from(is_new);
                }
                if self.worth.doubles_win && last_lanes[win as usize] == mark {
                    merit +=
                        replies.iter().position(|&reply| reply == win).map_or(0, |at| weights[at]);
                }
                merits[lane] = merit;
            }
            findings.report(&merits, scale, lanes[block], block * BLOCK);
            if let Peaks::Measured(peaks) = &mut findings.peaks {
                peaks[block] = peak(scale.merit(merits.into_iter().fold(0, u32::max)));
            }
            block = findings.next_block(lanes, block + 1);
        }
    }

    #[inline(always)]
    fn walk<S: Simd, C: Cell>(
        self,
        simd: S,
        mut counter: impl Counter<S, C>,
        scale: MeritScale,
        mut findings: Findings,
    ) {
        let width = C::Native::<S>::LEN;
        let win = C::clamped(if self.worth.doubles_win { self.grid.shape().win } else { u32::MAX });
        let lanes = self.lanes;
        let blocks = lanes.len();
        let mut block = findings.next_block(lanes, 0);
        let mut unloaded = 0;
        while block < blocks && findings.least <= scale.merit(scale.most) {
            if cfg!(target_family = "wasm") && self.rows.len() > MOST_UNLOADED && block >= unloaded
            {
                let after = |&block: &usize| Some(findings.next_block(lanes, block + 1));
                let ahead = successors(Some(block), after).take_while(|&block| block < blocks);
                unloaded = load_ahead(self.grid, self.rows, ahead) + 1;
            }
            let next = findings.next_block(lanes, block + 1);
            let mut highest = 0;
            for first in (0..BLOCK).step_by(width) {
                let wanted = lanes[block] >> first & u64::MAX >> (BLOCK - width);
                if wanted == 0 {
                    continue;
                }
                let merits = counter.merits(simd, Spot { block, first, next }, win);
                if let Peaks::Measured(_) = findings.peaks {
                    let wanted = <C::Native<S> as SimdBase<S>>::Mask::from_bitmask(simd, wanted);
                    let zero = C::Native::<S>::splat(simd, 0.into());
                    highest = u32::max(highest, wanted.select(merits, zero).reduce_max().into());
                }
                let least = C::clamped(findings.least >> scale.shift);
                let strong = merits.simd_ge(least).to_bitmask() & wanted;
                if strong != 0 {
                    findings.report(merits.as_slice(), scale, strong, block * BLOCK + first);
                }
            }
            if let Peaks::Measured(peaks) = &mut findings.peaks {
                peaks[block] = peak(scale.merit(highest));
            }
            block = next;
        }
    }
}

/// Keeps each way of counting in a function of its own. Together in one, they take the compiler
/// minutes.
#[inline(never)]
fn apart(work: impl FnOnce()) {
    work();
}

impl MeritScale {
    fn new(rows: &[u32], units: Option<Units>) -> Self {
        let plain = Self { shift: 0, most: rows.len() as u32 + 1 };
        units.map_or(plain, |Units { shift, most, .. }| Self { shift, most })
    }

    /// It saturates far above any real merit, which only rounding up could pass.
    #[inline(always)]
    fn merit(self, units: u32) -> u32 {
        units.min((u32::MAX - 1) >> self.shift) << self.shift
    }
}

impl Findings<'_, '_> {
    /// The first block from `from` on that could hold a merit of interest, or the end.
    #[inline(always)]
    fn next_block(&self, lanes: &[u64], from: usize) -> usize {
        let peaks = match &self.peaks {
            Peaks::Fixed(peaks) => &peaks[..lanes.len()],
            Peaks::Measured(peaks) => &peaks[..lanes.len()],
        };
        let least = peak(self.least).max(self.least_peak);
        (from..lanes.len())
            .find(|&block| peaks[block] >= least && lanes[block] != 0)
            .unwrap_or(lanes.len())
    }

    /// Hands over the `strong` lanes of the vector that starts at lane `first`.
    #[inline(never)]
    fn report<C: Cell>(&mut self, merits: &[C], scale: MeritScale, strong: u64, first: usize) {
        match &mut self.sink {
            Sink::Visit(visit) => {
                for lane in bits::ones(strong) {
                    let merit = scale.merit(merits[lane].into());
                    if merit >= self.least {
                        self.least = visit(first + lane, merit);
                    }
                }
            }
            // The sums of lanes that are not looked at mean nothing.
            Sink::Sums(sums) => {
                for (sum, &merit) in sums[first..].iter_mut().zip(merits) {
                    *sum = sum.saturating_add(scale.merit(merit.into()));
                }
            }
        }
    }
}
