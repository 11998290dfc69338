//! A search from start to end: set it up, run the schedule, take the verdict, extract the tree.

use std::sync::OnceLock;
use std::time::Duration;

use super::extract::{self, Opening};
use super::limits::Limits;
use super::model::{Cost, Total};
use super::objective::Objective;
use super::reason::Reason;
use super::root::{Budget, Plan, Question, Schedule, Setup, Step, Verdict, Wanted};
use super::search::{Search, TreeKind};
use super::shard::Shard;
use super::solution::{Progress, Row, Solution, Status};
use super::stack;
use super::worker::Worker;
use crate::{Error, ErrorKind, Remedy, Result};

impl Search<'_> {
    /// Runs the search on the current thread pool.
    ///
    /// # Errors
    /// If the game is already won, the mode forbids one of the guesses, the matrix does not fit
    /// the memory ceiling, the journal cannot be written, or options do not go together.
    pub fn run(&self) -> Result<Solution> {
        self.check()?;
        rayon::scope(|_| stack::with_room(|| self.run_on_pool()))
    }

    fn check(&self) -> Result<()> {
        self.position.check_unfinished()?;
        for &guess in self.guesses.iter().flatten() {
            self.position.check_guess(guess)?;
        }
        if self.guesses.as_ref().is_some_and(Vec::is_empty) {
            return Err(Error::bad_input("there are no guesses to value"));
        }
        let by_totals =
            self.bound.is_some() || self.journal.is_some() || self.shard != Shard::WHOLE;
        if by_totals && self.objective == Objective::Worst {
            let error = Error::bad_input("bounds, journals and shards compare totals");
            return Err(error.with_remedy(Remedy::CapInsteadOfWorst));
        }
        Ok(())
    }

    fn run_on_pool(&self) -> Result<Solution> {
        // Setting up, finding some strategy and extracting the tree may run a little over.
        let grace = OnceLock::new();
        let whole = Limits::new(self.interrupt, self.time_limit, None);
        let closing = whole.with_grace(&grace);
        let limits = Limits::new(self.interrupt, self.time_to_search(), self.node_limit);

        let threads = if self.node_limit.is_some() { 1 } else { rayon::current_num_threads() };
        let budget = Budget::new(self.position, threads, self.has_siblings)?;
        let setup = Setup::new(self.position, self.guesses.as_deref(), self.shard, budget, closing);
        let Some(setup) = setup else { return Ok(self.unstarted(whole.reason())) };
        let mut ledger = setup.ledger(self.guesses_left, self.objective);
        if let Some(journal) = self.journal {
            journal.resume(self.position, self.shard, &mut ledger)?;
        }
        let question = Question {
            wanted: self.wanted(),
            objective: self.objective,
            names_guesses: self.guesses.is_some(),
            elsewhere: setup.elsewhere(ledger.last_cap),
        };

        let on_step = |step| self.report(step);
        let schedule = Schedule::new(&setup, &mut ledger, question, &on_step);
        let stop = schedule.run(self.plan(&setup), limits, closing)?;
        if let Some(journal) = self.journal {
            journal.finish(self.position.puzzle(), &ledger)?;
        }
        let verdict = Verdict::new(&ledger, question, stop);
        check_totals(&verdict)?;

        let mut tree = None;
        if let (Some(kind), Some(best)) = (self.tree, verdict.best) {
            let mut opening = Opening::as_found(&setup, &ledger, best);
            if kind == TreeKind::Shortest && verdict.is_settled {
                let worker = &mut Worker::new(&setup.engine, limits.without_nodes());
                opening = Opening::shortest(worker, &setup, &ledger, best).unwrap_or(opening);
            }
            let worker = &mut Worker::new(&setup.engine, closing);
            tree = extract::tree(worker, self.position, opening).ok();
        }
        Ok(Solution {
            rows: verdict.rows,
            proven: verdict.reason.is_none(),
            reason: verdict.reason,
            lower_bound: verdict.lower_bound.number(),
            stopped: stop.is_some() && !verdict.is_settled,
            tree,
            nodes: setup.engine.nodes(),
        })
    }

    /// The time limit, less a tenth for the tree if one is wanted.
    fn time_to_search(&self) -> Option<Duration> {
        self.time_limit.map(|limit| if self.tree.is_some() { limit - limit / 10 } else { limit })
    }

    /// The result of a search that was stopped before it had rated a guess.
    fn unstarted(&self, reason: Reason) -> Solution {
        let mut guesses = match &self.guesses {
            Some(guesses) => guesses.clone(),
            None => self.position.candidates().take(1).collect(),
        };
        guesses.sort_by_key(|&guess| (!self.position.is_candidate(guess), guess));
        guesses.dedup();
        let row = |guess| Row { guess, total: None, status: Status::Unknown, worst: None };
        Solution {
            rows: guesses.into_iter().take(self.wanted().rows).map(row).collect(),
            proven: false,
            reason: Some(reason),
            lower_bound: Cost::least_of_any(self.position.candidate_count()).number(),
            stopped: true,
            tree: None,
            nodes: 0,
        }
    }

    fn wanted(&self) -> Wanted {
        Wanted {
            rows: self.top.unwrap_or(if self.guesses.is_some() { usize::MAX } else { 1 }),
            // No row could show a higher total, so the highest bound dismisses nothing.
            bound: self.bound.filter(|&bound| bound < u32::MAX).map(Total::from),
            // The tree may open with any guess that ties for the first row.
            keeps_ties: self.tree == Some(TreeKind::Shortest),
        }
    }

    fn plan(&self, setup: &Setup) -> Plan {
        // A beam that is as wide as the guess list leaves nothing out.
        let beam = self.beam.filter(|&width| width < setup.frame.guesses.len());
        if self.time_limit.is_some() || self.node_limit.is_some() {
            beam.map_or(Plan::TakeTurns, Plan::WidenTo)
        } else {
            beam.map_or(Plan::Exact, Plan::Beam)
        }
    }

    /// Tells the journal and the caller of a first guess that is done with.
    fn report(&self, step: Step) -> Result<()> {
        if let (Some(journal), None) = (self.journal, step.beam) {
            journal.record(self.position.puzzle(), &step.entry)?;
        }
        if let Some(on_progress) = self.on_progress {
            on_progress(Progress {
                done: step.done,
                of: step.of,
                beam: step.beam.map(|beam| beam.width),
                best: step.best.map(|best| best.row(self.objective, false)),
            });
        }
        Ok(())
    }
}

/// Refuses a result with a total that the public types cannot hold.
fn check_totals(verdict: &Verdict) -> Result<()> {
    let has_total = |row: &&Row| matches!(row.status, Status::Exact | Status::AtMost);
    let rows_fit = verdict.rows.iter().filter(has_total).all(|row| row.total.is_some());
    let bound_fits = verdict.lower_bound.number().is_some() || !verdict.lower_bound.is_possible();
    if rows_fit && bound_fits {
        return Ok(());
    }
    Err(Error::new(ErrorKind::TooLarge, format!("the total is past the limit of {}", u32::MAX)))
}
