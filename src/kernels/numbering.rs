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

use fearless_simd::{dispatch, prelude::*};

use super::prefetch::prefetch;
use super::{BLOCK, SimdLevel};

pub(super) const CLASSES: usize = 4;

/// Two questions that every guess of a block asks, each as a bit of the rows' traits, or 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shared(pub [u64; 2]);

impl Shared {
    #[inline(always)]
    pub(super) fn class_of(self, traits: u64) -> usize {
        usize::from(traits & self.0[0] != 0) + 2 * usize::from(traits & self.0[1] != 0)
    }
}

/// How the replies of one block are numbered.
#[derive(Clone, Debug)]
pub(super) struct Numbering {
    pub shared: Shared,
    /// For each class, each lane's first number, and the most numbers that a lane has.
    pub firsts: [[u8; BLOCK]; CLASSES],
    pub spans: [u8; CLASSES],
    /// Every number but the win's is under this.
    pub limit: u8,
}

impl Numbering {
    /// For a block of one class, whose numbers are under `limit`.
    pub(super) fn under(limit: u8) -> Self {
        let firsts = [[0; BLOCK]; CLASSES];
        Self { shared: Shared::default(), firsts, spans: [limit, 0, 0, 0], limit }
    }

    /// Renumbers the block that begins at lane `first` of `rows`.
    pub(super) fn apply(
        level: SimdLevel,
        rows: &mut [&mut [u8]],
        first: usize,
        traits: &[u64],
        shared: Shared,
        win: u8,
    ) -> Self {
        let mut members: [Vec<usize>; CLASSES] = Default::default();
        for (row, &traits) in traits.iter().enumerate() {
            members[shared.class_of(traits)].push(row);
        }
        let mut numbering = Self { shared, ..Self::under(0) };
        let mut lanes = Lanes::new(win);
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
struct Lanes {
    /// By reply. Odd-sized tables keep the lanes' commonest replies out of one cache set.
    numbers: [[u8; 256 + 8]; BLOCK],
    used: [u8; BLOCK],
}

impl Lanes {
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
