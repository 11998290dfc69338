//! The optimal strategy for the length of one sweep.
//!
//! After an opening there is a search for each part. They share one time limit, and the sweep is
//! proven only if they all are.

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use web_time::Instant;

use super::claim::{Claim, Condition};
use crate::lock::lock;
use crate::search::Optimal;
use crate::strategy::{Plan, Ranking, Strategy};
use crate::{Position, Puzzle, Result};

/// The least share of the time left that a search gets. A small part needs more than its
/// proportion just to set up, and hands back what it does not use.
const LEAST_SHARE: f64 = 0.125;

pub(super) struct Planner {
    optimal: Optimal,
    /// The time for all the searches, and when it began.
    time_limit: Option<(Duration, Instant)>,
    plans_in_turn: bool,
    so_far: Mutex<SoFar>,
}

struct SoFar {
    /// The answers that no plan has a game for.
    unplanned: usize,
    /// `None` until there is a plan.
    claim: Option<Claim>,
}

impl Planner {
    /// `time_limit` counts from now, and takes the place of the strategy's own.
    pub(super) fn new(optimal: Optimal, time_limit: Option<Duration>, puzzle: &Puzzle) -> Self {
        Self {
            optimal,
            time_limit: time_limit.map(|limit| (limit, Instant::now())),
            plans_in_turn: time_limit.is_some() || !puzzle.has_room_for_matrix(),
            so_far: Mutex::new(SoFar { unplanned: puzzle.answers().len(), claim: None }),
        }
    }

    /// Whether it must be asked for one plan at a time, to share out scarce time or memory.
    pub(super) fn plans_in_turn(&self) -> bool {
        self.plans_in_turn
    }

    /// What is proven of its plans together, if it made any.
    pub(super) fn claim(&self) -> Option<Claim> {
        self.so_far().claim.clone()
    }

    /// The strategy, with the share of the time left that is due to so many candidates.
    fn with_time_for(&self, candidates: usize) -> Optimal {
        let Some((limit, start)) = self.time_limit else { return self.optimal };
        let share = (candidates as f64 / self.so_far().unplanned as f64).max(LEAST_SHARE);
        let left = limit.saturating_sub(start.elapsed());
        self.optimal.time_limit(if share < 1.0 { left.mul_f64(share) } else { left })
    }

    fn so_far(&self) -> MutexGuard<'_, SoFar> {
        lock(&self.so_far)
    }
}

impl Strategy for Planner {
    fn rank(&self, position: &Position, top: usize) -> Result<Ranking> {
        self.with_time_for(position.candidate_count()).rank(position, top)
    }

    fn plan(&self, position: &Position) -> Result<Option<Plan>> {
        let candidates = position.candidate_count();
        let found = self.with_time_for(candidates).find_plan(position, !self.plans_in_turn)?;
        let mut so_far = self.so_far();
        so_far.unplanned -= candidates;
        let claim = so_far.claim.get_or_insert_default();
        claim.reason = claim.reason.into_iter().chain(found.reason).min();
        if found.lifts_cap {
            claim.conditions = vec![Condition::CapLifted];
        }
        Ok(Some(found.value))
    }
}
