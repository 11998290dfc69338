//! A grid that is too large to keep, and so scores its replies whenever they are needed.
//!
//! A kernel that goes over many guesses gets them a strip of blocks at a time, as an ordinary grid
//! that has just the rows of its set. One guess at a time is left to the plain scorer.

use std::ops::Range;

use super::{BLOCK, Columns, Grid, NEVER, Scorer, Shape, SimdLevel};
use crate::games::Game;
use crate::words::Word;

/// The most blocks and bytes in a strip. A wider one would mostly score blocks that a scan skips.
const MOST_BLOCKS: usize = 8;
const MOST_BYTES: u64 = 1 << 20;

/// The words of such a grid.
#[derive(Debug)]
pub(crate) struct Unstored {
    pub level: SimdLevel,
    pub game: Game,
    /// Each row's answer, and the lane in which it is the guess.
    pub answers: Vec<(Word, usize)>,
    pub guesses: Vec<Word>,
    pub columns: Columns,
}

/// Scores strips for one set of rows.
pub(super) struct Strips<'a> {
    columns: &'a Columns,
    scorer: Scorer<'a>,
    /// The shape of all the strips side by side, and the blocks in each.
    shape: Shape,
    width: usize,
    /// The set, as rows of a strip.
    pub rows: Vec<u32>,
}

impl Unstored {
    pub(super) fn reply(&self, lane: usize, row: u32) -> u32 {
        self.game.reply(&self.guesses[lane], &self.answers[row as usize].0).number()
    }

    pub(super) fn strips(&self, whole: Shape, rows: &[u32]) -> Strips<'_> {
        let answers = rows.iter().map(|&row| &self.answers[row as usize]);
        let scorer = Scorer::new(self.level, self.game, answers.map(|(word, lane)| (word, *lane)));
        let shape = Shape { rows: rows.len(), ..whole };
        let fitting = MOST_BYTES / Shape { lanes: BLOCK, ..shape }.bytes();
        let width = (fitting as usize).clamp(1, MOST_BLOCKS);
        Strips {
            columns: &self.columns,
            scorer,
            shape,
            width,
            rows: (0..rows.len() as u32).collect(),
        }
    }
}

impl Strips<'_> {
    /// The blocks of the strip that has this `block`.
    pub(super) fn around(&self, block: usize) -> Range<usize> {
        let first = block - block % self.width;
        first..self.shape.lanes.div_ceil(BLOCK).min(first + self.width)
    }

    /// The blocks of each strip in which `lanes` has a bit.
    pub(super) fn wanted(&self, lanes: &[u64]) -> Vec<Range<usize>> {
        let all = (0..lanes.len()).step_by(self.width).map(|block| self.around(block));
        all.filter(|blocks| lanes[blocks.clone()].iter().any(|&lanes| lanes != 0)).collect()
    }

    pub(super) fn score(&self, blocks: &Range<usize>) -> Grid {
        let mut grid = Grid::zeroed(Shape { lanes: blocks.len() * BLOCK, ..self.shape });
        self.scorer.fill(self.columns, blocks.start, &mut grid, NEVER);
        grid
    }
}
