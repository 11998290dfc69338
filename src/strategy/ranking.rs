//! Guesses in order of score, and the one rule for ties.

use std::cmp::Reverse;

use crate::{Position, Result, WordId};

/// A guess with a strategy's score for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scored {
    /// The word.
    pub guess: WordId,
    /// Its score, in the strategy's own unit.
    pub score: f64,
}

/// Guesses, best first. Of equal scores, a candidate comes first, a heavier before a lighter, and
/// then the puzzle's order of [`Ties`](crate::Ties).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ranking {
    /// The guesses.
    pub guesses: Vec<Scored>,
    /// For a strategy that searches, whether the search was exhaustive.
    pub proven: Option<bool>,
}

impl Ranking {
    /// Guesses that are already in order.
    pub fn new(guesses: Vec<Scored>, proven: Option<bool>) -> Self {
        Self { guesses, proven }
    }

    /// The `top` guesses with the highest scores.
    ///
    /// # Errors
    /// If the game is already won.
    pub fn highest(
        position: &Position,
        scores: impl IntoIterator<Item = (WordId, f64)>,
        top: usize,
    ) -> Result<Self> {
        Self::by(position, scores, top, |score| -score)
    }

    /// The `top` guesses with the lowest scores.
    ///
    /// # Errors
    /// If the game is already won.
    pub fn lowest(
        position: &Position,
        scores: impl IntoIterator<Item = (WordId, f64)>,
        top: usize,
    ) -> Result<Self> {
        Self::by(position, scores, top, |score| score)
    }

    /// The guesses without their scores.
    pub fn words(&self) -> impl ExactSizeIterator<Item = WordId> + '_ {
        self.guesses.iter().map(|scored| scored.guess)
    }

    fn by(
        position: &Position,
        scores: impl IntoIterator<Item = (WordId, f64)>,
        top: usize,
        cost: impl Fn(f64) -> f64,
    ) -> Result<Self> {
        position.check_unfinished()?;
        let scores = scores.into_iter().map(|(guess, score)| Scored { guess, score });
        let tie = |&Scored { guess, .. }: &Scored| {
            let weight = position.is_candidate(guess).then(|| position.puzzle().weight(guess));
            (Reverse(weight), position.puzzle().tie_rank(guess))
        };
        // Adding zero makes -0.0 and 0.0 a tie.
        let cost = |scored: &Scored| cost(scored.score) + 0.0;
        let order =
            |a: &Scored, b: &Scored| cost(a).total_cmp(&cost(b)).then_with(|| tie(a).cmp(&tie(b)));
        if top == 1 {
            return Ok(Self::new(scores.min_by(order).into_iter().collect(), None));
        }
        let mut guesses: Vec<_> = scores.collect();
        if top < guesses.len() {
            guesses.select_nth_unstable_by(top, order);
            guesses.truncate(top);
        }
        guesses.sort_unstable_by(order);
        Ok(Self::new(guesses, None))
    }
}
