//! Counting the parts into which each guess splits a set: the search's innermost loop.
//!
//! The *merit* of a guess is the number of different replies that it gets from the set, plus one if
//! it can win. On bight, fight, light and might, `films` gets four different replies and has merit
//! 4. `bight` wins once and gives the other three the same reply, and has merit 3. With weights, a
//! [`MeritRule`] says what each part adds.
//!
//! This file walks the blocks of guesses, and skips those that cannot hold a merit of interest. A
//! [`Counter`] then finds the merits in one vector. `sort` has the counters for small sets and wide
//! cells, `marks` the one for large sets, and `weighted` those for byte cells with weights.

use std::hint::black_box;
use std::iter::successors;

use fearless_simd::prelude::*;

use super::counter::{Counter, Cursor, MeritRule, Units};
use super::grid::Cell;
use super::level::dispatch_with_shuffles;
use super::marks::Marks;
use super::sort::{InRegisters, InRuns, WithWeights};
use super::weighted::{ByComparing, ByMarking, InHalves};
use super::{BLOCK, Grid, SimdLevel};
use crate::bits;

/// With up to this many rows, the loads overlap without the help of [`load_ahead`].
const MOST_UNLOADED: usize = 16;

/// The largest sets of byte cells that are sorted, and with weights compared. Larger ones are
/// quicker to mark.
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
    pub merit_rule: MeritRule<'a>,
}

/// Takes a lane and its merit, and returns the least merit that is still of interest.
type Visit<'a> = dyn FnMut(usize, u32) -> u32 + 'a;

/// What a scan looks for, and where it puts what it finds.
struct Findings<'a, 'v> {
    least: u32,
    /// Blocks whose peak is lower than this are skipped, even if they could hold a merit of
    /// interest.
    least_peak: Peak,
    sink: Sink<'a, 'v>,
    peaks: Peaks<'a>,
}

