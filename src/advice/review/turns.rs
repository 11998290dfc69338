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

use std::fmt;
use std::ops::{Add, Sub};

use super::coach::Coach;
use super::effort::{Effort, Topic};
use super::risk::Chance;
use crate::{Clue, Position, Result, WordId};

/// The best score for skill or luck.
const TOP_SCORE: f64 = 99.0;

/// Two chances that are not proven may differ by this much without either guess being the safer.
const ESTIMATE_NOISE: f64 = 0.01;

/// Two proven ones may differ by this much, if they were added up in different orders.
const ROUNDING: f64 = 1e-12;

/// A game, turn by turn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// The turns, in order.
    pub turns: Vec<Turn>,
    /// The mean length of a perfectly played game.
    pub optimal_mean: Option<Estimate>,
    /// The guesses that perfect play makes against the same answer, if that is known.
    pub perfect_game: Option<Vec<WordId>>,
    /// How much each wasted turn lowered the best chance of winning.
    pub(crate) risks_of_waste: Vec<Estimate>,
}

/// One guess, judged.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Turn {
    /// The guess and its reply.
    pub clue: Clue,
    /// The number of candidates before the guess.
    pub candidates: usize,
    /// The best guess. If any was found that is sure to win within the cap, it is one of those.
    pub best: Option<WordId>,
    /// The guesses that this one costs on average against the best.
    pub loss: Option<Estimate>,
    /// The guesses that the reply saved against the average reply.
    pub luck: Option<Estimate>,
    /// The best chance of winning within the cap once this guess is made, from 0 to 1.
    pub chance: Estimate,
    /// How much lower that is than after the safest guess.
    pub risk: Estimate,
    /// If there is a risk, the guess with the best chance.
    pub safest: Option<WordId>,
    /// Whether all of this is proven.
    pub exact: bool,
    /// Whether the figures are for play without the cap, since no sure win was found after the guess.
    pub cap_lifted: bool,
    /// Whether it is proven to give up a sure win within the cap.
    pub gives_up_win: bool,
}

/// What the searches found at one position of a game.
struct Finding {
    best: Option<WordId>,
    before: Option<Estimate>,
    played: Option<Estimate>,
    /// Whether `played` is exact or, if there is none, proven not to exist.
    is_settled: bool,
    /// Whether `best` is proven too.
    proven: bool,
}

impl Coach<'_> {
    /// Judges each turn of a game, which need not be finished. `answer` is the word that was to be
    /// found, if that is known.
    ///
    /// # Errors
    /// As for [`Puzzle::position`](crate::Puzzle::position) and [`Coach::advise`].
    pub fn review(&self, clues: &[Clue], answer: Option<WordId>) -> Result<Review> {
        self.review_with_waste(clues, &[], answer)
    }

    /// The same for a game that spent turns on guesses that were refused. `wasted` has, for each of those,
    /// the number of clues before it.
    pub(crate) fn review_with_waste(
        &self,
        clues: &[Clue],
        wasted: &[usize],
        answer: Option<WordId>,
    ) -> Result<Review> {
        let uncapped = self.without_cap();
        let (mut position, mut turns, mut risks_of_waste) =
            (self.start.clone(), Vec::new(), Vec::new());
        let guess_at = |index: usize| {
            clues.get(index).filter(|_| !wasted.contains(&index)).map(|clue| clue.guess)
        };
        let mut now = self.find(&position, guess_at(0))?;
        let mut optimal_mean = now.before;
        for index in 0..=clues.len() {
            for _ in wasted.iter().filter(|&&after| after == index) {
                let before = self.best_chance(&position)?;
                position = position.after_waste();
                let risk = before - self.best_chance(&position)?;
                risks_of_waste.push(Estimate { value: risk.value.max(0.0), ..risk });
            }
            let Some(&clue) = clues.get(index) else { break };
            if wasted.contains(&index) {
                now = self.find(&position, Some(clue.guess))?;
            }
            let after = position.after(clue)?;
            let next = self.find(&after, guess_at(index + 1))?;
            let mut turn = Turn::new(&position, clue, &now, &next);
            if turn.loss.is_none() {
                let free = uncapped.find(&position, Some(clue.guess))?;
                let lifted = Turn::new(&position, clue, &free, &uncapped.find(&after, None)?);
                if index == 0 {
                    optimal_mean = optimal_mean.or(free.before);
                }
                let lifted = Turn { best: turn.best.or(lifted.best), cap_lifted: true, ..lifted };
                turn = lifted.with_risk(&position, &now)?;
            }
            turns.push(turn);
            (position, now) = (after, next);
        }

        let last = &position;
        let answer = answer.or(last.candidates().next().filter(|_| last.candidate_count() == 1));
        let perfect_game = match self.perfect_game(answer)? {
            None => uncapped.perfect_game(answer)?,
            game => game,
        };
        Ok(Review { turns, optimal_mean, perfect_game, risks_of_waste })
    }

    /// The best chance of winning within the cap.
    fn best_chance(&self, position: &Position) -> Result<Estimate> {
        Ok(match position.guesses_left() {
            Some(0) => Estimate::exactly(0.0),
            Some(_) if self.best(position, Effort::Full)?.suggestions.is_empty() => {
                Chance::best(position)?.of_winning
            }
            _ => Estimate::exactly(1.0),
        })
    }

    /// Values a position, and the `guess` that was played there.
    fn find(&self, position: &Position, guess: Option<WordId>) -> Result<Finding> {
        if position.is_won() {
            let before = Some(Estimate::exactly(0.0));
            return Ok(Finding {
                best: None,
                before,
                played: None,
                is_settled: true,
                proven: true,
            });
        }
        let found = self.best(position, Effort::Full)?;
        let listed = found.suggestions.iter().find(|each| Some(each.guess) == guess && each.exact);
        let (played, is_settled) = match guess {
            Some(guess) if listed.is_none() => {
                let valued = self.ask(position, Topic::Total(guess), Effort::Full)?;
                (valued.suggestions.first().copied(), valued.proven)
            }
            _ => (listed.copied(), true),
        };
        // A search that was cut short may have missed that the guess played is better.
        let rivals = found.suggestions.first().copied().into_iter().chain(played);
        let best = rivals.min_by_key(|each| each.total);
        let before = best.and_then(|best| best.mean(position));
        Ok(Finding {
            best: best.map(|best| best.guess),
            before: before.map(|mean| Estimate { exact: found.proven, ..mean }),
            played: played.and_then(|played| played.mean(position)),
            is_settled,
            proven: found.proven && is_settled,
        })
    }

    fn perfect_game(&self, answer: Option<WordId>) -> Result<Option<Vec<WordId>>> {
        let Some(answer) = answer else { return Ok(None) };
        let mut position = self.start.clone();
        while !position.is_won() {
            let found = self.best(&position, Effort::Full)?;
            let Some(best) = found.suggestions.first() else { return Ok(None) };
            let reply = position.puzzle().reply(best.guess, answer);
            position = position.after(Clue { guess: best.guess, reply })?;
        }
        Ok(Some(position.clues().iter().map(|clue| clue.guess).collect()))
    }
}

