//! How every legal guess splits the candidates.

use rayon::prelude::*;

use super::{Position, WordId};
use crate::kernels::{BLOCK, Grid, Histogram, MeritRule, Peak, Scan, Shape, Stop};
use crate::{Error, Result, bits};

/// The blocks of guesses in one thread's piece of work.
const BATCH: usize = 8;

/// A batch is narrowed to this size, so that even the longest lists look often whether to stop.
const MOST_BATCH_BYTES: u64 = 32 << 20;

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
    ) -> Result<Vec<T>> {
        self.load_matrix_to_keep(weights.is_some());
        let stop = &|| self.check_interrupt().is_err();
        self.map_splits_until(weights, stop, map).ok_or_else(Error::interrupted)
    }

    /// As [`Self::map_splits`], unless it is told to `stop`. It never loads the matrix.
    pub(crate) fn map_splits_until<T: Send>(
        &self,
        weights: Option<&[u32]>,
        stop: Stop,
        map: impl Fn(WordId, &[u32]) -> T + Sync,
    ) -> Option<Vec<T>> {
        let puzzle = self.puzzle();
        if let Some(of_guesses) = puzzle.start_sizes.get()
            && self.candidate_count() == puzzle.shape().rows
            && weights.is_none()
        {
            let legal = of_guesses
                .each()
                .enumerate()
                .filter(|&(lane, _)| bits::has(self.legal_lanes(), lane));
            return Some(legal.map(|(lane, sizes)| map(WordId(lane as u32), sizes)).collect());
        }

        let (level, rows, shape) = (puzzle.level, self.rows(), puzzle.shape());
        let count = |histogram: Histogram, first_block, lanes: &[u64], first_guess: usize| {
            let mut results = Vec::with_capacity(bits::count(lanes));
            histogram.run(first_block, lanes, |lane, sizes| {
                results.push(map(WordId((first_guess + lane) as u32), sizes));
            });
            results
        };

        if let Some(grid) = puzzle.matrix.get() {
            let histogram = Histogram { level, grid, rows: &rows, weights };
            let batches = self.legal_lanes().par_chunks(BATCH).enumerate().filter(|_| !stop());
            let results = batches.flat_map_iter(|(i, lanes)| count(histogram, i * BATCH, lanes, 0));
            let results = results.collect();
            return (!stop()).then_some(results);
        }

        let scorer = puzzle.scorer(rows.iter().copied());
        let own_rows: Vec<u32> = (0..rows.len() as u32).collect();
        let one_block = Shape { rows: rows.len(), lanes: BLOCK, ..shape };
        // The batches in hand take up to half the ceiling, if need be by leaving threads idle.
        let blocks_in_hand = (puzzle.memory / 2 / one_block.bytes()).max(1);
        let for_each_thread = blocks_in_hand / rayon::current_num_threads() as u64;
        let batch = for_each_thread.min(MOST_BATCH_BYTES / one_block.bytes());
        let batch = batch.clamp(1, BATCH as u64) as usize;
        let in_a_row = (self.legal_lanes().len() as u64).div_ceil(blocks_in_hand) as usize;
        let batches = self.legal_lanes().par_chunks(batch).enumerate();
        let batches = batches.with_min_len(in_a_row.div_ceil(batch)).filter(|_| !stop());
        let score_and_count = |(i, lanes): (usize, &[u64])| {
            let mut grid = Grid::zeroed(Shape { lanes: lanes.len() * BLOCK, ..one_block });
            scorer.fill(&puzzle.guess_columns, i * batch, &mut grid, stop);
            count(
                Histogram { level, grid: &grid, rows: &own_rows, weights },
                0,
                lanes,
                i * batch * BLOCK,
            )
        };
        let results = batches.flat_map_iter(score_and_count).collect();
        (!stop()).then_some(results)
    }

    /// Visits, in order, the legal guesses that make many parts, each with the sizes of those. A visit
    /// returns the fewest parts that are of interest from then on. Vectors count the parts, so the
    /// other guesses cost next to nothing.
    ///
    /// This needs the matrix to be loaded, and returns whether it is.
    pub(crate) fn visit_splits_with_many_parts(
        &self,
        mut visit: impl FnMut(WordId, &[u32]) -> u32,
    ) -> bool {
        let puzzle = self.puzzle();
        let Some(grid) = puzzle.matrix.get() else { return false };
        let (rows, lanes) = (&self.rows(), self.legal_lanes());
        let merit_rule = MeritRule { weights: None, doubles_win: false };
        let scan = Scan { level: puzzle.level, grid, rows, lanes, merit_rule };
        let (mut replies, mut sizes) = (Vec::new(), Vec::new());
        scan.run(&vec![Peak::MAX; lanes.len()], 0, &mut |lane, _| {
            grid.column(lane, rows, &mut replies);
            replies.sort_unstable();
            sizes.clear();
            sizes.extend(replies.chunk_by(u32::eq).map(|part| part.len() as u32));
            visit(WordId(lane as u32), &sizes)
        });
        true
    }
}
