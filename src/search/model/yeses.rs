//! Who says yes to each question, among some words.

use super::question::Question;
use crate::{Puzzle, WordId, bits};

/// A bit set for each question, with a bit for each word.
pub struct Yeses {
    sets: Vec<u64>,
    sizes: Vec<u32>,
    width: usize,
    word_length: usize,
}

impl Yeses {
    pub fn new(puzzle: &Puzzle, words: impl ExactSizeIterator<Item = WordId>) -> Self {
        let width = words.len().div_ceil(64);
        let word_length = puzzle.word_length();
        let mut sets = vec![0; Question::count(puzzle) * width];
        let mut sizes = vec![0; Question::count(puzzle)];
        for (index, word) in words.enumerate() {
            Question::all_of(puzzle.letters(word)).for_each(|question| {
                let number = question.number(word_length);
                bits::set(&mut sets[number * width..], index);
                sizes[number] += 1;
            });
        }
        Self { sets, sizes, width, word_length }
    }

    #[inline]
    pub fn to(&self, question: Question) -> &[u64] {
        &self.sets[question.number(self.word_length) * self.width..][..self.width]
    }

    /// How many say yes.
    #[inline]
    pub fn count(&self, question: Question) -> u32 {
        self.sizes[question.number(self.word_length)]
    }

    /// The sets of all the questions, by their numbers.
    pub fn all(&self) -> impl Iterator<Item = &[u64]> {
        self.sets.chunks(self.width)
    }

    /// Keeps those of `set` that give `question` this answer.
    #[inline]
    pub fn keep(&self, set: &mut [u64], question: Question, is_yes: bool) {
        let flip = if is_yes { 0 } else { u64::MAX };
        set.iter_mut().zip(self.to(question)).for_each(|(bits, yeses)| *bits &= yeses ^ flip);
    }
}
