//! The small lost sets that have been found in a frame.

use std::sync::{PoisonError, RwLock};

use super::measures::Left;
use crate::bits;

pub struct Core {
    pub rows: Box<[u32]>,
    /// A bit for each lane whose guess gives all the rows one reply.
    pub left_whole_by: Box<[u64]>,
}

/// A cache of cores, which is emptied when it has grown to its limit.
pub struct Cores {
    shelves: RwLock<Shelves>,
    rows: usize,
    most_bytes: u64,
}

#[derive(Default)]
struct Shelves {
    /// By the guesses left with which a core is lost, and then by its last row.
    cores: Vec<Vec<Vec<Core>>>,
    bytes: u64,
}

impl Cores {
    /// For a frame of so many `rows`.
    pub fn new(rows: usize, most_bytes: u64) -> Self {
        Self { shelves: RwLock::default(), rows, most_bytes }
    }

    pub fn add(&self, left: Left, rows: &[u32], left_whole_by: Vec<u64>) {
        let core = Core { rows: rows.into(), left_whole_by: left_whole_by.into() };
        let bytes = 3 * size_of::<Core>() + size_of_val(rows) + size_of_val(&*core.left_whole_by);
        let mut shelves = self.shelves.write().unwrap_or_else(PoisonError::into_inner);
        if shelves.bytes + bytes as u64 > self.most_bytes {
            *shelves = Shelves::default();
        }
        shelves.bytes += bytes as u64;
        let levels = shelves.cores.len().max(left.0 as usize + 1);
        shelves.cores.resize_with(levels, Vec::new);
        let by_row = &mut shelves.cores[left.0 as usize];
        by_row.resize_with(self.rows, Vec::new);
        by_row[rows[rows.len() - 1] as usize].push(core);
    }

    /// Visits the cores for `left` that lie within `rows`, while `visit` returns true.
    pub fn within(&self, left: Left, rows: &[u32], mut visit: impl FnMut(&Core) -> bool) {
        let shelves = self.shelves.read().unwrap_or_else(PoisonError::into_inner);
        let Some(by_row) = shelves.cores.get(left.0 as usize) else { return };
        if by_row.is_empty() {
            return;
        }
        let set = bits::of(self.rows, rows.iter().map(|&row| row as usize));
        for core in rows.iter().flat_map(|&row| &by_row[row as usize]) {
            if core.rows.iter().all(|&row| bits::has(&set, row as usize)) && !visit(core) {
                return;
            }
        }
    }
}
