//! The matrix on disk: a header, the cells as they lie in memory, and the sizes of the parts that
//! each guess makes of all the answers.
//!
//! ```text
//!   0   8 bytes   "jottle\0m"
//!   8   u64       format version
//!  16   u128      fingerprint of the game and both lists
//!  32   u64       answers
//!  40   u64       guesses
//!  48   u128      checksum of the cells
//!  64   u128      checksum of the sizes, and then zeros
//! 128             the cells
//!       u32s      for each guess, the number of its parts and then their sizes
//! ```
//!
//! Numbers are in the machine's byte order, so another machine's file reads as another version.
//!
//! To map and check the cells takes as long as to score them again, but to count their parts takes
//! several times as long. That is why the sizes are kept. They have a checksum of their own, so a
//! ranking of first guesses never touches the cells.

use memmap2::Mmap;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_128;

use super::Cache;
use crate::Result;
use crate::kernels::{Grid, Shape, Stop};

const MAGIC: &[u8; 8] = b"jottle\0m";
const VERSION: u64 = 2;

const CELLS_CHECKSUM_AT: usize = 48;
const SIZES_CHECKSUM_AT: usize = 64;
const HEADER: usize = 128;

/// A smaller matrix is built faster than a file is opened, so it leaves none.
const SMALLEST_FILE: u64 = 1 << 20;

/// The place of one matrix in the cache.
pub(super) struct MatrixFile<'a> {
    cache: &'a Cache,
    fingerprint: u128,
    shape: Shape,
}

/// The sizes of the parts that each guess makes of all the answers, laid out as in the file.
pub(super) enum StartSizes {
    Counted(Vec<u32>),
    Mapped { map: Mmap, start: usize },
}

impl<'a> MatrixFile<'a> {
    /// There is none for a matrix that is too small or too large to keep.
    pub fn new(cache: &'a Cache, shape: Shape, fingerprint: impl FnOnce() -> u128) -> Option<Self> {
        let is_kept = (SMALLEST_FILE..=cache.limit()).contains(&shape.bytes());
        is_kept.then(|| Self { cache, fingerprint: fingerprint(), shape })
    }

    /// Maps the cells, unless they are missing, stale or damaged.
    pub fn cells(&self, stop: Stop) -> Option<Grid> {
        let map = self.map()?;
        let sum = checksum(&map[HEADER..self.sizes_start()], stop)?;
        map[CELLS_CHECKSUM_AT..].starts_with(&sum).then(|| Grid::mapped(self.shape, map, HEADER))
    }

    /// Maps the sizes, unless they are missing, stale or damaged.
    pub fn sizes(&self, stop: Stop) -> Option<StartSizes> {
        let (map, start) = (self.map()?, self.sizes_start());
        let sum = checksum(&map[start..], stop)?;
        map[SIZES_CHECKSUM_AT..].starts_with(&sum).then_some(StartSizes::Mapped { map, start })
    }

    /// Stores a matrix, unless it is told to `stop`. One whose filling was stopped is therefore never
    /// stored.
    pub fn save(&self, cells: &Grid, sizes: &StartSizes, stop: Stop) -> Result<()> {
        let (cells, sizes) = (cells.bytes(), bytemuck::cast_slice(sizes.numbers()));
        let Some(sums) = checksum(cells, stop).zip(checksum(sizes, stop)) else { return Ok(()) };
        let mut header = [&self.identity()[..], &sums.0, &sums.1].concat();
        header.resize(HEADER, 0);
        self.cache.store(Cache::MATRIX, self.fingerprint, &[&header, cells, sizes])
    }

    /// The start of the header, which says what matrix this is.
    fn identity(&self) -> Vec<u8> {
        let fields: [&[u8]; 5] = [
            MAGIC,
            &VERSION.to_ne_bytes(),
            &self.fingerprint.to_ne_bytes(),
            &(self.shape.rows as u64).to_ne_bytes(),
            &(self.shape.lanes as u64).to_ne_bytes(),
        ];
        fields.concat()
    }

    fn sizes_start(&self) -> usize {
        HEADER + self.shape.bytes() as usize
    }

    /// Maps the file, if it is this matrix's and long enough.
    fn map(&self) -> Option<Mmap> {
        let file = self.cache.open(Cache::MATRIX, self.fingerprint)?;
        // SAFETY: a mapping is sound while nobody changes the file. The cache never does: it writes
        // a new file and renames it over the old one, which lives on for those who have it mapped.
        #[expect(unsafe_code)]
        let map = unsafe { Mmap::map(&file) }.ok()?;
        (map.len() > self.sizes_start() && map.starts_with(&self.identity())).then_some(map)
    }
}

fn checksum(bytes: &[u8], stop: Stop) -> Option<[u8; 16]> {
    let hash = |chunk| (!stop()).then(|| xxh3_128(chunk));
    let chunks: Vec<u128> = bytes.par_chunks(1 << 20).map(hash).collect::<Option<_>>()?;
    Some(xxh3_128(bytemuck::cast_slice(&chunks)).to_ne_bytes())
}

impl StartSizes {
    /// `of_guesses` has the sizes for each guess in turn.
    pub fn new(of_guesses: Vec<Vec<u32>>) -> Self {
        let mut numbers = Vec::new();
        for sizes in of_guesses {
            numbers.push(sizes.len() as u32);
            numbers.extend(sizes);
        }
        Self::Counted(numbers)
    }

    fn numbers(&self) -> &[u32] {
        match self {
            Self::Counted(numbers) => numbers,
            Self::Mapped { map, start } => bytemuck::cast_slice(&map[*start..]),
        }
    }

    /// The sizes for each guess in turn.
    pub fn each(&self) -> impl Iterator<Item = &[u32]> {
        let mut rest = self.numbers();
        std::iter::from_fn(move || {
            let count = *rest.split_off_first()?;
            rest.split_off(..count as usize)
        })
    }
}
