//! The feedback matrix: the reply of every guess for every answer.
//!
//! It has a row for each answer, with the guesses side by side. One vector therefore holds what many
//! guesses are told by the same answer. The matrix only saves time: without it, guesses are scored
//! as they are needed.

use super::matrix_file::{MatrixFile, StartSizes};
use super::{Position, Puzzle, WordId};
use crate::kernels::{Grid, NEVER, Stop};
use crate::{Error, Result};

/// The reply number of each guess for each answer. It lives, unchanged and in one place, as long as
/// its puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Matrix<'p>(&'p Grid, &'p Puzzle);

impl Puzzle {
    /// The matrix, built or mapped if it has not been yet.
    ///
    /// # Errors
    /// If it would take over half the memory ceiling.
    pub fn matrix(&self) -> Result<Matrix<'_>> {
        self.check_room_for_matrix()?;
        self.load_matrix(NEVER);
        Ok(Matrix(self.matrix.get().expect("there is room, and nothing stops it"), self))
    }

    /// A grid of the matrix's shape, if the ceiling allows one.
    pub(crate) fn empty_matrix(&self) -> Result<Grid> {
        self.check_room_for_matrix().map(|()| Grid::zeroed(self.shape()))
    }

    /// The memory that the matrix takes now, and the table of a rule of one's own.
    pub(crate) fn loaded_bytes(&self) -> u64 {
        let table = self.table.as_ref().map(|table| &table.cells);
        self.matrix.get().into_iter().chain(table).map(|cells| cells.shape().bytes()).sum()
    }

    pub(crate) fn has_room_for_matrix(&self) -> bool {
        self.check_room_for_matrix().is_ok()
    }

    /// Checks that the memory ceiling has room for the matrix and as much again. The matrix only
    /// saves time and is never let go, so it must leave enough for a search of all the answers.
    pub(crate) fn check_room_for_matrix(&self) -> Result<()> {
        /// At least what a search takes for each guess and each answer, besides the cells.
        const BYTES_PER_WORD: u64 = 128;
        let shape = self.shape();
        let copies = if self.has_own_rule() { 3 } else { 2 };
        let bytes = copies * shape.bytes() + BYTES_PER_WORD * (shape.rows + shape.lanes) as u64;
        self.check_memory("with room to work beside it, the matrix", shape, bytes)
    }

    /// Loads the feedback matrix, which has a row for each answer and a lane for each guess, unless
    /// there is no room or it is told to `stop`. Without it, guesses are scored as they are needed.
    pub(crate) fn load_matrix(&self, stop: Stop) {
        if self.matrix.get().is_some() || !self.has_room_for_matrix() {
            return;
        }
        // All this is done outside the locks: a thread that waited on one while it had rayon's work on
        // its stack could wait for itself.
        let file = self.matrix_file();
        let mapped = file.as_ref().and_then(|file| file.sizes(stop).zip(file.cells(stop)));
        if let Some((sizes, cells)) = mapped {
            self.start_sizes.get_or_init(|| sizes);
            self.matrix.get_or_init(|| cells);
            return;
        }
        if stop() {
            return;
        }
        let mut cells = Grid::zeroed(self.shape());
        self.fill(&mut cells, stop);
        if stop() {
            return;
        }
        let cells = self.matrix.get_or_init(|| cells);
        if let Some(file) = file {
            self.keep(&file, cells, stop);
        }
    }

    /// Stores the matrix. A cache that cannot be written costs only a warning.
    fn keep(&self, file: &MatrixFile, cells: &Grid, stop: Stop) {
        let without_zeros =
            |_, sizes: &[u32]| sizes.iter().copied().filter(|&size| size > 0).collect();
        let Some(sizes) = self.start().map_splits_until(None, stop, without_zeros) else { return };
        let sizes = StartSizes::new(sizes);
        if let Err(error) = file.save(cells, self.start_sizes.get_or_init(|| sizes), stop) {
            let remedy = "--cache-dir moves it and --no-cache=true does without";
            self.send_warning(error.with_remedy(remedy).message());
        }
    }

    fn matrix_file(&self) -> Option<MatrixFile<'_>> {
        // A table is as quickly copied as a file of its cells is checked.
        let cache = self.cache().filter(|_| !self.has_own_rule())?;
        MatrixFile::new(cache, self.shape(), || self.matrix_fingerprint())
    }

    /// Scores every pair into a grid of the matrix's shape.
    pub(crate) fn fill(&self, grid: &mut Grid, stop: Stop) {
        self.scorer(0..self.answers.len() as u32).fill(&self.guess_columns, 0, grid, stop);
    }

    fn matrix_fingerprint(&self) -> u128 {
        let lists = [self.answer_list.fingerprint(), self.guess_list.fingerprint()];
        xxhash_rust::xxh3::xxh3_128(format!("{} {lists:?}", self.game).as_bytes())
    }
}

