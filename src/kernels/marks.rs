//! Counting different replies by marking each in a bit set, in the same time for every row.
//!
//! Each lane has a set of its own, spread over the same lane of several vectors. A reply's high
//! four bits pick a pair of those vectors, and its low four pick one of the pair's sixteen bits:
//!
//! ```text
//! reply 0x2B    vectors   0 1   2 3   4 5   6 7 ...
//!                                     ^^^ bit 11 of these, which is bit 3 of vector 5
//! ```
//!
//! Table look-ups make both picks for all lanes at once. The work grows with the highest reply
//! number, so the rows are counted class by class, each with the short numbers of `numbering`.

use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x64};

use super::counter::{Counter, Cursor};
use super::level::prefetch;
use super::numbering::{CLASSES, Classes};
use super::{BLOCK, Grid};

/// Whether vectors have only 16 bytes. A block then takes four passes, and at some of those levels
/// a table look-up is slow.
#[inline(always)]
fn is_narrow<S: Simd>() -> bool {
    S::u8s::LEN == 16
}

/// A set of numbers under 16 × `PAIRS` for each lane, with the look-up tables that mark a number in
/// it.
pub(super) struct Marker<S: Simd, const PAIRS: usize> {
    marks: [[S::u8s; 2]; PAIRS],
    picks: [S::u8s; PAIRS],
    bits: [S::u8s; 2],
    nibble: S::u8s,
}

/// Finds the merits on a large set, by marking the replies of each class and counting the marks.
pub(super) struct Marks<'a> {
    cells: &'a [[u8; BLOCK]],
    win: u8,
    /// The first block of each row.
    classes: Classes<'a>,
    /// Narrow vectors first copy a block's numbers to `numbers`, class by class, so that the four
    /// passes read one stretch of memory and not a page for each row. This is the block that was
    /// copied last.
    gathered: Option<usize>,
    numbers: Vec<[u8; BLOCK]>,
    /// The highest of those numbers, for each class and lane.
    highest: [[u8; BLOCK]; CLASSES],
}

impl<S: Simd, const PAIRS: usize> Marker<S, PAIRS> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let zero = S::u8s::splat(simd, 0);
        // The constants are hidden from the compiler, which would otherwise load them anew for
        // every row.
        let (bits, only, nibble) = black_box((&BITS, &ONLY, 0xf));
        let mut picks = [zero; PAIRS];
        for (pair, (pick, only)) in picks.iter_mut().zip(only).enumerate() {
            *pick = if is_narrow::<S>() {
                S::u8s::splat(simd, 16 * pair as u8)
            } else {
                table(simd, only)
            };
        }
        let bits = [table(simd, &bits[0]), table(simd, &bits[1])];
        Self { marks: [[zero; 2]; PAIRS], picks, bits, nibble: S::u8s::splat(simd, nibble) }
    }

    /// Marks each lane's number. Returns 0 in the lanes where it had no mark yet.
    #[inline(always)]
    pub(super) fn mark(&mut self, simd: S, numbers: S::u8s) -> S::u8s {
        let low = numbers & self.nibble;
        let high = if is_narrow::<S>() {
            numbers ^ low
        } else {
            (numbers.bitcast::<S::u16s>() >> 4).bitcast::<S::u8s>() & self.nibble
        };
        let bits = [
            self.bits[0].swizzle_dyn_within_blocks(low),
            self.bits[1].swizzle_dyn_within_blocks(low),
        ];
        let mut before = [S::u8s::splat(simd, 0); 2];
        for (pair, &pick) in self.marks.iter_mut().zip(&self.picks) {
            let picked = if is_narrow::<S>() {
                all_ones_where(simd, high.simd_eq(pick))
            } else {
                pick.swizzle_dyn_within_blocks(high)
            };
            let own = [picked & bits[0], picked & bits[1]];
            before = [before[0] | pair[0] & own[0], before[1] | pair[1] & own[1]];
            *pair = [pair[0] | own[0], pair[1] | own[1]];
        }
        before[0] | before[1]
    }

    /// Counts the marks, from `first` up. Also returns the count after the last.
    #[inline(always)]
    pub(super) fn ranks(self, simd: S, first: S::u8s) -> (Ranks<S, PAIRS>, S::u8s) {
        let mut before = [first; PAIRS];
        let mut count = first;
        for (before, pair) in before.iter_mut().zip(&self.marks) {
            *before = count;
            count += pair[0].count_ones() + pair[1].count_ones();
        }
        let below = [table(simd, &BELOW[0]), table(simd, &BELOW[1])];
        (Ranks { marks: self.marks, before, below }, count)
    }
}

