//! What a scan keeps track of: the blocks that it still has to look at, and what it has found.

use super::BLOCK;
use super::counter::Units;
use super::grid::Cell;
use super::peaks::{Peak, a_sixth_lower, peak};
use crate::bits;

/// Takes a lane and its merit, and returns the least merit that is still of interest.
pub(super) type Visit<'a> = dyn FnMut(usize, u32) -> u32 + 'a;

/// What a scan looks for, and where it puts what it finds.
pub(super) struct Findings<'a, 'v> {
    pub least: u32,
    /// The blocks to scan, in order. Those that can no longer hold a merit of interest are dropped
    /// whenever `least` rises.
    blocks: Vec<u32>,
    done: usize,
    /// Whether those are only the highest blocks. The others are listed later, when fewer of them will
    /// be of interest.
    has_more: bool,
    lanes: &'a [u64],
    sink: Sink<'a, 'v>,
    pub peaks: Peaks<'a>,
}

pub(super) enum Sink<'a, 'v> {
    Visit(&'a mut Visit<'v>),
    /// Each lane's merit is added to its sum.
    Sums(&'a mut [u32]),
}

/// A counter gives its merits in units of 2 to the power `shift`, and none is more than `most`
/// units.
#[derive(Clone, Copy)]
pub(super) struct MeritScale {
    pub shift: u32,
    pub most: u32,
}

/// The peak of each block. A block is skipped if its peak shows that it holds no merit of interest.
pub(super) enum Peaks<'a> {
    Fixed(&'a [Peak]),
    /// Each block that is scanned gets its own highest merit as its peak.
    Measured(&'a mut [Peak]),
}

impl MeritScale {
    pub(super) fn new(rows: &[u32], units: Option<Units>) -> Self {
        let plain = Self { shift: 0, most: rows.len() as u32 + 1 };
        units.map_or(plain, |Units { shift, most, .. }| Self { shift, most })
    }

    /// The merit that so many units come to. It saturates far above any real merit, where only
    /// weights that were rounded up could reach.
    #[inline(always)]
    pub(super) fn merit(self, units: u32) -> u32 {
        units.min((u32::MAX - 1) >> self.shift) << self.shift
    }
}

impl Peaks<'_> {
    #[inline(always)]
    fn get(&self) -> &[Peak] {
        match self {
            Self::Fixed(peaks) => peaks,
            Self::Measured(peaks) => peaks,
        }
    }
}

impl<'a, 'v> Findings<'a, 'v> {
    pub(super) fn new(lanes: &'a [u64], peaks: Peaks<'a>, least: u32, sink: Sink<'a, 'v>) -> Self {
        let mut findings =
            Self { least, blocks: Vec::new(), done: 0, has_more: false, lanes, sink, peaks };
        findings.list_blocks(0);
        findings
    }

    /// As [`Self::new`], but the blocks with the highest peaks come first.
    pub(super) fn highest_first(
        lanes: &'a [u64],
        peaks: Peaks<'a>,
        least: u32,
        sink: Sink<'a, 'v>,
    ) -> Self {
        let wanted =
            peaks.get().iter().zip(lanes).map(|(&peak, &lanes)| peak * Peak::from(lanes != 0));
        let high = a_sixth_lower(wanted.fold(0, Peak::max));
        let has_more = high > peak(least);
        let mut findings =
            Self { least, blocks: Vec::new(), done: 0, has_more, lanes, sink, peaks };
        findings.list_blocks(high);
        findings
    }

    /// Lists the blocks that could hold a merit of interest, and have at least this peak. It has no
    /// branch, since none could be predicted.
    #[inline(never)]
    fn list_blocks(&mut self, least_peak: Peak) {
        let least_peak = least_peak.max(peak(self.least));
        self.blocks.resize(self.lanes.len(), 0);
        let mut count = 0;
        for (block, (&lanes, &peak)) in self.lanes.iter().zip(self.peaks.get()).enumerate() {
            self.blocks[count] = block as u32;
            count += usize::from((lanes != 0) & (peak >= least_peak));
        }
        self.blocks.truncate(count);
        self.done = 0;
    }

    /// The next block that could hold a merit of interest.
    #[inline(always)]
    pub(super) fn next_block(&mut self, scale: MeritScale) -> Option<usize> {
        if self.least > scale.merit(scale.most) {
            return None;
        }
        // The blocks that were scanned first now have peaks that are of no interest.
        if self.done == self.blocks.len() && std::mem::take(&mut self.has_more) {
            self.list_blocks(0);
        }
        let block = *self.blocks.get(self.done)?;
        self.done += 1;
        Some(block as usize)
    }

    /// The block that was handed out last, and those that are listed after it.
    #[inline(always)]
    pub(super) fn remaining(&self) -> &[u32] {
        &self.blocks[self.done.saturating_sub(1)..]
    }

    /// Drops the listed blocks that can no longer hold a merit of interest.
    fn drop_blocks(&mut self) {
        let (peaks, least) = (self.peaks.get(), peak(self.least));
        let mut kept = self.done;
        for index in self.done..self.blocks.len() {
            let block = self.blocks[index];
            self.blocks[kept] = block;
            kept += usize::from(peaks[block as usize] >= least);
        }
        self.blocks.truncate(kept);
    }

    /// Hands the sink the `wanted` lanes of a whole block, and measures its peak.
    pub(super) fn report_block(
        &mut self,
        merits: &[u32],
        scale: MeritScale,
        wanted: u64,
        block: usize,
    ) {
        self.report(merits, scale, wanted, block * BLOCK);
        if let Peaks::Measured(peaks) = &mut self.peaks {
            peaks[block] =
                peak(scale.merit(bits::ones(wanted).map(|lane| merits[lane]).fold(0, u32::max)));
        }
    }

    /// Hands the sink the lanes that have a bit in `strong`, of the vector that starts at lane
    /// `first`.
    #[inline(never)]
    pub(super) fn report<C: Cell>(
        &mut self,
        merits: &[C],
        scale: MeritScale,
        strong: u64,
        first: usize,
    ) {
        match &mut self.sink {
            Sink::Visit(visit) => {
                let before = self.least;
                for lane in bits::ones(strong) {
                    let merit = scale.merit(merits[lane].into());
                    if merit >= self.least {
                        self.least = visit(first + lane, merit);
                    }
                }
                if self.least > before {
                    self.drop_blocks();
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
