//! A search from start to end: set it up, run the schedule, take the verdict, extract the tree.

use std::sync::OnceLock;
use std::time::Duration;

use super::extract::{self, Start};
use super::limits::Limits;
use super::model::{Total, Weight};
use super::objective::Objective;
use super::reason::Reason;
use super::root::{Budget, Method, Query, Schedule, Setup, Step, Then, Verdict, Wanted};
use super::search::{Search, TreeKind};
use super::shard::Shard;
use super::solution::{Progress, Row, Solution, Status};
use super::stack;
use super::worker::Worker;
use crate::sort;
use crate::{Error, ErrorKind, Result, Ties};

impl Search<'_> {
    /// Runs the search on the current thread pool.
    ///
    /// # Errors
    /// If the game is already won, the mode forbids one of the guesses, the matrix does not fit
    /// the memory ceiling, the journal cannot be written, or options do not go together.
    pub fn run(&self) -> Result<Solution> {
        self.check()?;
        if self.then != Then::Free && self.position.candidate_count() == 1 {
            // The opening is over before it has begun.
            return Self { guesses: None, then: Then::Free, top: None, ..self.clone() }.run();
        }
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
            return Err(error.with_remedy(
                "fix the longest game with --max-guesses in place of --minimize=worst",
            ));
        }
        if self.objective == Objective::Losses && self.guesses_left.is_none() {
            return Err(Error::bad_input("no game is lost without a cap")
                .with_remedy("--max-guesses sets one"));
        }
        if self.then != Then::Free && (self.journal.is_some() || self.shard != Shard::WHOLE) {
            return Err(Error::bad_input(
                "journals and shards are for single guesses, not openings",
            ));
        }
        if self.shard != Shard::WHOLE && self.position.puzzle().ties() != Ties::Alphabetical {
            return Err(Error::bad_input(
                "shards are merged with ties in alphabetical order, so they take no other",
            ));
        }
        if self.then == Then::AnyWord { self.check_pairs() } else { Ok(()) }
    }

    fn check_pairs(&self) -> Result<()> {
        const MOST_ROWS: usize = 1_000_000;
        let mode = self.position.puzzle().mode();
        if mode.limits_guesses() {
            return Err(Error::bad_input(format!(
                "the best pair is for normal mode: in {mode} mode, most replies forbid the second word"
            )));
        }
        if self.bound.is_some() {
            return Err(Error::bad_input("a bound is for single guesses, not for the best pair"));
        }
        let words = self.position.legal_guesses().count();
        let pairs = self.guesses.as_ref().map_or(words, Vec::len).saturating_mul(words - 1);
        if pairs.min(self.wanted().rows) > MOST_ROWS {
            let message = format!("there are {pairs} pairs; ask for at most 1,000,000 rows");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        Ok(())
    }

    /// Whether each of the caller's guesses gets a row, whatever is found.
    fn names_rows(&self) -> bool {
        self.guesses.is_some() && self.then != Then::AnyWord
    }

    fn wants_shortest_tree(&self) -> bool {
        self.tree == Some(TreeKind::Shortest) && self.objective != Objective::Losses
    }

    fn run_on_pool(&self) -> Result<Solution> {
        // Setting up, finding some strategy and extracting the tree may run a little over.
        let grace = OnceLock::new();
        let whole = Limits::new(self.interrupt, self.time_limit, None);
        let closing = whole.with_grace(&grace);
        let limits = Limits::new(self.interrupt, self.time_to_search(), self.node_limit);

        let threads = if self.node_limit.is_some() { 1 } else { rayon::current_num_threads() };
        let budget = Budget::new(self.position, threads, self.has_siblings)?;
        let setup = Setup::new(self.scope(), budget, closing);
        let Some(setup) = setup else { return Ok(self.unstarted(whole.reason())) };
        let mut ledger = setup.ledger();
        if let Some(journal) = self.journal {
            journal.resume(self.position, self.objective, self.shard, &mut ledger)?;
        }
        let query = Query {
            wanted: self.wanted(),
            objective: self.objective,
            names_guesses: self.names_rows(),
            lists_pairs: self.then == Then::AnyWord,
            elsewhere: setup.elsewhere(),
        };

        let on_step = |step| self.report(step);
        let schedule = Schedule::new(&setup, &mut ledger, query, &on_step);
        let stop = schedule.run(self.method(&setup), limits, closing)?;
        if let Some(journal) = self.journal {
            journal.finish(self.position.puzzle(), &ledger)?;
        }
        let verdict = Verdict::new(&ledger, query, stop);

        let mut tree = None;
        if let (Some(_), Some(best)) = (self.tree, verdict.best) {
            let mut start = Start::as_found(&setup, &ledger, best);
            if self.wants_shortest_tree() && verdict.is_settled {
                let worker = &mut Worker::new(&setup.engine, limits.without_nodes());
                start = Start::shortest(worker, &setup, &ledger, best).unwrap_or(start);
            }
            let worker = &mut Worker::new(&setup.engine, closing);
            tree = extract::tree(worker, self.position, start).ok();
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
        sort::by_key(&mut guesses, |&guess| (!self.position.is_candidate(guess), guess));
        guesses.dedup();
        if self.then == Then::AnyWord {
            guesses.clear();
        }
        let row = |guess| Row::new(guess, None, Status::Unknown, self.objective);
        let heaviest = self.position.weights().into_iter().flatten().fold(1, u32::max);
        let least =
            self.objective.aim().least_of_any(Weight(self.position.weight()), Weight(heaviest));
        Solution {
            rows: guesses.into_iter().take(self.wanted().rows).map(row).collect(),
            proven: false,
            reason: Some(reason),
            lower_bound: least.number(),
            stopped: true,
            tree: None,
            nodes: 0,
        }
    }

    fn wanted(&self) -> Wanted {
        Wanted {
            rows: self.top.unwrap_or(if self.names_rows() { usize::MAX } else { 1 }),
            // A bound that is above every possible total dismisses nothing.
            bound: self
                .bound
                .map(Total::from)
                .filter(|&bound| (bound + Total::from(1)).is_possible()),
            // The tree may open with any guess that ties for the first row.
            keeps_ties: self.wants_shortest_tree() && self.then == Then::Free,
        }
    }

    fn method(&self, setup: &Setup) -> Method {
        // A beam that is as wide as the guess list leaves nothing out.
        let beam = self.beam.filter(|&width| width < setup.frame.guesses.len());
        if self.time_limit.is_some() || self.node_limit.is_some() {
            beam.map_or(Method::TakeTurns, Method::WidenTo)
        } else {
            beam.map_or(Method::Exact, Method::Beam)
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