/// A set of numbers for each lane, and how many of them come before each pair of vectors.
pub(super) struct Ranks<S: Simd, const PAIRS: usize> {
    marks: [[S::u8s; 2]; PAIRS],
    before: [S::u8s; PAIRS],
    below: [S::u8s; 2],
}

impl<S: Simd, const PAIRS: usize> Ranks<S, PAIRS> {
    /// How many of its marks lie below each lane's number.
    #[inline(always)]
    pub(super) fn of(&self, numbers: S::u8s) -> S::u8s {
        let (mut marks, mut before) = (self.marks[0], self.before[0]);
        for pair in 1..PAIRS {
            let is_reached = numbers.simd_ge(16 * pair as u8);
            marks[0] = is_reached.select(self.marks[pair][0], marks[0]);
            marks[1] = is_reached.select(self.marks[pair][1], marks[1]);
            before = is_reached.select(self.before[pair], before);
        }
        let low = numbers & 0xf;
        before
            + (marks[0] & self.below[0].swizzle_dyn_within_blocks(low)).count_ones()
            + (marks[1] & self.below[1].swizzle_dyn_within_blocks(low)).count_ones()
    }
}

impl<'a> Marks<'a> {
    pub(super) fn new(grid: &'a Grid, rows: &[u32]) -> Self {
        let shape = grid.shape();
        let classes = grid.classes(rows, |_, row| row * shape.stride() as u32);
        Self {
            cells: grid.blocks(),
            highest: [[0; BLOCK]; CLASSES],
            win: shape.win as u8,
            classes,
            gathered: None,
            numbers: Vec::new(),
        }
    }

    #[inline(always)]
    fn gather<S: Simd>(&mut self, simd: S, cursor: Cursor) {
        let (cells, ahead) = (&self.cells[cursor.block..], cursor.next.wrapping_sub(cursor.block));
        let numbering = self.classes.numbering(cursor.block);
        self.numbers.resize(self.classes.count_before(CLASSES), [0; BLOCK]);
        for (class, firsts) in numbering.firsts.iter().enumerate() {
            let firsts = u8x64::from_slice(simd, firsts);
            let lines = &mut self.numbers[self.classes.count_before(class)..];
            let mut highest = u8x64::splat(simd, 0);
            for (line, &start) in lines.iter_mut().zip(self.classes.members(class)) {
                let start = start as usize;
                prefetch(simd.level(), cells.as_ptr().wrapping_add(start).wrapping_add(ahead));
                let numbers = u8x64::from_slice(simd, &cells[start]) - firsts;
                numbers.store_slice(line);
                highest = highest.max(numbers);
            }
            highest.store_slice(&mut self.highest[class]);
        }
        self.gathered = Some(cursor.block);
    }

