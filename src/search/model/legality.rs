//! Which of a frame's guesses a clue rules out.

use std::borrow::Cow;

use super::question::Question;
use super::yeses::Yeses;
use crate::kernels::Columns;
use crate::{Clue, Puzzle, WordId};

pub enum Legality {
    /// Every guess stays legal.
    Free,
    /// A guess must say yes wherever the answer has. If it `needs_fit`, the same goes for no.
    ByQuestions { guesses: Yeses, needs_fit: bool },
    /// A reply does not answer each question, so the guesses' letters are tested against it.
    ByLetters(Columns),
}

impl Legality {
    pub fn new(puzzle: &Puzzle, guesses: &[WordId]) -> Self {
        if !puzzle.mode().limits_guesses() {
            Self::Free
        } else if puzzle.game().rule().reports_each_letter {
            let guesses = Yeses::new(puzzle, guesses.iter().copied());
            Self::ByQuestions { guesses, needs_fit: puzzle.mode().needs_fit() }
        } else {
            Self::ByLetters(puzzle.columns(guesses))
        }
    }

    /// The lanes of `legal` that the mode still allows once `answer` has replied to `guess`.
    #[inline]
    pub fn after<'a>(
        &self,
        puzzle: &Puzzle,
        legal: &'a [u64],
        guess: WordId,
        answer: WordId,
    ) -> Cow<'a, [u64]> {
        let mut legal = Cow::Borrowed(legal);
        match self {
            Self::Free => {}
            Self::ByQuestions { .. } => {
                Question::all_of(puzzle.letters(guess)).for_each(|question| {
                    self.heed(&mut legal, question, question.is_true_of(puzzle.letters(answer)));
                });
            }
            Self::ByLetters(letters) => {
                let clue = Clue { guess, reply: puzzle.reply(guess, answer) };
                if let Some(filter) = puzzle.legality_filter(clue) {
                    filter.narrow(puzzle.level(), letters, legal.to_mut());
                }
            }
        }
        legal
    }

    /// Whether it is known that every guess of `legal` says yes to `question`.
    pub fn demands(&self, legal: &[u64], question: Question) -> bool {
        let Self::ByQuestions { guesses, .. } = self else { return false };
        legal.iter().zip(guesses.to(question)).all(|(legal, yeses)| legal & !yeses == 0)
    }

    /// Drops the lanes of `legal` that the answer to one question rules out.
    #[inline]
    pub fn heed(&self, legal: &mut Cow<[u64]>, question: Question, is_yes: bool) {
        if let Self::ByQuestions { guesses, needs_fit } = self
            && (is_yes || *needs_fit)
        {
            guesses.keep(legal.to_mut(), question, is_yes);
        }
    }
}
