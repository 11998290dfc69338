//! How every legal guess splits the candidates.

use rayon::prelude::*;

use super::{Position, WordId};
use crate::kernels::{BLOCK, Grid, Histogram, Shape};

/// The blocks of guesses in one thread's piece of work.
const BATCH: usize = 8;

impl Position<'_> {
    /// Maps each legal guess, in order, and the sizes of the parts into which it splits the
    /// candidates. The sizes come in no particular order, and there may be zeros among them.
    ///
    /// With `weights`, one for each candidate and with a sum that fits a `u32`, a part's size is
    /// the sum of its weights.
    ///
    /// The matrix is used if it is loaded, or if all of it is wanted and a cache can keep it.
    /// Otherwise the guesses are scored a batch at a time, so that lists of any size work.
    pub(crate) fn map_splits<T: Send>(
        &self,
        weights: Option<&[u32]>,
        map: impl Fn(WordId, &[u32]) -> T + Sync,
    ) -> Vec<T> {
        let puzzle = self.puzzle();
        let (level, rows, shape) = (puzzle.level, self.rows(), puzzle.shape());
        let count = |histogram: Histogram, first_block, lanes: &[u64], first_guess: usize| {
            let mut results = Vec::with_capacity(crate::bits::count(lanes));
            histogram.run(first_block, lanes, |lane, sizes| {
                results.push(map(WordId((first_guess + lane) as u32), sizes));
            });
            results
        };

        let matrix = if rows.len() == shape.rows && puzzle.cache().is_some() {
            puzzle.matrix().ok()
        } else {
            puzzle.matrix.get()
        };
        if let Some(grid) = matrix {
            let histogram = Histogram { level, grid, rows: &rows, weights };
            let batches = self.legal_lanes().par_chunks(BATCH).enumerate();
            return batches
                .flat_map_iter(|(i, lanes)| count(histogram, i * BATCH, lanes, 0))
                .collect();
        }

        let scorer = puzzle.scorer(rows.iter().copied());
        let own_rows: Vec<u32> = (0..rows.len() as u32).collect();
        let one_block = Shape { rows: rows.len(), lanes: BLOCK, ..shape };
        let share = puzzle.memory / (2 * rayon::current_num_threads() as u64);
        let batch = ((share / one_block.bytes()) as usize).clamp(1, BATCH);
        let batches = self.legal_lanes().par_chunks(batch).enumerate();
        let score_and_count = |(i, lanes): (usize, &[u64])| {
            let mut grid = Grid::zeroed(Shape { lanes: lanes.len() * BLOCK, ..one_block });
            scorer.fill(&puzzle.guess_columns, i * batch, &mut grid);
            count(
                Histogram { level, grid: &grid, rows: &own_rows, weights },
                0,
                lanes,
                i * batch * BLOCK,
            )
        };
        batches.flat_map_iter(score_and_count).collect()
    }
}
