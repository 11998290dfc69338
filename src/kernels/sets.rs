//! Three small loops over bit sets: the guesses that leave a set whole, the large parts of a guess,
//! and the sets that no earlier set contains.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u64x8};

use super::grid::{Cell, with_cell};
use super::{BLOCK, Grid, SimdLevel};

/// Keeps the guesses of `lanes` that get one and the same reply from all the `rows`, and so leave
/// that set whole. The bits of the other guesses are cleared.
pub(crate) fn keep_agreeing(level: SimdLevel, grid: &Grid, rows: &[u32], lanes: &mut [u64]) {
    if let Some(strips) = grid.strips_to_score(rows) {
        for blocks in strips.wanted(lanes) {
            keep_agreeing(level, &strips.score(&blocks), &strips.rows, &mut lanes[blocks]);
        }
        return;
    }
    with_cell!(grid.shape(), C => dispatch!(level.level, simd => keep::<_, C>(simd, grid, rows, lanes)));
}

#[inline(always)]
fn keep<S: Simd, C: Cell>(simd: S, grid: &Grid, rows: &[u32], lanes: &mut [u64]) {
    let (cells, stride) = (grid.blocks::<C>(), grid.shape().stride());
    let width = C::Native::<S>::LEN;
    let first = &cells[rows[0] as usize * stride..];
    for &row in &rows[1..] {
        let other = &cells[row as usize * stride..];
        for ((bits, first), other) in lanes.iter_mut().zip(first).zip(other) {
            if *bits == 0 {
                continue;
            }
            let mut same = 0;
            for lane in (0..BLOCK).step_by(width) {
                let a = C::Native::<S>::from_slice(simd, &first[lane..][..width]);
                let b = C::Native::<S>::from_slice(simd, &other[lane..][..width]);
                same |= a.simd_eq(b).to_bitmask() << lane;
            }
            *bits &= same;
        }
    }
}

/// Finds the large parts into which some yes-or-no questions divide a set. Its buffers are reused
/// from guess to guess.
///
/// It works on a stack of sets. A question divides the top set in two, and the larger half goes on
/// top, so that the first part to be found is usually the largest.
pub(crate) struct LargeParts {
    level: SimdLevel,
    members: usize,
    /// The least size of a part that is wanted. It must not be 0.
    least: u32,
    sets: Vec<u64>,
    /// The size of each set below the top, and how many of the questions it has been asked.
    waiting: Vec<(u32, usize)>,
}

impl LargeParts {
    pub(crate) fn new(level: SimdLevel, members: usize, least: u32) -> Self {
        Self { level, members, least, sets: Vec::new(), waiting: Vec::new() }
    }

    /// Visits each large part with its size and its first member, for as long as `visit` returns
    /// true. Each of `questions` is the bit set of the members that say yes to it.
    pub(crate) fn run(&mut self, questions: &[&[u64]], visit: &mut dyn FnMut(u32, usize) -> bool) {
        // The dispatch lets the compiler count bits with the instructions that the level has.
        dispatch!(self.level.level, _simd => self.divide(questions, visit));
    }

    #[inline(always)]
    fn divide(&mut self, questions: &[&[u64]], visit: &mut dyn FnMut(u32, usize) -> bool) {
        let width = self.members.div_ceil(64);
        self.sets.resize(width * (questions.len() + 2), 0);
        self.sets[..width].fill(u64::MAX);
        self.sets[width - 1] >>= 64 * width - self.members;
        self.waiting.clear();
        self.waiting.push((self.members as u32, 0));
        while let Some((mut size, mut asked)) = self.waiting.pop() {
            while let Some(&question) = questions.get(asked).filter(|_| size >= self.least) {
                asked += 1;
                let (top, above) = self.sets[self.waiting.len() * width..].split_at_mut(width);
                let yeses: u32 =
                    top.iter().zip(question).map(|(own, yes)| (own & yes).count_ones()).sum();
                let to_larger = if 2 * yeses > size { 0 } else { u64::MAX };
                let smaller = yeses.min(size - yeses);
                size -= smaller;
                if smaller < self.least {
                    top.iter_mut().zip(question).for_each(|(own, yes)| *own &= yes ^ to_larger);
                    continue;
                }
                for ((own, larger), yes) in top.iter_mut().zip(above).zip(question) {
                    *larger = *own & (yes ^ to_larger);
                    *own ^= *larger;
                }
                self.waiting.push((smaller, asked));
            }
            let top = &self.sets[self.waiting.len() * width..][..width];
            if size >= self.least && !visit(size, crate::bits::all_ones(top).next().unwrap_or(0)) {
                return;
            }
        }
    }
}

/// The number of kept sets that one vector has a bit for.
const GROUP: usize = 512;

/// Drops the sets that an earlier set contains, and returns the indices of those that are kept. Each
/// of `sets` comes with whether to keep it in any case. Its members count by their `classes`, and
/// every set is taken to have class 0.
///
/// Each class has a bit for each kept set that holds it. So a set is contained in a kept one exactly
/// if the bits of all its classes have one in common.
pub(crate) fn uncovered<'a>(
    level: SimdLevel,
    classes: &[u16],
    sets: impl Iterator<Item = (&'a [u16], bool)>,
) -> Vec<usize> {
    let count = usize::from(classes.iter().copied().fold(0, u16::max)) + 1;
    let mut holders: Vec<Holders> = Vec::new();
    let mut kept = Vec::new();
    dispatch!(level.level, simd => {
        for (index, (set, is_needed)) in sets.enumerate() {
            let own = set.iter().map(|&member| usize::from(classes[usize::from(member)]));
            let mut is_covered = false;
            for group in holders.chunks_exact(count) {
                let mut common = u64x8::splat(simd, u64::MAX);
                for class in own.clone() {
                    common &= u64x8::from_slice(simd, &group[class].0);
                }
                if common.simd_eq(0).any_false() {
                    is_covered = true;
                    break;
                }
            }
            if is_needed || !is_covered {
                let (group, bit) = (kept.len() / GROUP, kept.len() % GROUP);
                holders.resize((group + 1) * count, Holders::default());
                for class in own.chain([0]) {
                    crate::bits::set(&mut holders[group * count + class].0, bit);
                }
                kept.push(index);
            }
        }
    });
    kept
}

/// A bit for each set of a group that holds one class.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Holders([u64; GROUP / 64]);