    /// What a class adds to the merits, if no lane has more than 16 × `PAIRS` numbers for it. A win
    /// adds `for_win`.
    #[inline(always)]
    fn count<S: Simd, const PAIRS: usize>(
        &self,
        simd: S,
        class: usize,
        firsts: S::u8s,
        cursor: Cursor,
        for_win: u8,
    ) -> S::u8s {
        let zero = S::u8s::splat(simd, 0);
        let mut marker = Marker::<S, PAIRS>::new(simd);
        let mut highest = zero;
        let members = self.classes.members(class);
        if is_narrow::<S>() {
            for line in &self.numbers[self.classes.count_before(class)..][..members.len()] {
                marker.mark(simd, S::u8s::from_slice(simd, &line[cursor.first..][..S::u8s::LEN]));
            }
            highest = S::u8s::from_slice(simd, &self.highest[class][cursor.first..][..S::u8s::LEN]);
        } else {
            let (cells, ahead) =
                (&self.cells[cursor.block..], cursor.next.wrapping_sub(cursor.block));
            for &start in members {
                let start = start as usize;
                prefetch(simd.level(), cells.as_ptr().wrapping_add(start).wrapping_add(ahead));
                let replies =
                    S::u8s::from_slice(simd, &cells[start][cursor.first..][..S::u8s::LEN]);
                marker.mark(simd, replies - firsts);
                highest = highest.max(replies - firsts);
            }
        }
        // If the bit sets reach as far as the win's number, the marks count it once already.
        let win = S::u8s::splat(simd, self.win) - firsts;
        let for_win = S::u8s::splat(simd, for_win);
        let unmarked = win.simd_le((16 * PAIRS - 1) as u8).select(for_win - 1, for_win);
        let mut merits = highest.simd_eq(win).select(unmarked, zero);
        for pair in &marker.marks {
            merits += pair[0].count_ones() + pair[1].count_ones();
        }
        merits
    }
}

impl<S: Simd> Counter<S, u8> for Marks<'_> {
    #[inline(always)]
    fn merits(&mut self, simd: S, cursor: Cursor, win: u8) -> <u8 as SimdIntElement>::Native<S> {
        self.classes.enter(simd, cursor.block);
        if is_narrow::<S>() && self.gathered != Some(cursor.block) {
            self.gather(simd, cursor);
        }
        let numbering = self.classes.numbering(cursor.block);
        let for_win = 1 + u8::from(win == self.win);
        let mut merits = S::u8s::splat(simd, 0);
        for class in (0..CLASSES).filter(|&class| !self.classes.members(class).is_empty()) {
            let firsts = &numbering.firsts[class][cursor.first..][..S::u8s::LEN];
            let firsts = S::u8s::from_slice(simd, firsts);
            merits += match numbering.spans[class].div_ceil(16) {
                ..=1 => self.count::<S, 1>(simd, class, firsts, cursor, for_win),
                2 => self.count::<S, 2>(simd, class, firsts, cursor, for_win),
                3 => self.count::<S, 3>(simd, class, firsts, cursor, for_win),
                4 => self.count::<S, 4>(simd, class, firsts, cursor, for_win),
                5 => self.count::<S, 5>(simd, class, firsts, cursor, for_win),
                6 => self.count::<S, 6>(simd, class, firsts, cursor, for_win),
                7 => self.count::<S, 7>(simd, class, firsts, cursor, for_win),
                8..=10 => self.count::<S, 10>(simd, class, firsts, cursor, for_win),
                _ => self.count::<S, 16>(simd, class, firsts, cursor, for_win),
            };
        }
        merits
    }
}

/// Turns a mask into bytes. A `select` would do the same, but takes three more instructions in
/// WebAssembly.
#[inline(always)]
fn all_ones_where<S: Simd>(simd: S, mask: S::mask8s) -> S::u8s {
    S::u8s::from_slice(simd, bytemuck::cast_slice(mask.to_vector().as_slice()))
}

/// The low and the high byte of `1 << i`.
pub(super) const BITS: [[u8; 16]; 2] = [
    [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128],
];

/// The low and the high byte of `(1 << i) - 1`.
const BELOW: [[u8; 16]; 2] = [
    [0, 1, 3, 7, 15, 31, 63, 127, 255, 255, 255, 255, 255, 255, 255, 255],
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 3, 7, 15, 31, 63, 127],
];

/// Table `i` is all ones at `i`, and zero elsewhere.
const ONLY: [[u8; 16]; 16] = {
    let mut tables = [[0; 16]; 16];
    let mut i = 0;
    while i < 16 {
        tables[i][i] = u8::MAX;
        i += 1;
    }
    tables
};

#[inline(always)]
pub(super) fn table<S: Simd>(simd: S, entries: &[u8; 16]) -> S::u8s {
    S::u8s::block_splat(u8x16::from_slice(simd, entries))
}
