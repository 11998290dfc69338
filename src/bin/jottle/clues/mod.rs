//! The clues that a command is given, and what to say when nothing fits them.

mod written;

use anyhow::Result;
use clap::Args;
use jottle::{Clue, ErrorKind, Position, Puzzle};

pub use jottle::misfit;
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
    /// The arguments alone, for a command that has another use for stdin.
    pub fn written(&self) -> Written {
        Written::new(&self.clues)
    }

    pub fn parse(&self, puzzle: &Puzzle) -> Result<Vec<Clue>> {
        let mut written = self.written();
        written.look_on_stdin(puzzle)?;
        if written.mode(puzzle.mode()) != puzzle.mode() {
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
