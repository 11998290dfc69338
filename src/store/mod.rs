//! The guess × answer feedback matrix, its file, and the folder that keeps such files.

mod cache;
mod file;
mod output;
mod text;

pub use cache::{Cache, CacheFile};
pub use output::OutputFile;
pub(crate) use text::Text;
pub use text::decode;

use crate::Error;
use crate::kernels::{Grid, Shape};

/// A smaller matrix is built faster than a file is opened, so it leaves none.
const SMALLEST_FILE: u64 = 1 << 20;

/// The matrix with this `fingerprint`: mapped from the cache if a sound copy is there, and
/// otherwise made by `fill` and stored. A cache that cannot be written costs only a warning.
pub(crate) fn load_or_build(
    cache: Option<&Cache>,
    fingerprint: impl FnOnce() -> u128,
    shape: Shape,
    fill: impl FnOnce(&mut Grid),
    warn: impl FnOnce(Error),
) -> Grid {
    let cache = cache.filter(|cache| (SMALLEST_FILE..=cache.limit()).contains(&shape.bytes()));
    let entry = cache.map(|cache| (cache, fingerprint()));
    if let Some(grid) = entry.and_then(|(cache, key)| file::open(cache, key, shape)) {
        return grid;
    }
    let mut grid = Grid::zeroed(shape);
    fill(&mut grid);
    if let Some(Err(error)) = entry.map(|(cache, key)| file::save(cache, key, &grid)) {
        warn(error);
    }
    grid
}
