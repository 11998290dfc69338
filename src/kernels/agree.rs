//! Finding the guesses that leave a set whole.

use fearless_simd::{dispatch, prelude::*};

use super::grid::{Cell, with_cell};
use super::{BLOCK, Grid, SimdLevel};

/// Clears the bit of each lane whose guess does not get one and the same reply from all `rows`.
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
