//! A puzzle, and the wider one to fall back on when the word is outside its answers.

use crate::{Clue, ErrorKind, Position, Puzzle, PuzzleBuilder, Result};

/// Two puzzles with the same guess list, so that words and clues pass between them.
#[derive(Debug)]
pub struct Puzzles {
    /// The one that was asked for.
    pub given: Puzzle,
    /// Every legal guess can be its answer.
    pub wide: Puzzle,
}

impl Puzzles {
    /// Builds both.
    ///
    /// # Errors
    /// As for [`PuzzleBuilder::build`].
    pub fn new(builder: PuzzleBuilder) -> Result<Self> {
        Ok(Self { given: builder.clone().build()?, wide: builder.all_answers().build()? })
    }

    /// The position after `clues` in the first puzzle that has one, or `None` if nothing fits.
    pub(super) fn position(&self, clues: &[Clue]) -> Result<Option<Position<'_>>> {
        for puzzle in [&self.given, &self.wide] {
            match puzzle.position(clues) {
                Err(error) if error.kind() == ErrorKind::NothingFits => {}
                position => return position.map(Some),
            }
        }
        Ok(None)
    }

    pub(super) fn is_wide(&self, position: &Position) -> bool {
        std::ptr::eq(position.puzzle(), &self.wide)
    }

    /// What to say on moving to the wide puzzle.
    pub(super) fn widening(&self) -> String {
        format!("widening to all {} words of the guess list", self.wide.answers().len())
    }
}
