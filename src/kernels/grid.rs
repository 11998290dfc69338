//! How replies are laid out in memory, so that one vector holds many guesses.

use bytemuck::Pod;
use fearless_simd::SimdIntElement;
use memmap2::{Mmap, MmapMut};

use super::numbering::{Classes, Numbering, SharedLetters};
use super::unstored::{Strips, Unstored};
use super::{BLOCK, SimdLevel, Stop};
use crate::parallel;

/// The type that holds a reply number: the narrowest of `u8`, `u16` and `u32` that is wide enough.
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
    /// The size of a cell. It has to hold a merit too, which can be two more than the number of the
    /// winning reply.
    #[inline]
    pub(crate) fn cell_bytes(self) -> usize {
        match self.win {
            ..0xfe => 1,
            0xfe..0xfffe => 2,
            _ => 4,
        }
    }

    /// The number of blocks from one row to the next. An odd number spreads a lane's cells over all
    /// the sets of the processor's cache.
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
    /// After [`Grid::renumber`], the numbering of each block, and the mask of each row's letters.
    numberings: Vec<Numbering>,
    masks: Vec<u32>,
}

/// Cells that start on a cache line, or the words to score them from.
#[derive(Debug)]
enum Memory {
    Heap { bytes: Vec<u8>, start: usize },
    Pages(MmapMut),
    File { map: Mmap, start: usize },
    Unstored(Box<Unstored>),
}

/// The fewest cells that are worth another thread.
const MANY_CELLS: usize = 1 << 18;

const CACHE_LINE: usize = 64;
const HUGE_PAGE: usize = 2 << 20;

impl Grid {
    pub(crate) fn zeroed(shape: Shape) -> Self {
        let size = shape.bytes() as usize;
        let memory = huge_pages(size).map(Memory::Pages).unwrap_or_else(|| {
            let bytes = vec![0; size + CACHE_LINE];
            Memory::Heap { start: bytes.as_ptr().addr().wrapping_neg() % CACHE_LINE, bytes }
        });
        Self::new(shape, memory)
    }

    /// A grid whose replies are given a lane at a time, for all its rows.
    pub(crate) fn from_lanes(shape: Shape, read: &(dyn Fn(usize, &mut [u32]) + Sync)) -> Self {
        fn fill<C: Cell>(grid: &mut Grid, read: &(dyn Fn(usize, &mut [u32]) + Sync)) {
            let Shape { rows, lanes, .. } = grid.shape;
            parallel::for_each(
                grid.strips::<C>(1).into_iter().enumerate(),
                1,
                |(block, mut lines)| {
                    let mut replies = vec![0; rows * BLOCK];
                    for (lane, own) in (block * BLOCK..lanes).zip(replies.chunks_mut(rows)) {
                        read(lane, own);
                    }
                    for (row, line) in lines.iter_mut().enumerate() {
                        let own = replies[row..].iter().step_by(rows);
                        line.iter_mut()
                            .zip(own)
                            .for_each(|(cell, &reply)| *cell = C::clamped(reply));
                    }
                },
            );
        }
        let mut grid = Self::zeroed(shape);
        with_cell!(shape, C => fill::<C>(&mut grid, read));
        grid
    }

    /// A read-only grid whose cells begin `start` bytes into a mapped file.
    pub(crate) fn mapped(shape: Shape, map: Mmap, start: usize) -> Self {
        Self::new(shape, Memory::File { map, start })
    }

    /// A grid without cells. It can be scanned and counted, but not copied or written.
    pub(crate) fn unstored(shape: Shape, words: Unstored) -> Self {
        Self::new(shape, Memory::Unstored(Box::new(words)))
    }

    fn new(shape: Shape, memory: Memory) -> Self {
        Self { shape, memory, numberings: Vec::new(), masks: Vec::new() }
    }

    #[inline]
    pub(crate) fn is_stored(&self) -> bool {
        !matches!(self.memory, Memory::Unstored(_))
    }

    pub(crate) fn is_renumbered(&self) -> bool {
        !self.numberings.is_empty()
    }

