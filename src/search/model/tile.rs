//! A tile, as a condition on the answer.

use super::question::Question;
use crate::words::{Letter, Word};

/// A letter of a guess and its colour, as if the guess had no other copy of the letter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tile {
    pub letter: Letter,
    /// Whether the answer has the letter at all.
    pub is_held: bool,
    /// A place, and whether the letter is there. `None` where that tells nothing.
    pub at: Option<(u8, bool)>,
}

impl Tile {
    /// Its questions, each with the answer that it stands for.
    #[inline]
    pub fn answers(self) -> impl Iterator<Item = (Question, bool)> {
        let Self { letter, is_held, at } = self;
        let at = at.map(|(place, is_there)| (Question::At { letter, place }, is_there));
        [(Question::Copy { letter, nth: 0 }, is_held)].into_iter().chain(at)
    }

    #[inline]
    pub fn is_shown_by(self, answer: &Word) -> bool {
        let Self { letter, is_held, at } = self;
        let fits =
            |(place, is_there)| Question::At { letter, place }.is_true_of(answer) == is_there;
        Question::Copy { letter, nth: 0 }.is_true_of(answer) == is_held && at.is_none_or(fits)
    }
}
