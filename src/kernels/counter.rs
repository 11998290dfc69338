//! What a scan asks of each way to count merits, and what each part adds to one.

use fearless_simd::prelude::*;

use super::grid::{Cell, Shape};

/// Where a scan has got to: the vector that starts at lane `first` of `block`. The scan will go on
/// to the block `next`, which a counter can therefore prefetch.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    pub block: usize,
    pub first: usize,
    pub next: usize,
}

/// A way to find merits on one set.
pub(super) trait Counter<S: Simd, C: Cell> {
    /// The merit of each lane of one vector. The part whose reply is `win` counts twice. To count
    /// every part once, the scan passes a number that no reply has.
    fn merits(&mut self, simd: S, cursor: Cursor, win: C) -> C::Native<S>;
}

/// What each part of a guess adds to its merit. Without weights, it adds 1. With them, it adds the
/// weight of its heaviest row.
#[derive(Clone, Copy)]
pub(crate) struct MeritRule<'a> {
    /// The weight of each row of the grid. They must come to less than 2³⁰, and a set must list its
    /// heaviest rows first.
    pub weights: Option<&'a [u32]>,
    /// Whether the part that wins counts twice.
    pub doubles_win: bool,
}

/// The number of bits that are left for a weight, in a `u32` that holds a reply number too.
pub(super) const PACKED_BITS: u32 = 14;

/// A set's weights, in a unit that is coarse enough for a merit to fit a vector's lane.
///
/// The weights are rounded up, and to at least 1. So a merit is never less than the real weights
/// would make it, and every part adds to it. The unit is a power of two and is never larger for a
/// subset, so it stays true that no guess has a higher merit on a subset than on its set.
#[derive(Clone, Copy)]
pub(super) struct Units<'a> {
    weights: &'a [u32],
    /// The unit is 2 to this power.
    pub shift: u32,
    /// No merit is higher than so many units.
    pub most: u32,
}

impl MeritRule<'_> {
    /// Counts the parts, and one more for a win.
    pub(crate) const PLAIN: Self = Self { weights: None, doubles_win: true };
}

impl<'a> Units<'a> {
    pub(super) fn new(weights: &'a [u32], shape: Shape, rows: &[u32]) -> Self {
        debug_assert!(rows.is_sorted_by_key(|&row| std::cmp::Reverse(weights[row as usize])));
        // At best the heaviest row wins, and each reply goes to one of the next heaviest.
        let heaviest = &rows[..rows.len().min(shape.win as usize + 1)];
        let mut units = Self { weights, shift: 0, most: 0 };
        loop {
            let first = units.of(rows[0]);
            units.most = first + heaviest.iter().map(|&row| units.of(row)).sum::<u32>();
            let excess = if shape.cell_bytes() == 1 {
                units.most >> u16::BITS
            } else {
                first >> PACKED_BITS
            };
            if excess == 0 {
                return units;
            }
            units.shift += excess.ilog2().max(1);
        }
    }

    /// The weight of a row.
    #[inline]
    pub(super) fn of(self, row: u32) -> u32 {
        (self.weights[row as usize].saturating_sub(1) >> self.shift) + 1
    }
}
