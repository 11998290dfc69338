//! Dividing the memory ceiling among the parts of a search.

use crate::kernels::Shape;
use crate::search::model::Frame;
use crate::{Position, Result};

/// Bytes, besides those of the first frame. That is all that a search needs: with less of these
/// it is slower, and finds the same.
pub struct Budget {
    pub threads: usize,
    /// Each of the first frame's two caches: its supersets, and its cores.
    pub caches: u64,
    /// All the other frames, with their caches.
    pub frames: u64,
    pub tables: u64,
}

impl Budget {
    /// A search that `has_siblings` may run beside others, on sets that have no candidate in
    /// common. Each then takes memory in proportion to its candidates.
    pub fn new(position: &Position, threads: usize, has_siblings: bool) -> Result<Self> {
        let puzzle = position.puzzle();
        let lanes = position.legal_guesses().count();
        let shape = Shape { rows: position.candidate_count(), lanes, ..puzzle.shape() };
        let needed = Frame::bytes(puzzle, shape) + puzzle.loaded_bytes();
        puzzle.check_memory("searching the feedback matrix", shape, needed)?;

        let mut spare = puzzle.memory() - needed;
        if has_siblings {
            let for_each_answer =
                (puzzle.memory() - puzzle.loaded_bytes()) / puzzle.shape().rows as u64;
            spare =
                (for_each_answer * shape.rows as u64).saturating_sub(Frame::bytes(puzzle, shape));
        }
        let caches = (2 * shape.bytes()).min(spare / 16);
        // Enough for one frame as large as the first, and a few smaller ones on each thread.
        let frames = (Frame::bytes(puzzle, shape) * (5 + 3 * threads as u64)).min(spare / 4);
        Ok(Self { threads, caches, frames, tables: spare - 2 * caches - frames })
    }
}
