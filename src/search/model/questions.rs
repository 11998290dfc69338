//! Words as the yes-or-no questions that they ask.

use crate::words::MAX_SYMBOLS;
use crate::{Puzzle, WordId};

/// A Wordle guess of n letters asks 2n questions: for each letter "is it in this place?", and "is
/// there this first (second, …) copy of it?". The reply says exactly that much. As an answer, a
/// word says yes to its own questions, and no to all others.
pub struct Questions {
    asked: Vec<u16>,
    pub per_word: usize,
}

impl Questions {
    pub fn new(puzzle: &Puzzle) -> Self {
        let length = puzzle.word_length();
        let mut asked = Vec::with_capacity(2 * length * puzzle.guesses().len());
        for word in puzzle.guesses() {
            let letters = puzzle.letters(word).letters();
            for (place, &letter) in letters.iter().enumerate() {
                let nth = letters[..place].iter().filter(|&&other| other == letter).count();
                let question = |kind| (kind * MAX_SYMBOLS) as u16 + u16::from(letter);
                asked.extend([question(place), question(length + nth)]);
            }
        }
        Self { asked, per_word: 2 * length }
    }

    /// A number that every question is under.
    pub fn end(&self) -> usize {
        self.per_word * MAX_SYMBOLS
    }

    #[inline]
    pub fn of(&self, word: WordId) -> &[u16] {
        &self.asked[word.index() * self.per_word..][..self.per_word]
    }
}