impl<'p> Position<'p> {
    /// As [`Puzzle::matrix`].
    ///
    /// # Errors
    /// Also if this position is interrupted.
    pub fn matrix(&self) -> Result<Matrix<'p>> {
        self.puzzle().check_room_for_matrix()?;
        self.load_matrix();
        let cells = self.puzzle().matrix.get().ok_or_else(Error::interrupted)?;
        Ok(Matrix(cells, self.puzzle()))
    }

    /// If all the answers are candidates and there is a cache, gets ready to count their parts. Without
    /// weights the stored sizes are enough, and otherwise it loads the matrix.
    pub(crate) fn load_matrix_to_keep(&self, has_weights: bool) {
        let puzzle = self.puzzle();
        if self.candidate_count() < puzzle.shape().rows || puzzle.cache().is_none() {
            return;
        }
        if !has_weights {
            if puzzle.start_sizes.get().is_some() {
                return;
            }
            let stop = &|| self.check_interrupt().is_err();
            if let Some(sizes) = puzzle.matrix_file().and_then(|file| file.sizes(stop)) {
                puzzle.start_sizes.get_or_init(|| sizes);
                return;
            }
        }
        self.load_matrix();
    }

    /// Loads the puzzle's matrix, unless there is no room or this position is interrupted.
    pub(crate) fn load_matrix(&self) {
        self.puzzle().load_matrix(&|| self.check_interrupt().is_err());
    }
}

impl<'p> Matrix<'p> {
    pub(crate) fn grid(self) -> &'p Grid {
        self.0
    }

    /// The cells as they lie in memory, in the machine's byte order: for each answer in turn, one
    /// for each guess and then some padding.
    pub fn bytes(self) -> &'p [u8] {
        self.0.bytes()
    }

    /// The number of the reply that each value of a cell stands for, if those differ. They do in a
    /// custom game, whose cells count its different replies from 0, with the win last.
    pub fn numbers(self) -> Option<&'p [u32]> {
        self.1.table.as_ref().map(|table| table.numbers())
    }

    /// The size of a cell: 1, 2 or 4.
    pub fn cell_bytes(self) -> usize {
        self.0.shape().cell_bytes()
    }

    /// The bytes from one answer's cells to the next's.
    pub fn answer_bytes(self) -> usize {
        self.bytes().len() / self.0.shape().rows
    }

    /// The sum of each reply's number times its place, modulo 2⁶⁴. Places count from 1, by guess and
    /// then by answer. With this, another program can show that it makes the same matrix.
    pub fn checksum(self) -> u64 {
        let mut sum = 0_u64;
        let mut place = 0_u64;
        self.for_each_guess(|_, replies| {
            for &reply in replies {
                place += 1;
                sum = sum.wrapping_add(place.wrapping_mul(reply.into()));
            }
        });
        sum
    }

    /// Visits each guess in order, with its reply for each answer.
    pub fn for_each_guess(self, mut visit: impl FnMut(WordId, &[u32])) {
        let shape = self.0.shape();
        let rows: Vec<_> = (0..shape.rows as u32).collect();
        let mut replies = Vec::new();
        for lane in 0..shape.lanes {
            self.0.column(lane, &rows, &mut replies);
            if let Some(numbers) = self.numbers() {
                replies.iter_mut().for_each(|cell| *cell = numbers[*cell as usize]);
            }
            visit(WordId(lane as u32), &replies);
        }
    }
}
