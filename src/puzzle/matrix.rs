//! The feedback matrix, for those who want to read it themselves.

use super::{Position, Puzzle, WordId};
use crate::kernels::{Grid, NEVER};
use crate::{Error, Result};

/// The reply number of each guess for each answer. It lives, unchanged and in one place, as long as
/// its puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Matrix<'p>(&'p Grid);

impl Puzzle {
    /// The matrix, built or mapped if it has not been yet.
    ///
    /// # Errors
    /// If it would take over half the memory ceiling.
    #[doc(hidden)]
    pub fn matrix(&self) -> Result<Matrix<'_>> {
        self.check_room_for_matrix()?;
        self.load_matrix(NEVER);
        Ok(Matrix(self.matrix.get().expect("there is room, and nothing stops it")))
    }

    /// A grid of the matrix's shape, if the ceiling allows one.
    pub(crate) fn empty_matrix(&self) -> Result<Grid> {
        self.check_room_for_matrix().map(|()| Grid::zeroed(self.shape()))
    }
}

impl<'p> Position<'p> {
    /// As [`Puzzle::matrix`], unless this position is interrupted.
    #[doc(hidden)]
    pub fn matrix(&self) -> Result<Matrix<'p>> {
        self.puzzle().check_room_for_matrix()?;
        self.load_matrix();
        self.puzzle().matrix.get().map(Matrix).ok_or_else(Error::interrupted)
    }
}

impl<'p> Matrix<'p> {
    /// The cells as they lie in memory, in the machine's byte order: for each answer in turn, one
    /// for each guess and then some padding.
    pub fn bytes(self) -> &'p [u8] {
        self.0.bytes()
    }

    /// The size of a cell: 1, 2 or 4.
    pub fn cell_bytes(self) -> usize {
        self.0.shape().cell_bytes()
    }

    /// The bytes from one answer's cells to the next's.
    pub fn answer_bytes(self) -> usize {
        self.bytes().len() / self.0.shape().rows
    }

    /// Visits each guess in order, with its reply for each answer.
    pub fn for_each_guess(self, mut visit: impl FnMut(WordId, &[u32])) {
        let shape = self.0.shape();
        let (rows, mut replies): (Vec<_>, _) = ((0..shape.rows as u32).collect(), Vec::new());
        for lane in 0..shape.lanes {
            self.0.column(lane, &rows, &mut replies);
            visit(WordId(lane as u32), &replies);
        }
    }
}
