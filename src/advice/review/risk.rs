//! How much a guess lowers the chance of winning within the cap.
//!
//! Say that light, might and wight are left, with two guesses to go. A guess that tells them apart
//! wins every game. Guessing light wins two in three, so its risk is a third.

use super::effort::{self, Effort, Topic};
use super::openers::{self, CAP_OF_TOTALS};
use super::turns::Estimate;
use crate::search::{Objective, Search};
use crate::{Position, Result, WordId};

/// A guess, and the chance of winning within the cap with the best play after it.
#[derive(Clone, Copy)]
pub(super) struct Chance {
    pub guess: WordId,
    pub of_winning: Estimate,
}

impl Chance {
    pub(super) fn sure(guess: WordId) -> Self {
        Self { guess, of_winning: Estimate::exactly(1.0) }
    }

    /// The chance that `guess` gives at a position that has guesses left.
    pub(super) fn after(position: &Position, guess: WordId) -> Result<Self> {
        let is_usual_start = position.is_start() && position.guesses_left() == Some(CAP_OF_TOTALS);
        if is_usual_start && let Some(stored) = openers::in_hard_mode(position.puzzle(), guess) {
            let lost = stored.losses as f64 / f64::from(position.weight());
            return Ok(Self { guess, of_winning: Estimate::exactly(1.0 - lost) });
        }
        if position.puzzle().is_listed(guess) {
            let search = Search::new(position).guesses([guess]);
            return Self::search(position, search, Topic::Total(guess));
        }
        // A guess outside the list cannot be searched, or win. Its chance is that of its parts.
        let mut of_winning = Estimate::exactly(0.0);
        for (_, part) in position.split(guess) {
            if position.counts(&part) && part.guesses_left() != Some(0) {
                let own = Self::best(&part)?.of_winning;
                let value = own.value * f64::from(part.weight());
                of_winning = of_winning + Estimate { value, ..own };
            }
        }
        of_winning.value /= f64::from(position.weight());
        Ok(Self { guess, of_winning })
    }

    /// The best chance that any guess gives there.
    pub(super) fn best(position: &Position) -> Result<Self> {
        let (search, topic) = (Search::new(position), Topic::Best(1));
        if !position.clues().is_empty()
            || position.candidate_count() <= effort::MOST_SEARCHED_AT_ONCE
        {
            return Self::search(position, search, topic);
        }
        let leaders = search.guesses(effort::leaders(position, topic)?).top(1);
        let best = Self::search(position, leaders, topic)?;
        Ok(Self { of_winning: Estimate { exact: false, ..best.of_winning }, ..best })
    }

    fn search(position: &Position, search: Search, topic: Topic) -> Result<Self> {
        let search = search.minimize(Objective::Losses).recall();
        let nodes = effort::nodes(position, topic, Effort::Full);
        let mut solution = search.clone().node_limit(nodes).run()?;
        if !solution.rows[0].has_strategy() {
            solution = search.beam(1).run()?;
        }
        position.check_interrupt()?;
        let best = solution.rows[0];
        let lost = best.losses.expect("any strategy has its losses") as f64;
        let value = 1.0 - lost / f64::from(position.weight());
        Ok(Self { guess: best.guess, of_winning: Estimate { value, exact: solution.proven } })
    }
}
