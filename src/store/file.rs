//! The matrix on disk: a header, then the cells as they lie in memory.
//!
//! ```text
//!  0   8 bytes   "jottle\0m"
//!  8   u64       format version
//! 16   u128      fingerprint of the game and both lists
//! 32   u64       answers
//! 40   u64       guesses
//! 48   u128      checksum of the cells
//! 64             the cells
//! ```
//!
//! Numbers are in the machine's byte order, so another machine's file reads as another version.

use memmap2::Mmap;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_128;

use super::Cache;
use crate::Result;
use crate::kernels::{Grid, Shape};

const MAGIC: &[u8; 8] = b"jottle\0m";
const VERSION: u64 = 1;
const KIND: &str = "matrix";

fn header(fingerprint: u128, shape: Shape, cells: &[u8]) -> Vec<u8> {
    let chunks: Vec<u128> = cells.par_chunks(1 << 20).map(xxh3_128).collect();
    let checksum = xxh3_128(bytemuck::cast_slice(&chunks));
    let fields: [&[u8]; 6] = [
        MAGIC,
        &VERSION.to_ne_bytes(),
        &fingerprint.to_ne_bytes(),
        &(shape.rows as u64).to_ne_bytes(),
        &(shape.lanes as u64).to_ne_bytes(),
        &checksum.to_ne_bytes(),
    ];
    fields.concat()
}

/// Maps the stored matrix, unless it is missing, stale or damaged.
pub(super) fn open(cache: &Cache, fingerprint: u128, shape: Shape) -> Option<Grid> {
    const HEADER: usize = 64;
    let file = cache.open(KIND, fingerprint)?;
    if file.metadata().ok()?.len() != HEADER as u64 + shape.bytes() {
        return None;
    }
    // SAFETY: a mapping is sound while nobody changes the file. The cache never does: it writes
    // a new file and renames it over the old one, which lives on for those who have it mapped.
    #[expect(unsafe_code)]
    let map = unsafe { Mmap::map(&file) }.ok()?;
    let (stored, cells) = map.split_at_checked(HEADER)?;
    (stored == header(fingerprint, shape, cells)).then(|| Grid::mapped(shape, map, HEADER))
}

pub(super) fn save(cache: &Cache, fingerprint: u128, grid: &Grid) -> Result<()> {
    cache.store(
        KIND,
        fingerprint,
        &[&header(fingerprint, grid.shape(), grid.bytes()), grid.bytes()],
    )
}
