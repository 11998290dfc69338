//! Three small loops over bit sets: the guesses that leave a set whole, the large parts of a guess,
//! and the sets that no earlier set contains.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u64x8};

use super::grid::{Cell, with_cell};
use super::{BLOCK, Grid, SimdLevel};

/// Keeps the guesses of `lanes` that get one and the same reply from all the `rows`, and so leave
/// that set whole. The bits of the other guesses are cleared.
pub(crate) fn keep_agreeing(level: SimdLevel, grid: &Grid, rows: &[u32], lanes: &mut [u64]) {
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

/// The members of a set that answer every question alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LargePart {
    pub size: u32,
    /// The lowest of its members.
    pub first: u32,
    pub weight: u32,
}

/// Divides `set` by some yes-or-no questions, and returns the parts that have at least `least`
/// members. `least` must not be 0.
///
/// Each of `questions` is the bit set of those who say yes to it. The work is quickest if the
/// questions that divide most evenly come first. Without `weights`, each member weighs 1.
pub(crate) fn large_parts(
    level: SimdLevel,
    set: &[u64],
    questions: &[&[u64]],
    least: u32,
    weights: Option<&[u32]>,
) -> Vec<LargePart> {
    // The dispatch lets the compiler count bits with the instructions that the level has.
    dispatch!(level.level, _simd => divide(set, questions, least, weights))
}

/// Works on a stack of sets. A question divides the top set: those who say no stay in its place,
/// and those who say yes go above them. So the stack is never higher than there are questions.
#[inline(always)]
fn divide(
    set: &[u64],
    questions: &[&[u64]],
    least: u32,
    weights: Option<&[u32]>,
) -> Vec<LargePart> {
    let width = set.len();
    let mut sets = vec![0; width * (questions.len() + 1)];
    sets[..width].copy_from_slice(set);
    let mut sizes_and_asked = vec![(set.iter().map(|bits| bits.count_ones()).sum::<u32>(), 0)];
    let mut parts = Vec::with_capacity(64);

    while let Some((size, asked)) = sizes_and_asked.pop() {
        if size < least {
            continue;
        }
        let (top, above) = sets[sizes_and_asked.len() * width..].split_at_mut(width);
        let Some(question) = questions.get(asked) else {
            let first = crate::bits::all_ones(top).next().expect("a large part has members");
            let weigh = |weights: &[u32]| crate::bits::all_ones(top).map(|at| weights[at]).sum();
            parts.push(LargePart {
                size,
                first: first as u32,
                weight: weights.map_or(size, weigh),
            });
            continue;
        };
        let mut yes_count = 0;
        for ((no, yes), says_yes) in top.iter_mut().zip(above).zip(*question) {
            *yes = *no & says_yes;
            *no &= !says_yes;
            yes_count += u64::from(yes.count_ones());
        }
        sizes_and_asked.push((size - yes_count as u32, asked + 1));
        sizes_and_asked.push((yes_count as u32, asked + 1));
    }
    parts
}

/// The number of kept sets that one vector has a bit for.
const GROUP: usize = 512;

/// Drops the sets that an earlier set contains, and returns the indices of those that are kept. A
/// set that is `needed` is kept in any case. The members of the `sets` are numbers below `items`.
///
/// Each item has a bit for each kept set that holds it. So a set is contained in a kept one exactly
/// if the bits of all its items have one in common.
pub(crate) fn uncovered(
    level: SimdLevel,
    items: usize,
    sets: std::slice::ChunksExact<u16>,
    needed: impl Fn(usize) -> bool,
) -> Vec<usize> {
    let mut holders: Vec<[u64; GROUP / 64]> = Vec::new();
    let mut kept = Vec::new();
    dispatch!(level.level, simd => {
        for (index, set) in sets.enumerate() {
            if !needed(index) && is_covered(simd, &holders, items, set) {
                continue;
            }
            let (group, bit) = (kept.len() / GROUP, kept.len() % GROUP);
            holders.resize((group + 1) * items, [0; GROUP / 64]);
            for &item in set {
                holders[group * items + usize::from(item)][bit / 64] |= 1 << (bit % 64);
            }
            kept.push(index);
        }
    });
    kept
}

#[inline(always)]
fn is_covered<S: Simd>(simd: S, holders: &[[u64; GROUP / 64]], items: usize, set: &[u16]) -> bool {
    for group in holders.chunks_exact(items) {
        let mut common = u64x8::splat(simd, u64::MAX);
        for &item in set {
            common &= u64x8::from_slice(simd, &group[usize::from(item)]);
        }
        if common.simd_eq(0).any_false() {
            return true;
        }
    }
    false
}
