//! Naming the legal guesses of a node, in the modes where clues rule guesses out.

use super::key::{Key, Member};
use crate::{Clue, Puzzle, Tile};

/// What the mode has learnt since the search's first position. Two nodes with the same
/// candidates and the same `key` have the same legal guesses.
#[derive(Clone, Copy, Default)]
pub(super) struct Hints {
    pub key: Key,
    /// The places that were green. The candidates say with which letters.
    greens: u16,
    /// The letters that were revealed once, and twice.
    copies: [u64; 2],
}

impl Hints {
    /// Hard mode's hints after one more clue. Each counts once, so that nodes reached by
    /// different guesses can share an entry.
    pub(super) fn after_hard(mut self, puzzle: &Puzzle, clue: Clue) -> Self {
        let mut copies = [0_u8; 64];
        let tiles = clue.reply.tiles().zip(puzzle.letters(clue.guess).letters());
        for (place, (tile, &letter)) in
            tiles.enumerate().filter(|(_, (tile, _))| *tile != Tile::Grey)
        {
            if tile == Tile::Green && self.greens >> place & 1 == 0 {
                self.greens |= 1 << place;
                self.key = self.key + Member::Green(place).into();
            }
            let nth = usize::from(copies[usize::from(letter)]);
            copies[usize::from(letter)] += 1;
            if self.copies.get(nth).is_none_or(|seen| seen >> letter & 1 == 0) {
                self.copies.get_mut(nth).into_iter().for_each(|seen| *seen |= 1 << letter);
                self.key = self.key + Member::Copy(nth, letter).into();
            }
        }
        self
    }

    /// Strict mode's hints after one more clue.
    pub(super) fn after_strict(self, clue: Clue) -> Self {
        Self { key: self.key + Member::Clue(clue.guess.0, clue.reply.number()).into(), ..self }
    }
}
