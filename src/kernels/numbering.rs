//! Renumbering each guess's replies, so that the marks for them take few vectors.
//!
//! Say that all the guesses of a block ask whether the answer has an e, and whether it has an a.
//! That puts the rows into four *classes*, and rows of different classes never get the same reply.
//! So the replies of each class can be counted apart, and they are far fewer than all:
//!
//! ```text
//! class     neither   e        a        both
//! crane     0..17     17..52   52..88   88..141
//! eland     0..19     19..51   51..80   80..123
//! ```
//!
//! Each lane numbers its replies from 0, class after class. The win keeps its number.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::level::prefetch;
use super::{BLOCK, SimdLevel};

pub(super) const CLASSES: usize = 4;

/// Two letters that every guess of a block has, each as its bit in a mask of letters. If the block
/// has fewer in common, the rest are 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SharedLetters(pub [u64; 2]);

impl SharedLetters {
    #[inline(always)]
    pub(super) fn class_of(self, masks: u64) -> usize {
        usize::from(masks & self.0[0] != 0) + 2 * usize::from(masks & self.0[1] != 0)
    }
}

/// How the replies of one block are numbered. The top of this file has the method.
#[derive(Clone, Debug)]
pub(super) struct Numbering {
    pub shared: SharedLetters,
    /// For each class, the first number that each lane gives to it.
    pub firsts: [[u8; BLOCK]; CLASSES],
    /// For each class, the most numbers that any lane gives to it.
    pub spans: [u8; CLASSES],
    /// Every number but the win's is under this.
    pub limit: u8,
}

impl Numbering {
    /// The numbering of a block that has a single class, and whose numbers are under `limit`.
    pub(super) fn under(limit: u8) -> Self {
        let firsts = [[0; BLOCK]; CLASSES];
        Self { shared: SharedLetters::default(), firsts, spans: [limit, 0, 0, 0], limit }
    }

    /// Renumbers the block that begins at lane `first` of `rows`.
    pub(super) fn apply(
        level: SimdLevel,
        rows: &mut [&mut [u8]],
        first: usize,
        masks: &[u64],
        shared: SharedLetters,
        win: u8,
    ) -> Self {
        let mut members: [Vec<usize>; CLASSES] = Default::default();
        for (row, &masks) in masks.iter().enumerate() {
            members[shared.class_of(masks)].push(row);
        }
        let mut numbering = Self { shared, ..Self::under(0) };
        let mut lanes = LaneNumbers::new(win);
        for (class, members) in members.iter().enumerate() {
            let firsts = lanes.used;
            dispatch!(level.level, simd => lanes.renumber(simd, rows, first, members));
            let spans = lanes.used.iter().zip(firsts).map(|(end, first)| end - first);
            numbering.spans[class] = spans.fold(0, u8::max);
            numbering.firsts[class] = firsts;
        }
        numbering.limit = lanes.used.into_iter().fold(0, u8::max);
        numbering
    }
}

/// The numbers that the lanes of a block have given out.
struct LaneNumbers {
    /// For each lane, the new number of each reply. The tables' odd size keeps the lanes' commonest
    /// replies from falling into the same cache set.
    numbers: [[u8; 256 + 8]; BLOCK],
    used: [u8; BLOCK],
}

impl LaneNumbers {
    const NEW: u8 = u8::MAX;

    fn new(win: u8) -> Self {
        let mut numbers = [Self::NEW; 256 + 8];
        numbers[usize::from(win)] = win;
        Self { numbers: [numbers; BLOCK], used: [0; BLOCK] }
    }

    #[inline(always)]
    fn renumber<S: Simd>(
        &mut self,
        simd: S,
        rows: &mut [&mut [u8]],
        first: usize,
        members: &[usize],
    ) {
        const AHEAD: usize = 4;
        for (index, &row) in members.iter().enumerate() {
            if let Some(&later) = members.get(index + AHEAD) {
                prefetch(simd, rows[later][first..].as_ptr());
            }
            let cells: &mut [u8; BLOCK] = rows[row][first..].first_chunk_mut().expect("a block");
            let mut numbers = [0; BLOCK];
            for ((number, known), &cell) in numbers.iter_mut().zip(&self.numbers).zip(&*cells) {
                *number = known[usize::from(cell)];
            }
            // Most replies have been met before, so the new ones are picked out by a vector.
            for start in (0..BLOCK).step_by(S::u8s::LEN) {
                let vector = S::u8s::from_slice(simd, &numbers[start..][..S::u8s::LEN]);
                for lane in crate::bits::ones(vector.simd_eq(Self::NEW).to_bitmask() << start) {
                    numbers[lane] = self.used[lane];
                    self.numbers[lane][usize::from(cells[lane])] = self.used[lane];
                    self.used[lane] += 1;
                }
            }
            *cells = numbers;
        }
    }
}

/// The rows of a set, sorted into the classes of a block's [`Numbering`]. `T` is what a counter
/// needs to know of each row. Within a class, the rows keep their order.
pub(super) struct Classes<'a, T> {
    numberings: &'a [Numbering],
    /// The numbering to use if the grid has not been renumbered.
    plain: Numbering,
    /// Each row, with the mask of its answer's letters.
    rows: Vec<(T, u64)>,
    /// The letters by which the rows were last sorted. In `sorted`, each class has room for all the
    /// rows.
    shared: Option<SharedLetters>,
    sorted: Vec<T>,
    sizes: [usize; CLASSES],
}

impl<'a, T: Copy + Default> Classes<'a, T> {
    pub(super) fn new(numberings: &'a [Numbering], win: u8, rows: Vec<(T, u64)>) -> Self {
        Self {
            numberings,
            plain: Numbering::under(win),
            shared: None,
            sorted: vec![T::default(); CLASSES * rows.len()],
            sizes: [0; CLASSES],
            rows,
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
        self.numberings.get(block).unwrap_or(&self.plain)
    }

    /// The rows of one class of the block that was last entered.
    #[inline(always)]
    pub(super) fn members(&self, class: usize) -> &[T] {
        &self.sorted[class * self.rows.len()..][..self.sizes[class]]
    }

    /// The number of rows in the classes before this one.
    #[inline(always)]
    pub(super) fn count_before(&self, class: usize) -> usize {
        self.sizes[..class].iter().sum()
    }

    #[inline(never)]
    fn sort(&mut self, shared: SharedLetters) {
        let room = self.rows.len();
        let mut ends: [usize; CLASSES] = std::array::from_fn(|class| class * room);
        for &(row, masks) in &self.rows {
            let end = &mut ends[shared.class_of(masks)];
            self.sorted[*end] = row;
            *end += 1;
        }
        self.sizes = std::array::from_fn(|class| ends[class] - class * room);
        self.shared = Some(shared);
    }
}
