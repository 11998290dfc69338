//! Words as the yes-or-no questions that they ask.
//!
//! A Wordle guess of n letters asks 2n questions, and the reply says exactly that much. As an
//! answer, a word says yes to its own questions, and no to all others.

use crate::Puzzle;
use crate::words::{Letter, Word};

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
        let copies = letters.iter().enumerate().map(|(place, &letter)| {
            let nth = letters[..place].iter().filter(|&&other| other == letter).count();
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

    /// How many questions a puzzle has. Their numbers are under this.
    pub fn count(puzzle: &Puzzle) -> usize {
        2 * puzzle.word_length() * puzzle.symbols().len()
    }
}
