//! Words as the yes-or-no questions that they ask.
//!
//! The guess `geese` asks whether the answer has a g, an e, a second e, an s and a third e. It also
//! asks whether the g is first, whether an e is second, and so on. So a Wordle guess of n letters
//! asks 2n questions, and its reply says exactly as much as their answers. As an answer, a word
//! says yes to its own questions, and no to all others.

use crate::words::{Letter, MASK_BITS, Word};
use crate::{Puzzle, WordId, bits};

/// A question about the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// Is this letter in this place?
    At { letter: Letter, place: u8 },
    /// Is there this copy of the letter, counted from 0?
    Copy { letter: Letter, nth: u8 },
}

impl Question {
    /// The questions of a word, those on copies first.
    #[inline]
    pub fn all_of(word: &Word) -> impl Iterator<Item = Self> + Clone {
        let letters = word.letters();
        let has_repeats = word.mask().count_ones() < letters.len() as u32;
        let copies = letters.iter().enumerate().map(move |(place, &letter)| {
            let earlier = &letters[..if has_repeats { place } else { 0 }];
            let nth = earlier.iter().filter(|&&other| other == letter).count();
            Self::Copy { letter, nth: nth as u8 }
        });
        copies.chain(letters.iter().zip(0..).map(|(&letter, place)| Self::At { letter, place }))
    }

    #[inline]
    pub fn is_true_of(self, word: &Word) -> bool {
        match self {
            Self::At { letter, place } => word.letters()[usize::from(place)] == letter,
            Self::Copy { letter, nth: 0 } => word.mask() >> letter & 1 == 1,
            Self::Copy { letter, nth } => word.copies(letter) > nth,
        }
    }

    /// Its number among the questions on words of this `length`.
    #[inline]
    pub fn number(self, length: usize) -> usize {
        match self {
            Self::At { letter, place } => 2 * length * usize::from(letter) + usize::from(place),
            Self::Copy { letter, nth } => {
                2 * length * usize::from(letter) + length + usize::from(nth)
            }
        }
    }

    /// How many questions a puzzle has, if its replies report each letter. Their numbers are under this.
    pub fn count(puzzle: &Puzzle) -> usize {
        2 * puzzle.word_length() * puzzle.symbols().len().min(MASK_BITS)
    }
}

/// The numbers of the questions that each of a puzzle's guesses asks.
pub struct GuessQuestions {
    asked: Vec<u16>,
    pub per_word: usize,
}

impl GuessQuestions {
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

/// An inverted index of some words: for each question, the bit set of the words that say yes to it.
pub struct QuestionIndex {
    sets: Vec<u64>,
    sizes: Vec<u32>,
    width: usize,
    word_length: usize,
}

impl QuestionIndex {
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
    pub fn yes_set(&self, question: Question) -> &[u64] {
        &self.sets[question.number(self.word_length) * self.width..][..self.width]
    }

    /// The number of words that say yes to `question`.
    #[inline]
    pub fn count(&self, question: Question) -> u32 {
        self.sizes[question.number(self.word_length)]
    }

    /// The set of the question with this number, if some of so many `words` say yes to it and others
    /// no.
    #[inline]
    pub fn if_live(&self, number: usize, words: usize) -> Option<&[u64]> {
        let set = &self.sets[number * self.width..][..self.width];
        (1..words as u32).contains(&self.sizes[number]).then_some(set)
    }

    /// The sets of all the questions, by their numbers.
    pub fn all(&self) -> impl Iterator<Item = &[u64]> {
        self.sets.chunks(self.width)
    }

    /// Keeps the words of `set` that give `question` this answer.
    #[inline]
    pub fn keep(&self, set: &mut [u64], question: Question, is_yes: bool) {
        let flip = if is_yes { 0 } else { u64::MAX };
        set.iter_mut().zip(self.yes_set(question)).for_each(|(bits, yes)| *bits &= yes ^ flip);
    }
}
