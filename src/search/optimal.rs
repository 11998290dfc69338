//! The search as a strategy.

use std::time::Duration;

use web_time::Instant;

use super::search::TreeKind;
use super::{Objective, Reason, Search, Solution};
use crate::strategy::{Plan, Ranking, Scored, Strategy};
use crate::{Position, Result};

/// A search may run somewhat over its time. If it has run over by more than this, no second search
/// is started, since the two together could end more than a second late.
const SLACK: Duration = Duration::from_millis(300);

/// Plays as [`Search`] finds best. A guess's score is the mean number of guesses from it on,
/// or the share of the games that are lost if that is minimized.
///
/// It wins every game within the cap if it can. If it cannot, it plays as if there were no cap.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Optimal {
    objective: Objective,
    beam: Option<usize>,
    time_limit: Option<Duration>,
}

/// What [`Optimal`] found at one position, and how far that is proven.
pub(crate) struct Found<T> {
    pub value: T,
    /// Why it is not proven best, if it is not.
    pub reason: Option<Reason>,
    /// Whether it is for play without the cap, since no way was found to meet that.
    pub lifts_cap: bool,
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

    /// As [`Search::time_limit`], for each position that the strategy is asked about. A plan has
    /// a game for every candidate, so if none is found in time, a beam of one runs to its end.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// The `top` guesses. After an interrupt, they are the best that were found.
    pub(crate) fn find_ranking(&self, position: &Position, top: usize) -> Result<Found<Ranking>> {
        let Found { value: solution, reason, lifts_cap } =
            self.run(Search::new(position).top(top))?;
        let mean = |total: u64| total as f64 / f64::from(position.weight());
        let scored = solution
            .rows
            .iter()
            .filter_map(|row| Some(Scored { guess: row.guess, score: mean(row.value()?) }));
        let value = Ranking::new(scored.collect(), Some(reason.is_none()));
        Ok(Found { value, reason, lifts_cap })
    }

    /// Plans a game for every candidate. `has_siblings` says that other positions may be planned at
    /// the same time, in the same memory.
    pub(crate) fn find_plan(&self, position: &Position, has_siblings: bool) -> Result<Found<Plan>> {
        let search =
            Search { has_siblings, tree: Some(TreeKind::ByTieRule), ..Search::new(position) };
        let mut found = self.run(search.clone())?;
        position.check_interrupt()?;
        if found.value.tree.is_none() {
            let greedy = Self { beam: Some(1), time_limit: None, ..*self }.run(search)?;
            position.check_interrupt()?;
            // Its games are proven best only by a proof of its own.
            let reason = greedy.reason.and(Some(Reason::TimeLimit));
            found = Found { reason, ..greedy };
        }
        let Found { value: solution, reason, lifts_cap } = found;
        let tree = solution.tree.expect("with no limit and no cap, a search finds a tree");
        Ok(Found { value: Plan::new(tree.games(), reason.is_none()), reason, lifts_cap })
    }

    /// Searches within the cap and, if that gives no strategy, without it in the time left.
    fn run(&self, search: Search) -> Result<Found<Solution>> {
        let started = self.time_limit.map(|limit| (limit, Instant::now()));
        let search = Search { beam: self.beam, time_limit: self.time_limit, ..search }
            .minimize(self.objective);
        let capped = search.run()?;
        let has_strategy = capped.rows.first().is_some_and(|row| row.value().is_some());
        let is_overdue = search.position.check_interrupt().is_err()
            || started.is_some_and(|(limit, start)| start.elapsed().saturating_sub(limit) > SLACK);
        if has_strategy || is_overdue || search.guesses_left.is_none() {
            return Ok(Found { reason: capped.reason, lifts_cap: false, value: capped });
        }
        let time_limit = started.map(|(limit, start)| limit.saturating_sub(start.elapsed()));
        let uncapped = Search { guesses_left: None, time_limit, ..search }.run()?;
        let reason = capped.reason.into_iter().chain(uncapped.reason).min();
        Ok(Found { reason, lifts_cap: true, value: uncapped })
    }
}

impl Strategy for Optimal {
    fn rank(&self, position: &Position, top: usize) -> Result<Ranking> {
        let found = self.find_ranking(position, top)?;
        position.check_interrupt()?;
        Ok(found.value)
    }

    fn plan(&self, position: &Position) -> Result<Option<Plan>> {
        // After an opening, a sweep asks for the plans of all its parts at once.
        Ok(Some(self.find_plan(position, true)?.value))
    }
}
