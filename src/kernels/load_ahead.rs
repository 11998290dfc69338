//! Loading a grid's cells ahead of a scan, in WebAssembly.
//!
//! It has neither a prefetch nor huge pages, so each row of a scan would wait for memory in turn. A
//! loop that only reads has many loads under way at once, and those of one row share a page.

use std::hint::black_box;

use super::{BLOCK, Grid};

/// The most blocks that are loaded ahead at once, and the most cache lines. In Chromium a proof
/// takes half as long again with one block, or with four times the lines.
const MOST_BLOCKS: usize = 16;
const MOST_LINES: usize = 4096;

/// Reads a byte of the first few `blocks`, which are not none, in each row. Returns the last that
/// it has read.
#[inline(never)]
pub(super) fn load_ahead(grid: &Grid, rows: &[u32], blocks: impl Iterator<Item = usize>) -> usize {
    let block_bytes = BLOCK * grid.shape().cell_bytes();
    let mut offsets = [0; MOST_BLOCKS];
    let mut count = 0;
    for (offset, block) in offsets.iter_mut().zip(blocks).take((MOST_LINES / rows.len()).max(2)) {
        *offset = block * block_bytes;
        count += 1;
    }
    let (bytes, row_bytes) = (grid.bytes(), grid.shape().stride() * block_bytes);
    let mut seen = 0;
    for &row in rows {
        let row = &bytes[row as usize * row_bytes..];
        seen = offsets[..count].iter().fold(seen, |seen, &offset| seen | row[offset]);
    }
    black_box(seen);
    offsets[count - 1] / block_bytes
}
