//! Finding the sets that an earlier set contains.

use fearless_simd::{dispatch, prelude::*, u64x8};

use super::SimdLevel;

/// The kept sets that one vector has a bit for.
const GROUP: usize = 512;

/// Goes through `sets` of items below `items`, and returns the indices of those that it keeps:
/// each that is `needed`, or that no set kept so far contains.
///
/// Each item has a bit for each kept set that holds it, so a set is contained in a kept one
/// exactly if the bits of all its items have one in common.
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
