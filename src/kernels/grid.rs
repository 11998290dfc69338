//! A rectangle of reply numbers, as the kernels read and write it.

use bytemuck::Pod;
use fearless_simd::SimdIntElement;
use memmap2::{Mmap, MmapMut};

use super::BLOCK;

/// A lane that holds a reply number: the narrowest of `u8`, `u16` and `u32` that fits the win.
pub(super) trait Cell: SimdIntElement + Pod + From<u8> + Into<u32> + Send + Sync {
    /// Converts a number, giving the largest cell for one that is too large.
    fn clamped(number: u32) -> Self;
}

macro_rules! cell {
    ($($type:ty),*) => {$(
        impl Cell for $type {
            #[inline(always)]
            fn clamped(number: u32) -> Self {
                Self::try_from(number).unwrap_or(Self::MAX)
            }
        }
    )*};
}
cell!(u8, u16, u32);

/// Runs `$body` with `$C` standing for the [`Cell`] type of `$shape`.
macro_rules! with_cell {
    ($shape:expr, $C:ident => $body:expr) => {
        match $shape.cell_bytes() {
            1 => {
                type $C = u8;
                $body
            }
            2 => {
                type $C = u16;
                $body
            }
            _ => {
                type $C = u32;
                $body
            }
        }
    };
}
pub(super) use with_cell;

/// The size of a [`Grid`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub rows: usize,
    pub lanes: usize,
    /// The winning reply, which is the highest.
    pub win: u32,
}

impl Shape {
    #[inline]
    pub(super) fn cell_bytes(self) -> usize {
        match self.win {
            ..0xff => 1,
            0xff..0xffff => 2,
            _ => 4,
        }
    }

    /// The blocks from one row to the next. An odd number spreads a lane's cells over all the
    /// sets of the processor's cache.
    #[inline]
    pub(super) fn stride(self) -> usize {
        self.lanes.div_ceil(BLOCK) | 1
    }

    pub(crate) fn bytes(self) -> u64 {
        self.rows as u64 * (self.stride() * BLOCK * self.cell_bytes()) as u64
    }
}

/// Replies with a row for each answer and a lane for each guess, so that one vector holds what
/// many guesses are told by the same answer.
#[derive(Debug)]
pub(crate) struct Grid {
    shape: Shape,
    memory: Memory,
}

/// Cells that start on a cache line.
#[derive(Debug)]
enum Memory {
    Heap { bytes: Vec<u8>, start: usize },
    Pages(MmapMut),
    File { map: Mmap, start: usize },
}

const CACHE_LINE: usize = 64;
const HUGE_PAGE: usize = 2 << 20;

impl Grid {
    pub(crate) fn zeroed(shape: Shape) -> Self {
        let size = shape.bytes() as usize;
        let memory = huge_pages(size).map(Memory::Pages).unwrap_or_else(|| {
            let bytes = vec![0; size + CACHE_LINE];
            Memory::Heap { start: bytes.as_ptr().addr().wrapping_neg() % CACHE_LINE, bytes }
        });
        Self { shape, memory }
    }

    /// A read-only grid whose cells begin `start` bytes into a mapped file.
    pub(crate) fn mapped(shape: Shape, map: Mmap, start: usize) -> Self {
        Self { shape, memory: Memory::File { map, start } }
    }

    pub(crate) fn shape(&self) -> Shape {
        self.shape
    }

    #[inline]
    pub(crate) fn bytes(&self) -> &[u8] {
        let bytes = match &self.memory {
            Memory::Heap { bytes, start } => &bytes[*start..],
            Memory::Pages(map) => &map[..],
            Memory::File { map, start } => &map[*start..],
        };
        &bytes[..self.shape.bytes() as usize]
    }

    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        let bytes = match &mut self.memory {
            Memory::Heap { bytes, start } => &mut bytes[*start..],
            Memory::Pages(map) => &mut map[..],
            Memory::File { .. } => unreachable!("only new grids are written to"),
        };
        &mut bytes[..self.shape.bytes() as usize]
    }

    /// Row `r` has its block `b` at `r * stride + b`.
    #[inline]
    pub(super) fn blocks<C: Cell>(&self) -> &[[C; BLOCK]] {
        bytemuck::cast_slice::<u8, C>(self.bytes()).as_chunks().0
    }

    pub(super) fn rows_mut<C: Cell>(&mut self) -> impl Iterator<Item = &mut [C]> {
        let cells = self.shape.stride() * BLOCK;
        bytemuck::cast_slice_mut(self.bytes_mut()).chunks_exact_mut(cells)
    }

    /// Overwrites `replies` with what one lane's guess is told by each of `rows`.
    #[inline]
    pub(crate) fn column(&self, lane: usize, rows: &[u32], replies: &mut Vec<u32>) {
        fn read<C: Cell>(grid: &Grid, lane: usize, rows: &[u32], replies: &mut Vec<u32>) {
            let cells = &grid.blocks::<C>().as_flattened()[lane..];
            let stride = grid.shape.stride() * BLOCK;
            replies.extend(rows.iter().map(|&row| cells[row as usize * stride].into()));
        }
        replies.clear();
        with_cell!(self.shape, C => read::<C>(self, lane, rows, replies));
    }

    /// Whether one lane's guess gets a different reply from each of a few `rows`.
    #[inline]
    pub(crate) fn tells_apart(&self, lane: usize, rows: &[u32]) -> bool {
        fn check<C: Cell>(grid: &Grid, lane: usize, rows: &[u32]) -> bool {
            let cells = &grid.blocks::<C>().as_flattened()[lane..];
            let stride = grid.shape.stride() * BLOCK;
            let reply = |row: &u32| cells[*row as usize * stride];
            (1..rows.len()).all(|i| !rows[..i].iter().any(|row| reply(row) == reply(&rows[i])))
        }
        with_cell!(self.shape, C => check::<C>(self, lane, rows))
    }

    /// A copy of the given rows and lanes, in the given order.
    pub(crate) fn select(&self, rows: &[u32], lanes: &[u32]) -> Self {
        fn copy<C: Cell>(from: &Grid, to: &mut Grid, rows: &[u32], lanes: &[u32]) {
            let stride = from.shape.stride();
            for (target, &row) in to.rows_mut::<C>().zip(rows) {
                let source = from.blocks::<C>()[row as usize * stride..][..stride].as_flattened();
                for (cell, &lane) in target.iter_mut().zip(lanes) {
                    *cell = source[lane as usize];
                }
            }
        }
        let mut grid = Self::zeroed(Shape { rows: rows.len(), lanes: lanes.len(), ..self.shape });
        with_cell!(self.shape, C => copy::<C>(self, &mut grid, rows, lanes));
        grid
    }
}

/// Zeroed memory for a large grid. A scan touches a page for each answer, so it runs faster on
/// huge pages where the system offers them.
fn huge_pages(size: usize) -> Option<MmapMut> {
    if size < HUGE_PAGE {
        return None;
    }
    let map = MmapMut::map_anon(size.next_multiple_of(HUGE_PAGE)).ok()?;
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Some(map)
}
