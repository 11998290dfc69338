//! A search from start to end: set it up, run the schedule, take the verdict, extract the tree.

use web_time::Instant;

use super::extract;
use super::limits::Limits;
use super::model::Total;
use super::objective::Objective;
use super::request::Search;
use super::root::{Plan, Question, Schedule, Setup, Step, Verdict, Wanted};
use super::shard::Shard;
use super::solution::{Progress, Row, Solution, Status};
use crate::{Error, ErrorKind, Remedy, Result};

impl Search<'_> {
    /// Runs the search on the current thread pool.
    ///
    /// # Errors
    /// If the game is already won, the mode forbids one of the guesses, the matrix does not fit
    /// the memory ceiling, the journal cannot be written, or options do not go together.
    pub fn run(&self) -> Result<Solution> {
        self.check()?;
        rayon::scope(|_| self.run_on_pool())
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
        let deadline = self.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        let limits = Limits { interrupt: self.interrupt, deadline, nodes: self.node_limit };
        let threads = if self.node_limit.is_some() { 1 } else { rayon::current_num_threads() };
        let setup = Setup::new(self.position, self.guesses.as_deref(), self.shard, threads)?;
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
        let was_stopped = schedule.run(self.plan(&setup), limits)?;

        let verdict = Verdict::new(&ledger, question, was_stopped);
        check_totals(&verdict)?;
        let tree = |best| extract::tree(self.position, &setup, &ledger, best, verdict.is_settled);
        Ok(Solution {
            tree: if self.with_tree { verdict.best.map(tree) } else { None },
            rows: verdict.rows,
            proven: verdict.is_proven,
            lower_bound: verdict.lower_bound.number(),
            stopped: was_stopped && !verdict.is_settled,
            nodes: setup.engine.nodes(),
        })
    }

    fn wanted(&self) -> Wanted {
        Wanted {
            rows: self.top.unwrap_or(if self.guesses.is_some() { usize::MAX } else { 1 }),
            // No row could show a higher total, so the highest bound dismisses nothing.
            bound: self.bound.filter(|&bound| bound < u32::MAX).map(Total::from),
            // The tree may open with any guess that ties for the first row.
            keeps_ties: self.with_tree,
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
                best: step.leader.map(|leader| Row::found(&leader, self.objective, false)),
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
