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

use fearless_simd::prelude::*;

use super::level::{dispatch_with_shuffles, prefetch};
use super::marks::Marker;
use super::{BLOCK, SimdLevel};

pub(super) const CLASSES: usize = 4;

/// Two letters that every guess of a block has, each as its bit in a mask of letters. If the block
/// has fewer in common, the rest are 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SharedLetters([u32; 2]);

impl SharedLetters {
    /// The two lowest bits of a mask of letters.
    pub(crate) fn first_two_of(mask: u32) -> Self {
        let rest = mask & mask.wrapping_sub(1);
        Self([mask ^ rest, rest & rest.wrapping_neg()])
    }

    fn class_of(self, mask: u32) -> usize {
        usize::from(mask & self.0[0] != 0) + 2 * usize::from(mask & self.0[1] != 0)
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

    /// Renumbers the block that begins at lane `first` of `rows`. The level must have shuffles.
    pub(super) fn apply(
        level: SimdLevel,
        rows: &mut [&mut [u8]],
        first: usize,
        masks: &[u32],
        shared: SharedLetters,
        win: u8,
    ) -> Self {
        let mut numbering = Self { shared, ..Self::under(0) };
        let mut members: [Vec<&mut [u8]>; CLASSES] = Default::default();
        for (row, &mask) in rows.iter_mut().zip(masks) {
            members[shared.class_of(mask)].push(&mut row[first..][..BLOCK]);
        }
        let mut used = [0; BLOCK];
        for (class, members) in members.iter_mut().enumerate() {
            let firsts = used;
            dispatch_with_shuffles!(level, simd => renumber(simd, members, &mut used, win));
            let spans = used.iter().zip(firsts).map(|(end, first)| end - first);
            numbering.spans[class] = spans.fold(0, u8::max);
            numbering.firsts[class] = firsts;
        }
        numbering.limit = used.into_iter().fold(0, u8::max);
        numbering
    }
}

/// How many rows ahead of their marking the replies are loaded.
const ROWS_AHEAD: usize = 24;

/// Gives the replies of one class the next numbers that each lane has not `used`. It marks them all,
/// and a reply's number is then the count of the marks below its own.
#[inline(always)]
fn renumber<S: Simd>(simd: S, rows: &mut [&mut [u8]], used: &mut [u8; BLOCK], win: u8) {
    for lanes in (0..BLOCK).step_by(S::u8s::LEN).map(|first| first..first + S::u8s::LEN) {
        let mut marker = Marker::<S, 16>::new(simd);
        let mut highest = S::u8s::splat(simd, 0);
        for (index, row) in rows.iter().enumerate() {
            rows.get(index + ROWS_AHEAD)
                .into_iter()
                .for_each(|later| prefetch(simd.level(), later.as_ptr()));
            let replies = S::u8s::from_slice(simd, &row[lanes.clone()]);
            marker.mark(simd, replies);
            highest = highest.max(replies);
        }
        let (ranks, end) = marker.ranks(simd, S::u8s::from_slice(simd, &used[lanes.clone()]));
        for row in rows.iter_mut().rev() {
            let replies = S::u8s::from_slice(simd, &row[lanes.clone()]);
            let numbers = replies.simd_eq(win).select(replies, ranks.of(replies));
            numbers.store_slice(&mut row[lanes.clone()]);
        }
        // The win has the highest mark, and takes no number.
        highest.simd_eq(win).select(end - 1, end).store_slice(&mut used[lanes]);
    }
}

/// The rows of a set, sorted into the classes of a block's [`Numbering`]. A counter gives each row a
/// number by which to know it. Within a class, the rows keep their order.
pub(super) struct Classes<'a> {
    numberings: &'a [Numbering],
    /// The numbering to use if the grid has not been renumbered.
    plain: Numbering,
    /// The number of rows, and that rounded up to whole vectors with one to spare.
    count: usize,
    room: usize,
    /// So much room for each of these in turn: the rows' numbers, the masks of their answers' letters,
    /// and the members of each class.
    lists: Vec<u32>,
    /// The letters by which the rows were last sorted.
    shared: Option<SharedLetters>,
    sizes: [usize; CLASSES],
}

impl<'a> Classes<'a> {
    /// `rows` gives the number and the mask of each row.
    pub(super) fn new(
        numberings: &'a [Numbering],
        win: u8,
        rows: impl ExactSizeIterator<Item = (u32, u32)>,
    ) -> Self {
        let count = rows.len();
        let room = count.next_multiple_of(16) + 16;
        let mut lists = vec![0; (2 + CLASSES) * room];
        let (numbers, masks) = lists.split_at_mut(room);
        for ((number, mask), row) in numbers.iter_mut().zip(masks).zip(rows) {
            (*number, *mask) = row;
        }
        let plain = Numbering::under(win);
        Self { numberings, plain, count, room, lists, shared: None, sizes: [0; CLASSES] }
    }

    /// Sorts the rows for `block`, unless the block before had the same classes.
    #[inline(always)]
    pub(super) fn enter<S: Simd>(&mut self, simd: S, block: usize) {
        let shared = self.numbering(block).shared;
        if self.shared.replace(shared) == Some(shared) {
            return;
        }
        let (room, width) = (self.room, S::u32s::LEN);
        let (rows, sorted) = self.lists.split_at_mut(2 * room);
        let mut sizes = [0; CLASSES];
        for first in (0..self.count).step_by(width) {
            let numbers = S::u32s::from_slice(simd, &rows[first..][..width]);
            let masks = S::u32s::from_slice(simd, &rows[room + first..][..width]);
            let real = u64::MAX >> (64 - width.min(self.count - first));
            let a = (masks & shared.0[0]).simd_eq(0).to_bitmask();
            let b = (masks & shared.0[1]).simd_eq(0).to_bitmask();
            for (class, members) in [a & b, !a & b, a & !b, !a & !b].into_iter().enumerate() {
                let members = members & real;
                let own = numbers.compress(S::mask32s::from_bitmask(simd, members));
                own.store_slice(&mut sorted[class * room + sizes[class]..][..width]);
                sizes[class] += members.count_ones() as usize;
            }
        }
        self.sizes = sizes;
    }

    #[inline(always)]
    pub(super) fn numbering(&self, block: usize) -> &Numbering {
        self.numberings.get(block).unwrap_or(&self.plain)
    }

    /// The rows of one class of the block that was last entered.
    #[inline(always)]
    pub(super) fn members(&self, class: usize) -> &[u32] {
        &self.lists[(2 + class) * self.room..][..self.sizes[class]]
    }

    /// The number of rows in the classes before this one.
    #[inline(always)]
    pub(super) fn count_before(&self, class: usize) -> usize {
        self.sizes[..class].iter().sum()
    }
}
