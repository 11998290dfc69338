//! What is known of the merits in each block of guesses, so that a scan can skip most blocks.

use super::Scan;
use super::findings::{Findings, Peaks, Sink};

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
pub(super) fn a_sixth_lower(peak: Peak) -> Peak {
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

    /// Records that the highest merit is known from elsewhere.
    pub(crate) fn set_highest(&mut self, merit: u32) {
        self.peaks.iter_mut().for_each(|own| *own = peak(merit).min(*own));
        self.found = merit;
    }

    pub(crate) fn lower_to(&mut self, superset: &Self) {
        for (peak, &other) in self.peaks.iter_mut().zip(&superset.peaks) {
            *peak = other.min(*peak);
        }
    }

    /// Scans the blocks that rise above both `too_low` and the highest merit found. Returns the
    /// higher of those two, which no merit exceeds.
    pub(crate) fn tighten(&mut self, scan: Scan, too_low: u32) -> u32 {
        let least = too_low.max(self.found) + 1;
        let sink = Sink::Visit(&mut |_, merit| {
            self.found = merit;
            merit + 1
        });
        // What is found in the highest blocks spares many of the others.
        let peaks = Peaks::Measured(&mut self.peaks);
        scan.find(Findings::highest_first(scan.lanes, peaks, least, sink));
        too_low.max(self.found)
    }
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
