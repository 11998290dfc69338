//! Guesses and their replies, ready to be drawn.

use jottle::session::Row;
use jottle::{Clue, Puzzle, Result, Tile, WordId};
use serde::Serialize;

#[derive(Serialize)]
pub struct ShownRow {
    word: String,
    /// As it is written in a clue.
    reply: String,
    tiles: Vec<ShownTile>,
}

#[derive(Serialize)]
struct ShownTile {
    face: String,
    colour: Option<&'static str>,
}

impl ShownRow {
    pub fn of(puzzle: &Puzzle, clue: Clue) -> Self {
        Self::new(puzzle.spell(clue.guess), Row::of(puzzle, clue))
    }

    /// For a report, which has them as text.
    pub fn of_text(puzzle: &Puzzle, word: &str, reply: &str) -> Result<Self> {
        let reply = puzzle.parse_reply(reply)?;
        Ok(Self::of(puzzle, Clue { guess: puzzle.word(word)?, reply }))
    }

    pub fn new(word: &str, row: Row) -> Self {
        let colour = |tile| match tile {
            Tile::Grey => "grey",
            Tile::Yellow => "yellow",
            Tile::Green => "green",
        };
        let tile =
            |(face, tile): (String, Option<Tile>)| ShownTile { face, colour: tile.map(colour) };
        let tiles = row.letters.into_iter().map(tile).collect();
        Self { word: word.to_owned(), reply: row.reply.spell(), tiles }
    }
}

/// A guess that has no reply yet.
#[derive(Serialize)]
pub struct Faces {
    word: String,
    faces: Vec<String>,
}

impl Faces {
    pub fn of(puzzle: &Puzzle, guess: WordId) -> Self {
        let row = Row::of(puzzle, Clue { guess, reply: puzzle.reply(guess, guess) });
        let faces = row.letters.into_iter().map(|(face, _)| face).collect();
        Self { word: puzzle.spell(guess).to_owned(), faces }
    }
}
