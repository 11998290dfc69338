//! The exact value of every legal guess at a position, as a reward for a learner or a chart for a person.

use super::openers;
use crate::search::small::{Small, Value};
use crate::search::{Objective, Search};
use crate::{Position, Result};

/// What is wanted of every guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// The guesses that a game takes on average from here, with the best play after this one. There is
    /// no cap, so it is always finite.
    Mean,
    /// The best chance of winning within the cap after it, from 0 to 1.
    WinRate,
}

impl Measure {
    /// The figure of each of [`Position::legal_guesses`], in order.
    ///
    /// # Errors
    /// If the game is won, the search needs more memory than the puzzle allows, or it is interrupted.
    pub fn of_every_guess(self, position: &Position) -> Result<Vec<f64>> {
        position.check_unfinished()?;
        if let Some(figures) = self.at_once(position) {
            return Ok(figures);
        }
        let search = Search::new(position).recall().all();
        let mut rows = match self {
            Self::Mean => search.without_cap(),
            Self::WinRate => search.minimize(Objective::Losses),
        }
        .run()?
        .rows;
        position.check_interrupt()?;
        rows.sort_unstable_by_key(|row| row.guess);
        Ok(self.figures(position, rows.iter().map(|row| row.total.or(row.losses))))
    }

    /// The same, if that takes no long search and no threads.
    pub fn at_once(self, position: &Position) -> Option<Vec<f64>> {
        position.check_unfinished().ok()?;
        let all = |figure| Some(vec![figure; position.legal_count()]);
        let small = match (self, position.guesses_left(), openers::totals(position)) {
            (Self::Mean, _, Some(stored)) => {
                return Some(
                    self.figures(position, stored.iter().map(|own| Some(own.with_no_cap))),
                );
            }
            // Every stored opener has a total within the cap.
            (Self::WinRate, None, _) | (Self::WinRate, Some(openers::CAP_OF_TOTALS..), Some(_)) => {
                return all(1.0);
            }
            (Self::WinRate, Some(0), _) => return all(0.0),
            (Self::Mean, ..) => Small::new(position, Objective::Total, None),
            (Self::WinRate, left, _) => Small::new(position, Objective::Losses, left),
        };
        Some(self.figures(position, small?.of_all().ok()?.into_iter()))
    }

    fn figures(self, position: &Position, values: impl Iterator<Item = Value>) -> Vec<f64> {
        let whole = f64::from(position.weight());
        let shares = values.map(|value| value.expect("only a cap leaves no total") as f64 / whole);
        shares.map(|share| if self == Self::Mean { share } else { 1.0 - share }).collect()
    }
}
