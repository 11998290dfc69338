//! The clues that a command is given, and what to say when nothing fits them.

pub mod misfit;
mod written;

use anyhow::Result;
use clap::Args;
use jottle::{Clue, ErrorKind, Mode, Position, Puzzle};

pub use written::Written;

use crate::{No, output};

/// The clues that lead to a position.
#[derive(Args, Clone)]
pub struct ClueOptions {
    /// A guess and its reply: salet=BBYBG (B grey, Y yellow, G green), or slate=2 in Jotto.
    /// Or bare guesses, with a share grid as an argument or on stdin
    #[arg(value_name = "CLUE")]
    clues: Vec<String>,
}

impl ClueOptions {
    pub fn parse(&self, puzzle: &Puzzle) -> Result<Vec<Clue>> {
        let mut written = Written::new(&self.clues);
        written.look_on_stdin(puzzle)?;
        if written.is_hard_mode() && puzzle.mode() == Mode::Normal {
            output::note("the share grid is from hard mode; --mode hard plays by its rule");
        }
        written.clues(puzzle, None)
    }

    /// The position after the clues. If nothing fits them, the error says what would.
    pub fn position<'p>(&self, puzzle: &'p Puzzle) -> Result<Position<'p>> {
        let clues = self.parse(puzzle)?;
        puzzle.position(&clues).map_err(|error| match error.kind() {
            ErrorKind::NothingFits => No(misfit::explain(puzzle, &clues)).into(),
            _ => error.into(),
        })
    }
}
