//! The strategies that guess the candidate with the commonest letters.

use super::{Ranking, Strategy};
use crate::words::{MAX_LENGTH, MAX_SYMBOLS, Word};
use crate::{Position, Result, WordId};

/// The candidate whose letters are commonest among the candidates. Ties are drawn by lot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Letters {
    /// Each letter scores the candidates that have it in the same place.
    Position,
    /// Each letter scores its copies in all the candidates, and a repeat scores again.
    Frequency,
    /// Each different letter scores the candidates that have it.
    Distinct,
}

impl Letters {
    /// Each candidate with its score.
    pub(super) fn scores(self, position: &Position) -> Vec<(WordId, u32)> {
        let puzzle = position.puzzle();
        let mut tally = [0; MAX_LENGTH * MAX_SYMBOLS];
        for word in position.candidates() {
            self.for_each_feature(puzzle.letters(word), |feature| tally[feature] += 1);
        }
        let score = |word| {
            let mut score = 0;
            self.for_each_feature(puzzle.letters(word), |feature| score += tally[feature]);
            (word, score)
        };
        position.candidates().map(score).collect()
    }

    /// Numbers the things that are tallied: letters, or letters in their places.
    fn for_each_feature(self, word: &Word, visit: impl FnMut(usize)) {
        let letters = word.letters().iter().map(|&letter| usize::from(letter));
        match self {
            Self::Position => {
                letters.enumerate().map(|(i, letter)| i * MAX_SYMBOLS + letter).for_each(visit);
            }
            Self::Frequency => letters.for_each(visit),
            Self::Distinct => word.distinct_letters().map(usize::from).for_each(visit),
        }
    }
}

impl Strategy for Letters {
    fn rank(&self, position: &Position, top: usize) -> Result<Ranking> {
        let scores = self.scores(position).into_iter().map(|(word, score)| (word, score.into()));
        Ranking::highest(position, scores, top)
    }

    fn choices(&self, position: &Position) -> Result<Vec<WordId>> {
        position.check_unfinished()?;
        let scores = self.scores(position);
        let best = scores.iter().map(|&(_, score)| score).max();
        Ok(scores.iter().filter(|&&(_, score)| Some(score) == best).map(|best| best.0).collect())
    }
}
