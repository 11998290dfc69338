//! A bound on the merits in a block, by which a scan skips it.

use super::grid::Cell;

/// The highest merit in a block, or more. The largest value stands for any merit.
pub(crate) type Peak = u16;

pub(crate) fn peak(merit: u32) -> Peak {
    Peak::clamped(merit)
}
