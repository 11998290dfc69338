//! Merits with weights, for byte cells.
//!
//! The rows come heaviest first, so a part's heaviest row is the first to show its reply. Each lane
//! therefore adds a row's weight if the reply is new to it. A small set finds that out by comparing
//! with the rows before, and a large one by the bit sets of `marks`.

use fearless_simd::prelude::*;

use super::counter::{Counter, Cursor, Units};
use super::level::prefetch;
use super::marks::Marker;
use super::numbering::{CLASSES, Classes};
use super::{BLOCK, Grid};

/// The rows that are compared together with each row before them.
const GROUP: usize = 4;

/// The index of a row's first block, and the row's weight.
type WeightedRow = (usize, u16);

/// The merits for one vector of replies. A merit takes 16 bits, so they fill two vectors.
#[derive(Clone, Copy)]
pub(super) struct WideMerits<S: Simd>([S::u16s; 2]);

/// A way to find [`WideMerits`]. A lane that has the reply `win` counts its row twice.
pub(super) trait Weigher<S: Simd> {
    fn weigh(&mut self, simd: S, cursor: Cursor, win: u8) -> WideMerits<S>;
}

/// Hands the scan the merits that a [`Weigher`] finds, one of the two vectors at a time.
pub(super) struct InHalves<S: Simd, W> {
    weigher: W,
    /// The merits that were found last, after their block and first lane.
    last: Option<((usize, usize), WideMerits<S>)>,
}

/// Finds a small set's new replies by comparing each row with those before it. The time grows with
/// the square of the set's size.
pub(super) struct ByComparing<'a, S: Simd> {
    cells: &'a [[u8; BLOCK]],
    /// The last group is filled up with rows that weigh nothing.
    rows: Vec<[WeightedRow; GROUP]>,
    earlier: Vec<[S::u8s; GROUP]>,
}

/// Finds a large set's new replies by marking each in a bit set.
pub(super) struct ByMarking<'a> {
    cells: &'a [[u8; BLOCK]],
    classes: Classes<'a>,
    rows: Vec<WeightedRow>,
}

impl<S: Simd> WideMerits<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        Self([S::u16s::splat(simd, 0); 2])
    }

    /// Adds a row's `weight` where it `is_new`, and once more where it `wins`.
    #[inline(always)]
    fn add(&mut self, simd: S, is_new: S::mask8s, wins: S::mask8s, weight: u16) {
        let (zero, one) = (S::u8s::splat(simd, 0), S::u8s::splat(simd, 1));
        let (low, high) = (is_new.select(one, zero) + wins.select(one, zero)).widen();
        let weight = S::u16s::splat(simd, weight);
        self.0 = [self.0[0] + low * weight, self.0[1] + high * weight];
    }
}

impl<S: Simd, W> InHalves<S, W> {
    pub(super) fn new(weigher: W) -> Self {
        Self { weigher, last: None }
    }
}

impl<S: Simd, W: Weigher<S>> Counter<S, u16> for InHalves<S, W> {
    #[inline(always)]
    fn merits(&mut self, simd: S, cursor: Cursor, win: u16) -> <u16 as SimdIntElement>::Native<S> {
        let first = cursor.first - cursor.first % S::u8s::LEN;
        let sums = match self.last {
            Some((place, sums)) if place == (cursor.block, first) => sums,
            _ => self.weigher.weigh(simd, Cursor { first, ..cursor }, win as u8),
        };
        self.last = Some(((cursor.block, first), sums));
        if cursor.first == first { sums.0[0] } else { sums.0[1] }
    }
}

impl<'a, S: Simd> ByComparing<'a, S> {
    pub(super) fn new(simd: S, grid: &'a Grid, rows: &[u32], units: Units) -> Self {
        let mut groups = vec![[(0, 0); GROUP]; rows.len().div_ceil(GROUP)];
        for (slot, &row) in groups.as_flattened_mut().iter_mut().zip(rows) {
            *slot = describe(grid, units, row);
        }
        let earlier = vec![[S::u8s::splat(simd, 0); GROUP]; groups.len()];
        Self { cells: grid.blocks(), rows: groups, earlier }
    }
}

