//! A set's rows, sorted into the classes of each block's `numbering`.

use super::Grid;
use super::numbering::{CLASSES, Numbering, Shared};

/// What a counter needs of each row is a `T`. Within a class, the rows keep their order.
pub(super) struct Classes<'a, T> {
    grid: &'a Grid,
    /// For a grid that has not been renumbered.
    plain: Numbering,
    /// Each row with its traits.
    rows: Vec<(T, u64)>,
    /// The rows again, by their classes under `shared`. Each class has room for all.
    shared: Option<Shared>,
    sorted: Vec<T>,
    sizes: [usize; CLASSES],
}

impl<'a, T: Copy + Default> Classes<'a, T> {
    pub(super) fn new(grid: &'a Grid, rows: &[u32], describe: impl Fn(u32) -> T) -> Self {
        Self {
            grid,
            plain: Numbering::under(grid.shape().win as u8),
            rows: rows.iter().map(|&row| (describe(row), grid.traits(row))).collect(),
            shared: None,
            sorted: vec![T::default(); CLASSES * rows.len()],
            sizes: [0; CLASSES],
        }
    }

    /// Sorts the rows for `block`, unless the block before had the same classes.
    #[inline(always)]
    pub(super) fn enter(&mut self, block: usize) {
        let shared = self.numbering(block).shared;
        if self.shared != Some(shared) {
            self.sort(shared);
        }
    }

    #[inline(always)]
    pub(super) fn numbering(&self, block: usize) -> &Numbering {
        self.grid.numbering(block).unwrap_or(&self.plain)
    }

    /// The rows of one class of the block that was last entered.
    #[inline(always)]
    pub(super) fn members(&self, class: usize) -> &[T] {
        &self.sorted[class * self.rows.len()..][..self.sizes[class]]
    }

    /// The rows in the classes before this one.
    #[inline(always)]
    pub(super) fn count_before(&self, class: usize) -> usize {
        self.sizes[..class].iter().sum()
    }

    #[inline(never)]
    fn sort(&mut self, shared: Shared) {
        let room = self.rows.len();
        let mut ends: [usize; CLASSES] = std::array::from_fn(|class| class * room);
        for &(row, traits) in &self.rows {
            let end = &mut ends[shared.class_of(traits)];
            self.sorted[*end] = row;
            *end += 1;
        }
        self.sizes = std::array::from_fn(|class| ends[class] - class * room);
        self.shared = Some(shared);
    }
}