impl Review {
    /// The sum of the losses, if every turn has one.
    pub fn loss(&self) -> Option<Estimate> {
        self.turns.iter().try_fold(Estimate::exactly(0.0), |sum, turn| Some(sum + turn.loss?))
    }

    /// The sum of the luck, if every turn has it.
    pub fn luck(&self) -> Option<Estimate> {
        self.turns.iter().try_fold(Estimate::exactly(0.0), |sum, turn| Some(sum + turn.luck?))
    }
}

impl Turn {
    /// The turn on which `clue` was played at `position`, from what was found there and after it.
    fn new(position: &Position, clue: Clue, now: &Finding, next: &Finding) -> Self {
        let after = next.before.map(|mean| mean + Estimate::exactly(1.0));
        let luck = now.played.zip(after).map(|(played, after)| played - after);
        let loss = luck.and(now.played.zip(now.before)).map(|(played, before)| played - before);
        Self {
            clue,
            candidates: position.candidate_count(),
            best: now.best,
            loss,
            luck,
            chance: Estimate::exactly(1.0),
            risk: Estimate::exactly(0.0),
            safest: None,
            exact: now.proven && (now.played.is_none() || luck.is_some_and(|luck| luck.exact)),
            cap_lifted: false,
            gives_up_win: false,
        }
    }

    /// Adds the chances of a turn that may not win in time. `capped` is what was found at its
    /// `position` among the guesses that are sure to.
    fn with_risk(self, position: &Position, capped: &Finding) -> Result<Self> {
        if capped.played.is_some() || position.guesses_left().is_none() {
            return Ok(self);
        }
        if position.guesses_left() == Some(0) {
            return Ok(Self { chance: Estimate::exactly(0.0), ..self });
        }
        let chance = Chance::after(position, self.clue.guess)?.of_winning;
        let safest = match capped.best {
            Some(guess) => Chance::sure(guess),
            None => Chance::best(position)?,
        };
        let risk = safest.of_winning - chance;
        let risk = Estimate { value: risk.value.max(0.0), ..risk };
        let gives_up_win =
            capped.best.is_some() && (capped.is_settled || chance.exact) && risk.value > 0.0;
        let is_risky =
            gives_up_win || risk.value > if risk.exact { ROUNDING } else { ESTIMATE_NOISE };
        Ok(Self {
            chance,
            risk,
            safest: is_risky.then_some(safest.guess),
            exact: self.exact && risk.exact,
            gives_up_win,
            ..self
        })
    }

    /// From 0, for a guess that costs a whole turn or a sure win, to 99, for one that costs nothing.
    pub fn skill_score(&self) -> Option<u8> {
        let loss = if self.gives_up_win { 1.0 } else { self.loss?.value.max(self.risk.value) };
        Some((TOP_SCORE * (1.0 - loss.clamp(0.0, 1.0))).floor() as u8)
    }

    /// From 0, for a reply that costs a whole guess, through 50 to 99, for one that saves as much.
    pub fn luck_score(&self) -> Option<u8> {
        Some((50.0 + 50.0 * self.luck?.value).round().clamp(0.0, TOP_SCORE) as u8)
    }
}

/// A number of guesses that may rest on a search that was cut short. If so, it prints after a `~`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The number.
    pub value: f64,
    /// Whether all that it rests on is proven.
    pub exact: bool,
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.exact { "" } else { "~" })?;
        self.value.fmt(f)
    }
}

impl Estimate {
    pub(crate) fn exactly(value: f64) -> Self {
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
