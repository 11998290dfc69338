//! Naming the legal guesses of a node, in the modes where clues rule guesses out.

use super::frame::Frame;
use super::key::{Key, Member};
use crate::words::Word;
use crate::{Mode, WordId, bits};

/// What the mode has learnt since the search's first position. Two nodes with the same
/// candidates and the same key have the same legal guesses.
///
/// Each of hard mode's hints counts once, so that nodes reached by different guesses can share an
/// entry.
#[derive(Clone, Copy, Default)]
pub struct LegalKey {
    /// The places that were green. The candidates say with which letters.
    greens: u16,
    /// The letters that were revealed once, and twice.
    copies: [u64; 2],
    /// Strict mode's clues, and letters that were revealed three times or more. These count each
    /// time that they are seen, which only makes two names for one thing.
    others: Key,
}

impl LegalKey {
    #[inline]
    pub fn key(self) -> Key {
        // A green reveals its letter too.
        if self.copies[0] == 0 {
            return self.others;
        }
        self.others + Member::Hints { greens: self.greens, copies: self.copies }.into()
    }

    /// The name once `answer` has replied to `guess`.
    #[inline]
    pub fn after(mut self, frame: &Frame, guess: WordId, answer: impl Fn() -> WordId) -> Self {
        let puzzle = frame.puzzle;
        match puzzle.mode() {
            Mode::Normal => {}
            Mode::Hard => self.add_hints(puzzle.letters(guess), puzzle.letters(answer())),
            Mode::Strict if frame.only_candidates => {}
            Mode::Strict => {
                let reply = puzzle.reply(guess, answer());
                self.others = self.others + Member::Clue(guess.0, reply.number()).into();
            }
        }
        self
    }

    #[inline]
    fn add_hints(&mut self, guess: &Word, answer: &Word) {
        let mut seen = 0;
        let mut repeated = 0;
        for (place, (&own, &other)) in guess.letters().iter().zip(answer.letters()).enumerate() {
            self.greens |= u16::from(own == other) << place;
            repeated |= seen & 1 << own;
            seen |= 1 << own;
        }
        self.copies[0] |= guess.mask() & answer.mask();
        for letter in bits::ones(repeated & answer.mask()).map(|letter| letter as u8) {
            let copies = guess.copies(letter).min(answer.copies(letter));
            self.copies[1] |= u64::from(copies >= 2) << letter;
            if copies >= 3 {
                self.others = self.others + Member::Copies(letter, copies).into();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use rand::seq::IndexedRandom;

    use super::*;
    use crate::{Game, testing};

    #[test]
    fn hard_modes_key_decides_the_legal_guesses() {
        for seed in 0..60 {
            let rng = &mut testing::rng(seed);
            let words = testing::words(rng, 150, 4 + seed as usize % 4, 3 + seed as u8 % 3);
            let answer = &words[0];
            let mut legal_by_key = HashMap::new();
            for turns in (1..=3).cycle().take(300) {
                let mut key = LegalKey::default();
                let mut legal = words.clone();
                for guess in words.sample(rng, turns) {
                    key.add_hints(guess, answer);
                    let reply = Game::Wordle.reply(guess, answer);
                    legal.retain(|next| {
                        Mode::Hard.breach(Game::Wordle, guess, reply, next).is_none()
                    });
                }
                assert_eq!(*legal_by_key.entry(key.key()).or_insert_with(|| legal.clone()), legal);
            }
            assert!(legal_by_key.len() < 300, "some games should share a key");
        }
    }
}
