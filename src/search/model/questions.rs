//! The numbers of every guess's questions.

use super::question::Question;
use crate::{Puzzle, WordId};

pub struct Questions {
    asked: Vec<u16>,
    pub per_word: usize,
}

impl Questions {
    pub fn new(puzzle: &Puzzle) -> Self {
        let length = puzzle.word_length();
        let mut asked = Vec::with_capacity(2 * length * puzzle.guesses().len());
        for word in puzzle.guesses() {
            let own = Question::all_of(puzzle.letters(word));
            own.for_each(|question| asked.push(question.number(length) as u16));
        }
        Self { asked, per_word: 2 * length }
    }

    pub fn all(&self) -> impl Iterator<Item = &[u16]> {
        self.asked.chunks(self.per_word)
    }

    #[inline]
    pub fn of(&self, word: WordId) -> &[u16] {
        &self.asked[word.index() * self.per_word..][..self.per_word]
    }
}
