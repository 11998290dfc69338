//! Sorting networks. A comparator is a vector minimum and maximum, so a network over an array
//! of vectors sorts every lane at once, with no branch. These are Batcher's odd-even networks.

use fearless_simd::prelude::*;

/// The vectors in a run. Two runs fill the registers of AVX2.
pub(super) const RUN: usize = 8;

/// Applies comparators to an array. Those that reach past its end are dropped, which is right
/// for a network whose missing inputs would have been the largest.
macro_rules! compare {
    ($v:ident, $($a:literal $b:literal),*) => {$(
        if $b < $v.len() {
            ($v[$a], $v[$b]) = ($v[$a].min($v[$b]), $v[$a].max($v[$b]));
        }
    )*};
}

/// Sorts up to two runs.
#[inline(always)]
pub(super) fn sort<S: Simd, V: SimdInt<S>>(v: &mut [V]) {
    let (low, high) = v.split_at_mut(v.len().min(RUN));
    sort_run(low);
    sort_run(high);
    if v.len() > RUN {
        merge_runs(v);
    }
}

#[inline(always)]
fn sort_run<S: Simd, V: SimdInt<S>>(v: &mut [V]) {
    compare!(v, 0 1, 2 3, 4 5, 6 7, 0 2, 1 3, 4 6, 5 7, 1 2, 5 6);
    if v.len() > 4 {
        compare!(v, 0 4, 1 5, 2 6, 3 7, 2 4, 3 5, 1 2, 3 4, 5 6);
    }
}

/// Sorts two runs, each of which is sorted.
#[inline(always)]
pub(super) fn merge_runs<S: Simd, V: SimdInt<S>>(v: &mut [V]) {
    compare!(v, 0 8, 1 9, 2 10, 3 11, 4 12, 5 13, 6 14, 7 15, 4 8, 5 9, 6 10, 7 11);
    compare!(v, 2 4, 3 5, 6 8, 7 9, 10 12, 11 13, 1 2, 3 4, 5 6, 7 8, 9 10, 11 12, 13 14);
}

/// The merges that finish sorting `runs` sorted runs once each even run has been merged with
/// the next. A network sorts runs as it sorts values, if each comparator merges two runs and
/// gives the first the lower half (Knuth, *Sorting and Searching*, exercise 5.3.4-38).
pub(super) fn merges(runs: usize) -> Vec<(usize, usize)> {
    let mut merges = Vec::new();
    let mut sorted = 2;
    while sorted < runs {
        let mut gap = sorted;
        while gap > 0 {
            let starts = (gap % sorted..runs).step_by(2 * gap);
            let pairs = starts.flat_map(|start| start..start + gap).map(|low| (low, low + gap));
            let together = |low: usize, high: usize| low / (2 * sorted) == high / (2 * sorted);
            merges.extend(pairs.filter(|&(low, high)| high < runs && together(low, high)));
            gap /= 2;
        }
        sorted *= 2;
    }
    merges
}
