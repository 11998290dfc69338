//! A guess and its reply, ready to be drawn.

use crate::{Reply, Tile};

/// A row of the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// Each letter of the guess, with its colour if it has one.
    pub letters: Vec<(char, Option<Tile>)>,
    /// What the guess was told.
    pub reply: Reply,
}

impl Row {
    /// The letters of `guess` on the tiles of `reply`, if that has tiles.
    pub fn new(guess: &str, reply: Reply) -> Self {
        let mut tiles = reply.tiles();
        Self { letters: guess.chars().map(|letter| (letter, tiles.next())).collect(), reply }
    }
}

/// A letter as a tile shows it. Some letters, such as ß, have no capital of their own.
pub fn capital(letter: char) -> char {
    let mut capital = letter.to_uppercase();
    if capital.len() == 1 { capital.next().unwrap_or(letter) } else { letter }
}
