//! A guess and its reply, ready to be drawn.

use crate::{Clue, Puzzle, Reply, Tile, Tiling};

/// A row of the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// What each tile of the guess shows, in capitals, with its colour if it has one.
    pub letters: Vec<(String, Option<Tile>)>,
    /// What the guess was told.
    pub reply: Reply,
}

impl Row {
    /// The letters of a clue's guess on the tiles of its reply, if that has tiles.
    pub fn of(puzzle: &Puzzle, clue: Clue) -> Self {
        Self::new(puzzle.tiling(), puzzle.spell(clue.guess), clue.reply)
    }

    /// The same for a guess that need not be in any list.
    pub fn new(tiling: &Tiling, guess: &str, reply: Reply) -> Self {
        let tiling = tiling.for_words(&[guess]);
        let mut tiles = reply.tiles();
        let faces = tiling.faces(guess);
        let letters = faces.iter().map(|face| (tiling.capital(face), tiles.next())).collect();
        Self { letters, reply }
    }
}
