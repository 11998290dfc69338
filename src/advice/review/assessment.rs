//! A review for a person: figures for every turn, scores, and the game that perfect play has.

use super::coach::Coach;
use super::effort::Occasion;
use super::review::{Review, Turn};
use crate::{Clue, Result, WordId};

/// The best score for skill or luck.
const TOP_SCORE: f64 = 99.0;

/// All that is said of one game.
#[derive(Clone, Debug)]
pub struct Assessment {
    /// Every turn of it has a loss and a luck.
    pub review: Review,
    /// The indices of the turns whose figures are for play without the cap.
    pub lifted_turns: Vec<usize>,
    /// The index of the first turn whose guess is proven to give up a sure win within the cap. Its
    /// best guess is one that kept it.
    pub risky_turn: Option<usize>,
    /// The best guesses against the same answer, if that is known.
    pub perfect_game: Option<Vec<WordId>>,
}

impl Assessment {
    /// A turn's skill: from 0, for a guess that costs a whole turn or a sure win, to 99, for one
    /// that costs nothing.
    pub fn skill_score(&self, turn: usize) -> Option<u8> {
        let loss =
            if self.risky_turn == Some(turn) { 1.0 } else { self.review.turns[turn].loss?.value };
        Some((TOP_SCORE * (1.0 - loss.clamp(0.0, 1.0))).floor() as u8)
    }

    /// A turn's luck: from 0, for a reply that costs a whole guess, through 50 to 99, for one that
    /// saves as much.
    pub fn luck_score(&self, turn: usize) -> Option<u8> {
        let luck = self.review.turns[turn].luck?.value;
        Some((50.0 + 50.0 * luck).round().clamp(0.0, TOP_SCORE) as u8)
    }
}

impl<'p> Coach<'p> {
    /// Judges a game whose `answer` may be known. A turn after which no win within the cap is sure
    /// is judged without the cap.
    ///
    /// # Errors
    /// As for [`Coach::review`].
    #[doc(hidden)]
    pub fn judge(&mut self, clues: &[Clue], answer: Option<WordId>) -> Result<Assessment> {
        let positions = self.positions(clues)?;
        let last = &positions[clues.len()];
        let answer = answer.or(last.candidates().next().filter(|_| last.candidate_count() == 1));

        let mut review = self.review(clues)?;
        let mut uncapped = self.without_cap();
        let mut lifted_turns = Vec::new();
        let mut risky_turn = None;
        for (index, turn) in
            review.turns.iter_mut().enumerate().filter(|(_, turn)| turn.loss.is_none())
        {
            if turn.exact && turn.best.is_some() {
                risky_turn.get_or_insert(index);
            }
            let findings = [
                uncapped.find(&positions[index], Some(turn.clue.guess))?,
                uncapped.find(&positions[index + 1], None)?,
            ];
            let lifted = Review::of(&[turn.clue], &positions[index..], &findings);
            *turn = Turn { best: turn.best.or(lifted.turns[0].best), ..lifted.turns[0] };
            review.optimal_mean =
                review.optimal_mean.or(lifted.optimal_mean.filter(|_| index == 0));
            lifted_turns.push(index);
        }
        let perfect_game = match self.perfect_game(answer)? {
            None => uncapped.perfect_game(answer)?,
            game => game,
        };
        Ok(Assessment { review, lifted_turns, risky_turn, perfect_game })
    }

    fn perfect_game(&mut self, answer: Option<WordId>) -> Result<Option<Vec<WordId>>> {
        let Some(answer) = answer else { return Ok(None) };
        let mut position = self.start.clone();
        while !position.is_won() {
            let Some(best) = self.best(&position, Occasion::Review)?.suggestions.first().copied()
            else {
                return Ok(None);
            };
            let reply = position.puzzle().reply(best.guess, answer);
            position = position.after(Clue { guess: best.guess, reply })?;
        }
        Ok(Some(position.clues().iter().map(|clue| clue.guess).collect()))
    }
}
