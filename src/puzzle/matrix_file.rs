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
use crate::kernels::{Grid, Shape, Stop};
use crate::{Error, Result};

const MAGIC: &[u8; 8] = b"jottle\0m";
const VERSION: u64 = 1;

/// A smaller matrix is built faster than a file is opened, so it leaves none.
const SMALLEST_FILE: u64 = 1 << 20;

/// The matrix with this `fingerprint`: mapped from the cache if a sound copy is there, and
/// otherwise made by `fill` and stored. A cache that cannot be written costs only a warning.
/// There is none if it is told to `stop`.
pub(crate) fn load_or_build(
    cache: Option<&Cache>,
    fingerprint: impl FnOnce() -> u128,
    shape: Shape,
    stop: Stop,
    fill: impl FnOnce(&mut Grid),
    warn: impl FnOnce(Error),
) -> Option<Grid> {
    let cache = cache.filter(|cache| (SMALLEST_FILE..=cache.limit()).contains(&shape.bytes()));
    let entry = cache.map(|cache| (cache, fingerprint()));
    if let Some(grid) = entry.and_then(|(cache, key)| open(cache, key, shape, stop)) {
        return Some(grid);
    }
    if stop() {
        return None;
    }
    let mut grid = Grid::zeroed(shape);
    fill(&mut grid);
    if let Some(Err(error)) = entry.map(|(cache, key)| save(cache, key, &grid, stop)) {
        warn(error);
    }
    (!stop()).then_some(grid)
}

fn header(fingerprint: u128, shape: Shape, cells: &[u8], stop: Stop) -> Option<Vec<u8>> {
    let hash = |chunk| (!stop()).then(|| xxh3_128(chunk));
    let chunks: Vec<u128> = cells.par_chunks(1 << 20).map(hash).collect::<Option<_>>()?;
    let checksum = xxh3_128(bytemuck::cast_slice(&chunks));
    let fields: [&[u8]; 6] = [
        MAGIC,
        &VERSION.to_ne_bytes(),
        &fingerprint.to_ne_bytes(),
        &(shape.rows as u64).to_ne_bytes(),
        &(shape.lanes as u64).to_ne_bytes(),
        &checksum.to_ne_bytes(),
    ];
    Some(fields.concat())
}

/// Maps the stored matrix, unless it is missing, stale or damaged.
fn open(cache: &Cache, fingerprint: u128, shape: Shape, stop: Stop) -> Option<Grid> {
    const HEADER: usize = 64;
    let file = cache.open(Cache::MATRIX, fingerprint)?;
    if file.metadata().ok()?.len() != HEADER as u64 + shape.bytes() {
        return None;
    }
    // SAFETY: a mapping is sound while nobody changes the file. The cache never does: it writes
    // a new file and renames it over the old one, which lives on for those who have it mapped.
    #[expect(unsafe_code)]
    let map = unsafe { Mmap::map(&file) }.ok()?;
    let (stored, cells) = map.split_at_checked(HEADER)?;
    (stored == header(fingerprint, shape, cells, stop)?).then(|| Grid::mapped(shape, map, HEADER))
}

fn save(cache: &Cache, fingerprint: u128, grid: &Grid, stop: Stop) -> Result<()> {
    // A grid whose filling was stopped gets no header, and so is never stored.
    match header(fingerprint, grid.shape(), grid.bytes(), stop) {
        Some(header) => cache.store(Cache::MATRIX, fingerprint, &[&header, grid.bytes()]),
        None => Ok(()),
    }
}