    /// If the grid has no cells, a way to score some of its `rows`.
    #[inline]
    pub(super) fn strips_to_score(&self, rows: &[u32]) -> Option<Strips<'_>> {
        let Memory::Unstored(words) = &self.memory else { return None };
        Some(words.strips(self.shape, rows))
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
            Memory::Unstored(_) => unreachable!("each kernel scores such a grid for itself"),
        };
        &bytes[..self.shape.bytes() as usize]
    }

    /// The cells of each row, without the padding after them.
    pub(crate) fn rows_of_bytes(&self) -> impl Iterator<Item = &[u8]> {
        let size = self.shape.cell_bytes();
        let rows = self.bytes().chunks(self.shape.stride() * BLOCK * size);
        rows.map(move |row| &row[..self.shape.lanes * size])
    }

    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        let bytes = match &mut self.memory {
            Memory::Heap { bytes, start } => &mut bytes[*start..],
            Memory::Pages(map) => &mut map[..],
            Memory::File { .. } | Memory::Unstored(_) => {
                unreachable!("only new grids are written to")
            }
        };
        &mut bytes[..self.shape.bytes() as usize]
    }

    /// All the cells, in blocks. Row `r` has its block `b` at `r * stride + b`.
    #[inline]
    pub(super) fn blocks<C: Cell>(&self) -> &[[C; BLOCK]] {
        bytemuck::cast_slice::<u8, C>(self.bytes()).as_chunks().0
    }

    /// Cuts the grid into upright strips of up to `blocks` blocks, each as a slice for each row,
    /// so that threads can write them side by side.
    pub(super) fn strips<C: Cell>(&mut self, blocks: usize) -> Vec<Vec<&mut [C]>> {
        let Shape { rows, lanes, .. } = self.shape;
        let (stride, width) = (self.shape.stride() * BLOCK, blocks * BLOCK);
        let mut strips: Vec<_> =
            (0..lanes.div_ceil(width)).map(|_| Vec::with_capacity(rows)).collect();
        for row in bytemuck::cast_slice_mut(self.bytes_mut()).chunks_exact_mut(stride) {
            let pieces = row[..lanes.next_multiple_of(BLOCK)].chunks_mut(width);
            strips.iter_mut().zip(pieces).for_each(|(strip, piece)| strip.push(piece));
        }
        strips
    }

    /// Some `rows`, ready to be sorted into the classes of each block. `number` gives the number by
    /// which the caller will know a row, from its place in `rows` and the row itself.
    pub(super) fn classes(&self, rows: &[u32], number: impl Fn(usize, u32) -> u32) -> Classes<'_> {
        let letters = |row: u32| self.masks.get(row as usize).copied().unwrap_or(0);
        let rows = rows.iter().enumerate().map(|(place, &row)| (number(place, row), letters(row)));
        Classes::new(&self.numberings, self.shape.win as u8, rows)
    }

    /// Renumbers each lane's replies, where that makes scans faster. See [`Numbering`] for the
    /// method.
    ///
    /// `masks` has the mask of each row's letters, and `shared` has two letters that all the
    /// guesses of each block ask for. Every guess still splits every set as it did before, even if
    /// `stop` ends the work early.
    pub(crate) fn renumber(
        &mut self,
        level: SimdLevel,
        masks: Vec<u32>,
        shared: &[SharedLetters],
        stop: Stop,
    ) {
        const STRIP: usize = 2;
        let Shape { rows, win, .. } = self.shape;
        if self.shape.cell_bytes() > 1 || win <= 32 || !level.has_shuffles() || !self.is_stored() {
            return;
        }
        let mut numberings = vec![Numbering::under(win as u8); shared.len()];
        let of_strips = shared.chunks(STRIP).zip(numberings.chunks_mut(STRIP));
        let strips = self.strips(STRIP).into_iter().zip(of_strips);
        let least = MANY_CELLS / (rows * STRIP * BLOCK);
        parallel::for_each(strips, least, |(mut rows, (shared, numberings))| {
            for (block, (&shared, numbering)) in shared.iter().zip(numberings).enumerate() {
                if !stop() {
                    let first = block * BLOCK;
                    *numbering =
                        Numbering::apply(level, &mut rows, first, &masks, shared, win as u8);
                }
            }
        });
        self.numberings = numberings;
        self.masks = masks;
    }

    /// Overwrites `replies` with the reply that the guess in `lane` gets from each of `rows`.
    #[inline]
    pub(crate) fn column(&self, lane: usize, rows: &[u32], replies: &mut Vec<u32>) {
        fn read<C: Cell>(grid: &Grid, lane: usize, rows: &[u32], replies: &mut Vec<u32>) {
            let cells = &grid.blocks::<C>().as_flattened()[lane..];
            let stride = grid.shape.stride() * BLOCK;
            replies.extend(rows.iter().map(|&row| cells[row as usize * stride].into()));
        }
        replies.clear();
        if let Memory::Unstored(words) = &self.memory {
            return replies.extend(rows.iter().map(|&row| words.reply(lane, row)));
        }
        with_cell!(self.shape, C => read::<C>(self, lane, rows, replies));
    }

    /// The reply that the guess in `lane` gets from one row.
    #[inline]
    pub(crate) fn reply(&self, lane: usize, row: u32) -> u32 {
        if let Memory::Unstored(words) = &self.memory {
            return words.reply(lane, row);
        }
        let place = row as usize * self.shape.stride() * BLOCK + lane;
        fn read<C: Cell>(grid: &Grid, place: usize) -> u32 {
            grid.blocks::<C>().as_flattened()[place].into()
        }
        with_cell!(self.shape, C => read::<C>(self, place))
    }

    /// Whether one lane's guess gets a different reply from each of a few `rows`.
    #[inline]
    pub(crate) fn tells_apart(&self, lane: usize, rows: &[u32]) -> bool {
        fn check<C: Cell>(grid: &Grid, lane: usize, rows: &[u32]) -> bool {
            let cells = &grid.blocks::<C>().as_flattened()[lane..];
            let stride = grid.shape.stride() * BLOCK;
            all_differ(rows, |row| cells[row as usize * stride].into())
        }
        if let Memory::Unstored(words) = &self.memory {
            return all_differ(rows, |row| words.reply(lane, row));
        }
        with_cell!(self.shape, C => check::<C>(self, lane, rows))
    }

    /// A copy of the given rows and lanes, in the given order.
    pub(crate) fn select(&self, rows: &[u32], lanes: &[u32]) -> Self {
        fn copy<C: Cell>(from: &Grid, to: &mut Grid, rows: &[u32], lanes: &[u32]) {
            let stride = from.shape.stride();
            let width = to.shape.stride() * BLOCK;
            let targets = bytemuck::cast_slice_mut::<u8, C>(to.bytes_mut()).chunks_exact_mut(width);
            let least = if rows.len() <= 32 { usize::MAX } else { MANY_CELLS / width };
            parallel::for_each(targets.zip(rows), least, |(target, &row)| {
                let source = from.blocks::<C>()[row as usize * stride..][..stride].as_flattened();
                for (cell, &lane) in target.iter_mut().zip(lanes) {
                    *cell = source[lane as usize];
                }
            });
        }
        let mut grid = Self::zeroed(Shape { rows: rows.len(), lanes: lanes.len(), ..self.shape });
        with_cell!(self.shape, C => copy::<C>(self, &mut grid, rows, lanes));
        let limit = |block: &[u32]| {
            let sources =
                block.iter().filter_map(|&lane| self.numberings.get(lane as usize / BLOCK));
            sources.map(|source| source.limit).max()
        };
        grid.numberings = lanes.chunks(BLOCK).filter_map(limit).map(Numbering::under).collect();
        grid
    }
}

/// Whether a few `rows` all have different replies. Two replies can be equal only if they are equal
/// modulo 128, so a bit for each remainder spares nearly all the comparisons.
#[inline(always)]
fn all_differ(rows: &[u32], reply: impl Fn(u32) -> u32) -> bool {
    let mut seen = 0_u128;
    rows.iter().enumerate().all(|(index, &row)| {
        let own = reply(row);
        let may_repeat = seen & 1 << (own % 128) != 0;
        seen |= 1 << (own % 128);
        !may_repeat || rows[..index].iter().all(|&other| reply(other) != own)
    })
}

/// Zeroed memory for a large grid. A scan touches a page for each answer, so it runs faster on
/// huge pages where the system offers them.
fn huge_pages(size: usize) -> Option<MmapMut> {
    if size < HUGE_PAGE {
        return None;
    }
    let mut map = MmapMut::map_anon(size.next_multiple_of(HUGE_PAGE)).ok()?;
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    // Touch the pages in parallel now. Each strip crosses all of them, so the threads that write
    // the strips would otherwise all wait for one page after another.
    parallel::for_each(map.chunks_mut(HUGE_PAGE), 1, |page| page[0] = 0);
    Some(map)
}
