//! What scans have shown of the merits on one set, block by block.

use super::Scan;
use super::peak::{Peak, a_sixth_lower};

/// The peaks of a set. They start as those of a superset, and scans wear them down.
#[derive(Clone)]
pub(crate) struct Profile {
    peaks: Vec<Peak>,
    found: u32,
}

impl Profile {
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
    pub(crate) fn wear_down(&mut self, scan: Scan, too_low: u32) -> u32 {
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
