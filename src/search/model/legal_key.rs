//! Naming the legal guesses of a node, in the modes where clues rule guesses out.

use super::frame::Frame;
use super::key::{Key, Member};
use crate::words::{Letter, MAX_SYMBOLS};
use crate::{Clue, Mode, Puzzle, Tile};

/// What the mode has learnt since the search's first position. Two nodes with the same
/// candidates and the same `key` have the same legal guesses.
#[derive(Clone, Copy, Default)]
pub struct LegalKey {
    pub key: Key,
    /// The places that were green. The candidates say with which letters.
    greens: u16,
    /// The letters that were revealed once, and twice.
    copies: [u64; 2],
}

impl LegalKey {
    /// The name after one more clue.
    #[inline]
    pub fn after(self, frame: &Frame, clue: impl FnOnce() -> Clue) -> Self {
        match frame.puzzle.mode() {
            Mode::Normal => self,
            Mode::Hard => self.after_hard(frame.puzzle, clue()),
            Mode::Strict if frame.only_candidates => self,
            Mode::Strict => {
                let Clue { guess, reply } = clue();
                Self { key: self.key + Member::Clue(guess.0, reply.number()).into(), ..self }
            }
        }
    }

    /// Each of hard mode's hints counts once, so that nodes reached by different guesses can
    /// share an entry.
    fn after_hard(mut self, puzzle: &Puzzle, clue: Clue) -> Self {
        let mut revealed = [0_u8; MAX_SYMBOLS];
        let tiles = clue.reply.tiles().zip(puzzle.letters(clue.guess).letters());
        for (place, (tile, &letter)) in tiles.enumerate() {
            if tile == Tile::Green {
                self.add_green(place);
            }
            if tile != Tile::Grey {
                self.add_copy(revealed[usize::from(letter)].into(), letter);
                revealed[usize::from(letter)] += 1;
            }
        }
        self
    }

    fn add_green(&mut self, place: usize) {
        if self.greens >> place & 1 == 0 {
            self.greens |= 1 << place;
            self.key = self.key + Member::Green(place).into();
        }
    }

    /// A third copy is added each time that it is seen, which only makes two names for one thing.
    fn add_copy(&mut self, nth: usize, letter: Letter) {
        if let Some(seen) = self.copies.get_mut(nth) {
            if *seen >> letter & 1 == 1 {
                return;
            }
            *seen |= 1 << letter;
        }
        self.key = self.key + Member::Copy(nth, letter).into();
    }
}
