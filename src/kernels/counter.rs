//! What a scan asks of each way to count merits.

use fearless_simd::prelude::*;

use super::grid::Cell;

/// The vector to count: from lane `first` of `block` on. The block after it will be `next`.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub block: usize,
    pub first: usize,
    pub next: usize,
}

/// A way to find merits on one set.
pub(super) trait Counter<S: Simd, C: Cell> {
    /// The part with the reply `win` counts twice. That may be a number which no reply has.
    fn merits(&mut self, simd: S, spot: Spot, win: C) -> C::Native<S>;
}