impl<S: Simd> Weigher<S> for ByComparing<'_, S> {
    #[inline(always)]
    fn weigh(&mut self, simd: S, cursor: Cursor, win: u8) -> WideMerits<S> {
        let mut sums = WideMerits::new(simd);
        for (index, group) in self.rows.iter().enumerate() {
            let mut replies = [S::u8s::splat(simd, 0); GROUP];
            for (replies, &(start, _)) in replies.iter_mut().zip(group) {
                *replies = load(simd, self.cells, start, cursor);
            }
            let mut seen = [S::mask8s::splat(simd, false); GROUP];
            for earlier in &self.earlier[..index] {
                for (seen, replies) in seen.iter_mut().zip(replies) {
                    for &other in earlier {
                        *seen |= replies.simd_eq(other);
                    }
                }
            }
            for own in 0..GROUP {
                for other in 0..own {
                    seen[own] |= replies[own].simd_eq(replies[other]);
                }
                sums.add(simd, !seen[own], replies[own].simd_eq(win), group[own].1);
            }
            self.earlier[index] = replies;
        }
        sums
    }
}

impl<'a> ByMarking<'a> {
    pub(super) fn new(grid: &'a Grid, rows: &[u32], units: Units) -> Self {
        let classes = grid.classes(rows, |place, _| place as u32);
        let rows = rows.iter().map(|&row| describe(grid, units, row)).collect();
        Self { cells: grid.blocks(), classes, rows }
    }

    /// Adds one class to `sums`, where each lane has at most 16 × `PAIRS` numbers for it.
    #[inline(always)]
    fn add<S: Simd, const PAIRS: usize>(
        &self,
        simd: S,
        class: usize,
        cursor: Cursor,
        win: u8,
        sums: &mut WideMerits<S>,
    ) {
        let firsts = &self.classes.numbering(cursor.block).firsts[class];
        let firsts = S::u8s::from_slice(simd, &firsts[cursor.first..][..S::u8s::LEN]);
        let mut marker = Marker::<S, PAIRS>::new(simd);
        for &place in self.classes.members(class) {
            let (start, weight) = self.rows[place as usize];
            let replies = load(simd, self.cells, start, cursor);
            // The win's number may be too high for the bit sets. It then finds no mark, which is
            // right, since only one row can win.
            let is_new = marker.mark(simd, replies - firsts).simd_eq(0);
            sums.add(simd, is_new, replies.simd_eq(win), weight);
        }
    }
}

impl<S: Simd> Weigher<S> for ByMarking<'_> {
    #[inline(always)]
    fn weigh(&mut self, simd: S, cursor: Cursor, win: u8) -> WideMerits<S> {
        self.classes.enter(simd, cursor.block);
        let mut sums = WideMerits::new(simd);
        for class in (0..CLASSES).filter(|&class| !self.classes.members(class).is_empty()) {
            match self.classes.numbering(cursor.block).spans[class].div_ceil(16) {
                ..=2 => self.add::<S, 2>(simd, class, cursor, win, &mut sums),
                3 => self.add::<S, 3>(simd, class, cursor, win, &mut sums),
                4 => self.add::<S, 4>(simd, class, cursor, win, &mut sums),
                5..=6 => self.add::<S, 6>(simd, class, cursor, win, &mut sums),
                7..=10 => self.add::<S, 10>(simd, class, cursor, win, &mut sums),
                _ => self.add::<S, 16>(simd, class, cursor, win, &mut sums),
            }
        }
        sums
    }
}

fn describe(grid: &Grid, units: Units, row: u32) -> WeightedRow {
    (row as usize * grid.shape().stride(), units.of(row) as u16)
}

#[inline(always)]
fn load<S: Simd>(simd: S, cells: &[[u8; BLOCK]], start: usize, cursor: Cursor) -> S::u8s {
    prefetch(simd.level(), cells.as_ptr().wrapping_add(start + cursor.next));
    S::u8s::from_slice(simd, &cells[start + cursor.block][cursor.first..][..S::u8s::LEN])
}
