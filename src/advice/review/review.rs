//! The skill and luck of each turn of a game.
//!
//! Three means describe a turn, each counting the guesses from that turn on:
//!
//! ```text
//! before    with perfect play
//! played    after the guess that was made, and then perfect play     loss = played - before
//! after     the same, once its reply is known                        luck = played - after
//! ```
//!
//! One turn's `after` is 1 more than the next turn's `before`. So the sum of the losses, less the
//! sum of the luck, is the guesses used less the first `before`. That holds for estimates too,
//! since each position is valued once.

use std::ops::{Add, Sub};

use super::advice::Suggestion;
use super::coach::Coach;
use super::effort::{Occasion, Request};
use crate::{Clue, Position, Result, WordId};

/// A number of guesses that may rest on a search that was cut short.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The number.
    pub value: f64,
    /// Whether all that it rests on is proven.
    pub exact: bool,
}

impl Estimate {
    /// What stands before the number where it is shown: `~`, unless it is exact.
    pub(crate) fn mark(self) -> &'static str {
        if self.exact { "" } else { "~" }
    }
}

/// A game, turn by turn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// The turns, in order.
    pub turns: Vec<Turn>,
    /// The mean length of a perfectly played game, if a way was found to win them all.
    pub optimal_mean: Option<Estimate>,
}

/// One guess, judged.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Turn {
    /// The guess and its reply.
    pub clue: Clue,
    /// The number of candidates before the guess.
    pub candidates: usize,
    /// The best guess, if one was found that is sure to win within the cap.
    pub best: Option<WordId>,
    /// The guesses that this one costs on average against the best. `None` if no way was found
    /// to be sure of a win after it.
    pub loss: Option<Estimate>,
    /// The guesses that the reply saved against the average reply. `None` when the loss is.
    pub luck: Option<Estimate>,
    /// Whether all of this is proven, including what is `None`.
    pub exact: bool,
}

impl Review {
    /// Of a game with a finding for each of its positions.
    pub(super) fn of(clues: &[Clue], positions: &[Position], findings: &[Finding]) -> Self {
        let turn = |(index, &clue): (usize, &Clue)| {
            let (now, next) = (&findings[index], &findings[index + 1]);
            let after = next.before.map(|mean| mean + Estimate::exactly(1.0));
            let luck = now.played.zip(after).map(|(played, after)| played - after);
            let loss = luck.and(now.played.zip(now.before)).map(|(played, before)| played - before);
            let exact = now.proven && (now.played.is_none() || luck.is_some_and(|luck| luck.exact));
            let candidates = positions[index].candidate_count();
            Turn { clue, candidates, best: now.best, loss, luck, exact }
        };
        Self {
            turns: clues.iter().enumerate().map(turn).collect(),
            optimal_mean: findings[0].before,
        }
    }

    /// The sum of the losses, if every turn has one.
    pub fn loss(&self) -> Option<Estimate> {
        self.turns.iter().try_fold(Estimate::exactly(0.0), |sum, turn| Some(sum + turn.loss?))
    }

    /// The sum of the luck, if every turn has it.
    pub fn luck(&self) -> Option<Estimate> {
        self.turns.iter().try_fold(Estimate::exactly(0.0), |sum, turn| Some(sum + turn.luck?))
    }
}

/// What the searches found about one turn.
pub(super) struct Finding {
    best: Option<WordId>,
    before: Option<Estimate>,
    played: Option<Estimate>,
    proven: bool,
}

impl<'p> Coach<'p> {
    /// Judges each turn of a game, which need not be finished.
    ///
    /// # Errors
    /// As for [`Puzzle::position`](crate::Puzzle::position) and [`Coach::advise`].
    pub fn review(&mut self, clues: &[Clue]) -> Result<Review> {
        let positions = self.positions(clues)?;
        let guesses = clues.iter().map(|clue| Some(clue.guess)).chain([None]);
        let findings =
            positions.iter().zip(guesses).map(|(position, guess)| self.find(position, guess));
        let findings = findings.collect::<Result<Vec<_>>>()?;

        Ok(Review::of(clues, &positions, &findings))
    }

    /// The position before each clue, and the one after the last.
    pub(super) fn positions(&self, clues: &[Clue]) -> Result<Vec<Position<'p>>> {
        let mut positions = vec![self.start.clone()];
        for (turn, &clue) in clues.iter().enumerate() {
            positions.push(positions[turn].after(clue)?);
        }
        Ok(positions)
    }

    pub(super) fn find(
        &mut self,
        position: &Position<'_>,
        guess: Option<WordId>,
    ) -> Result<Finding> {
        if position.is_won() {
            return Ok(Finding {
                best: None,
                before: Some(Estimate::exactly(0.0)),
                played: None,
                proven: true,
            });
        }
        let advice = self.best(position, Occasion::Review)?;
        let listed = advice.suggestions.iter().find(|each| Some(each.guess) == guess && each.exact);
        let (played, settled) = match guess {
            Some(guess) if listed.is_none() => {
                let valued = self.ask(position, Request::Total(guess), Occasion::Review)?;
                (valued.suggestions.first().copied(), valued.proven)
            }
            _ => (listed.copied(), true),
        };
        // A search that was cut short may have missed that the guess played is better.
        let best = advice
            .suggestions
            .first()
            .copied()
            .into_iter()
            .chain(played)
            .min_by_key(|each| each.total);
        let mean = |suggestion: Suggestion, exact| {
            let value = suggestion.total? as f64 / f64::from(position.weight());
            Some(Estimate { value, exact })
        };
        Ok(Finding {
            best: best.map(|best| best.guess),
            before: best.and_then(|best| mean(best, advice.proven)),
            played: played.and_then(|played| mean(played, played.exact)),
            proven: advice.proven && settled,
        })
    }
}

impl Estimate {
    fn exactly(value: f64) -> Self {
        Self { value, exact: true }
    }
}

impl Add for Estimate {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { value: self.value + other.value, exact: self.exact && other.exact }
    }
}

impl Sub for Estimate {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { value: self.value - other.value, exact: self.exact && other.exact }
    }
}