enum Sink<'a, 'v> {
    Visit(&'a mut Visit<'v>),
    /// Each lane's merit is added to its sum.
    Sums(&'a mut [u32]),
}

/// A counter gives its merits in units of 2 to the power `shift`, and none is more than `most`
/// units.
#[derive(Clone, Copy)]
struct MeritScale {
    shift: u32,
    most: u32,
}

/// The peak of each block. A block is skipped if its peak shows that it holds no merit of interest.
enum Peaks<'a> {
    Fixed(&'a [Peak]),
    /// Each block that is scanned gets its own highest merit as its peak.
    Measured(&'a mut [Peak]),
}

impl<'a> Scan<'a> {
    /// Visits, in order, the lanes that have a merit of at least `least`. Each visit returns the
    /// least merit that is of interest from then on.
    pub(crate) fn run(self, peaks: &[Peak], least: u32, visit: &mut Visit) {
        let sink = Sink::Visit(visit);
        self.find(Findings { least, least_peak: 0, sink, peaks: Peaks::Fixed(peaks) });
    }

    /// Adds each lane's merit to its place in `sums`, whose length is a whole number of blocks.
    pub(crate) fn add_to(self, sums: &mut [u32]) {
        let peaks = Peaks::Fixed(&vec![0; self.lanes.len()]);
        self.find(Findings { least: 0, least_peak: 0, sink: Sink::Sums(sums), peaks });
    }

    /// The merit of a wasted guess: one that cannot win, and leaves the set whole. Every other
    /// guess has a higher merit.
    pub(crate) fn wasted_merit(self) -> u32 {
        self.units().map_or(1, |units| units.of(self.rows[0]) << units.shift)
    }

    /// As [`Self::run`], and lowers the peak of each block that it scans to what is there.
    pub(crate) fn measure(self, peaks: &mut [Peak], least: u32, visit: &mut Visit) {
        self.measure_from(0, peaks, least, visit);
    }

    /// As [`Self::measure`], but only the blocks that have at least `least_peak`.
    fn measure_from(self, least_peak: Peak, peaks: &mut [Peak], least: u32, visit: &mut Visit) {
        self.find(Findings {
            least,
            least_peak,
            sink: Sink::Visit(visit),
            peaks: Peaks::Measured(peaks),
        });
    }

    /// The highest merit of any lane, or `too_low` if that is higher. The caller knows that no lane
    /// exceeds `upper_bound`, so the scan ends once a lane reaches it.
    pub(crate) fn best(self, peaks: &[Peak], too_low: u32, upper_bound: u32) -> u32 {
        let mut best = too_low;
        self.run(peaks, too_low + 1, &mut |_, merit| {
            best = merit;
            if merit < upper_bound { merit + 1 } else { u32::MAX }
        });
        best
    }

    #[inline]
    fn units(self) -> Option<Units<'a>> {
        self.merit_rule.weights.map(|weights| Units::new(weights, self.grid.shape(), self.rows))
    }

    fn find(self, findings: Findings) {
        match self.units() {
            units if !self.level.has_shuffles() => self.find_without_shuffles(units, findings),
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
        // Each of these is compiled once for each level, so only byte cells get a sorting network
        // for each small size.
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

    /// SSE2 can still sort bytes, and so sorts sets of any size. All else is left to a plain loop.
    #[inline(never)]
    fn find_without_shuffles(self, units: Option<Units>, findings: Findings) {
        #[cfg(target_arch = "x86_64")]
        if let (fearless_simd::Level::Sse2(simd), None) = (self.level.level, units)
            && self.grid.shape().cell_bytes() == 1
        {
            let counter = InRuns::new(simd, self.grid, self.rows);
            return self.walk::<_, u8>(simd, counter, MeritScale::new(self.rows, None), findings);
        }
        self.walk_lanes(units, findings);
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
                if self.merit_rule.doubles_win && last_lanes[win as usize] == mark {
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
        let win =
            C::clamped(if self.merit_rule.doubles_win { self.grid.shape().win } else { u32::MAX });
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
                let merits = counter.merits(simd, Cursor { block, first, next }, win);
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

    /// The merit that so many units come to. It saturates far above any real merit, where only
    /// weights that were rounded up could reach.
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

    /// Hands the sink the lanes that have a bit in `strong`, of the vector that starts at lane
    /// `first`.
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

/// An upper bound on the merits of the 64 guesses in a block. A scan skips the blocks whose peaks
/// are too low to be of interest.
///
/// It is stored as a 16-bit float, so that a higher merit never has a lower peak. Merits under 2¹²
/// are their own peaks. Larger ones, which only weights give, keep their highest twelve bits.
pub(crate) type Peak = u16;

const DIGITS: u32 = 11;

#[inline(always)]
pub(crate) fn peak(merit: u32) -> Peak {
    if merit < 2 << DIGITS {
        return merit as Peak;
    }
    let dropped = merit.ilog2() - DIGITS;
    ((dropped << DIGITS) + (merit >> dropped)) as Peak
}

/// The peak of a merit that is about a sixth lower.
fn a_sixth_lower(peak: Peak) -> Peak {
    peak - (peak / 6).min(1 << (DIGITS - 2))
}

/// What scans have shown of the merits on one set: the peak of each block, and the highest merit
/// met. No guess has a higher merit on a set than on a superset, so the peaks start as those of a
/// superset, and each scan lowers them.
#[derive(Clone)]
pub(crate) struct MeritProfile {
    peaks: Vec<Peak>,
    found: u32,
}

impl MeritProfile {
    pub(crate) fn new(peaks: &[Peak]) -> Self {
        Self { peaks: peaks.to_vec(), found: 0 }
    }

    pub(crate) fn peaks(&self) -> &[Peak] {
        &self.peaks
    }

    /// The highest merit that a scan has met.
    pub(crate) fn found(&self) -> u32 {
        self.found
    }

    pub(crate) fn lower_to(&mut self, superset: &Self) {
        for (peak, &other) in self.peaks.iter_mut().zip(&superset.peaks) {
            *peak = other.min(*peak);
        }
    }

    /// Scans the blocks that rise above both `too_low` and the highest merit found. Returns the
    /// higher of those two, which no merit exceeds.
    pub(crate) fn tighten(&mut self, scan: Scan, too_low: u32) -> u32 {
        // The highest blocks go first. What is found in them spares many of the others.
        let wanted = self.peaks.iter().zip(scan.lanes);
        let highest =
            wanted.map(|(&peak, &lanes)| if lanes == 0 { 0 } else { peak }).fold(0, Peak::max);
        let found = &mut self.found;
        for least_peak in [a_sixth_lower(highest), 0] {
            scan.measure_from(
                least_peak,
                &mut self.peaks,
                too_low.max(*found) + 1,
                &mut |_, merit| {
                    *found = merit;
                    merit + 1
                },
            );
        }
        too_low.max(self.found)
    }
}

/// The most blocks that are loaded ahead at once, and the most cache lines. In Chromium a proof
/// takes half as long again with one block, or with four times the lines.
const MOST_BLOCKS: usize = 16;
const MOST_LINES: usize = 4096;

/// Stands in for a prefetch in WebAssembly, which has neither that nor huge pages. Each row of a
/// scan would otherwise wait for memory in turn, whereas a loop that only reads has many loads
/// under way at once, and those of one row share a page.
///
/// It reads a byte of the first few `blocks` in each row, and returns the last block that it has
/// read. There must be at least one block.
#[inline(never)]
fn load_ahead(grid: &Grid, rows: &[u32], blocks: impl Iterator<Item = usize>) -> usize {
    let block_bytes = BLOCK * grid.shape().cell_bytes();
    let mut offsets = [0; MOST_BLOCKS];
    let mut count = 0;
    for (offset, block) in offsets.iter_mut().zip(blocks).take((MOST_LINES / rows.len()).max(2)) {
        *offset = block * block_bytes;
        count += 1;
    }
    let (bytes, row_bytes) = (grid.bytes(), grid.shape().stride() * block_bytes);
    let mut seen = 0;
    for &row in rows {
        let row = &bytes[row as usize * row_bytes..];
        seen = offsets[..count].iter().fold(seen, |seen, &offset| seen | row[offset]);
    }
    black_box(seen);
    offsets[count - 1] / block_bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn peaks_rise_with_merits() {
        let near_powers = (12..32).flat_map(|power| (1 << power) - 2..(1 << power) + 2);
        let mut merits: Vec<u32> = (0..20_000).chain(near_powers).chain([u32::MAX]).collect();
        merits.sort_unstable();
        assert!(merits.into_iter().map(peak).is_sorted());
        assert_eq!((peak(4095), peak(4096), peak(4098)), (4095, 4096, 4097));
    }
}
