//! The search as a strategy.

use std::time::Duration;

use super::search::TreeKind;
use super::{Objective, Search, Solution};
use crate::strategy::{Plan, Ranking, Scored, Strategy};
use crate::{Position, Result};

/// Plays as [`Search`] finds best. A guess's score is the mean number of guesses from it on.
///
/// It wins every game within the cap if it can. If it cannot, it plays as if there were no cap.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Optimal {
    objective: Objective,
    beam: Option<usize>,
    time_limit: Option<Duration>,
}

impl Optimal {
    /// As [`Search::minimize`].
    pub fn minimize(self, objective: Objective) -> Self {
        Self { objective, ..self }
    }

    /// As [`Search::beam`].
    pub fn beam(self, width: usize) -> Self {
        Self { beam: Some(width.max(1)), ..self }
    }

    /// As [`Search::time_limit`], for each search that the strategy makes.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    fn run(&self, search: Search) -> Result<Solution> {
        let search = Search { beam: self.beam, time_limit: self.time_limit, ..search }
            .minimize(self.objective);
        let solution = search.run()?;
        search.position.check_interrupt()?;
        if solution.rows.first().is_some_and(|row| row.total.is_some()) {
            return Ok(solution);
        }
        let uncapped = Search { guesses_left: None, ..search }.run()?;
        search.position.check_interrupt()?;
        Ok(Solution { proven: solution.proven && uncapped.proven, ..uncapped })
    }
}

impl Strategy for Optimal {
    fn rank(&self, position: &Position, top: usize) -> Result<Ranking> {
        let solution = self.run(Search::new(position).top(top))?;
        let mean = |total: u32| f64::from(total) / position.candidate_count() as f64;
        let scored = solution
            .rows
            .iter()
            .filter_map(|row| Some(Scored { guess: row.guess, score: mean(row.total?) }));
        Ok(Ranking::new(scored.collect(), Some(solution.proven)))
    }

    fn plan(&self, position: &Position) -> Result<Option<Plan>> {
        // After an opening, a sweep asks for the plans of all its parts at once.
        let search = Search { has_siblings: true, ..Search::new(position) };
        let solution = self.run(Search { tree: Some(TreeKind::ByTieRule), ..search })?;
        Ok(solution.tree.map(|tree| Plan::new(tree.games(), solution.proven)))
    }
}
