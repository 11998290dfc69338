//! Running a search: passes over the first guesses, by beam or exhaustive, until one settles it.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::time::Instant;

use super::beam::{Beam, Found, Widening};
use super::bounds::NEVER;
use super::contest::{Contest, Entrant};
use super::frame::Frame;
use super::openers::{Opener, Setup};
use super::request::{Objective, Search};
use super::solution::{Progress, Row, Solution, Status};
use super::tuning;
use super::worker::{Limits, Stopped, lock};
use crate::{Error, Game, Result};

pub(super) fn run(search: &Search) -> Result<Solution> {
    let deadline = search.time_limit.and_then(|limit| Instant::now().checked_add(limit));
    let limits = Limits { interrupt: search.interrupt, deadline, nodes: search.node_limit };
    let setup = Setup::new(search)?;
    let mut rounds = Rounds::new(search, &setup)?;

    // A beam that is as wide as the guess list leaves nothing out.
    let beam = search.beam.filter(|&width| width < setup.frame.guesses.len());
    let stopped = match search.time_limit.is_some() || search.node_limit.is_some() {
        true => rounds.widen(beam, limits),
        false => rounds.pass(beam.map(Beam::full), limits),
    };
    if let Some(error) = rounds.failure.take() {
        return Err(error);
    }
    if stopped.is_err() && rounds.placed().is_empty() {
        // The narrowest beam takes a moment, and leaves the caller with a strategy.
        rounds.places = rounds.places.min(search.guesses.as_ref().map_or(1, Vec::len));
        let _ = rounds.pass(Some(Beam::full(1)), Limits::default());
        rounds.places = search.places();
    }
    Ok(rounds.solution(stopped.is_err()))
}

/// A search in progress.
struct Rounds<'a> {
    search: &'a Search<'a>,
    setup: &'a Setup<'a>,
    places: usize,
    /// The caps to try, in guesses from this position: the puzzle's own, or each in turn if the
    /// longest game is to be minimized. A guess's row comes from the first that it can meet.
    caps: std::ops::RangeInclusive<u32>,
    /// The standings under each cap that has been tried.
    contests: Vec<Contest>,
    /// The first frame less the needless guesses, for below the first guess.
    focused: OnceLock<Frame>,
    failure: OnceLock<Error>,
}

impl<'a> Rounds<'a> {
    fn new(search: &'a Search, setup: &'a Setup) -> Result<Self> {
        // Even a wasted first guess leaves only a guess for each candidate to go.
        let enough = setup.frame.answers.len() as u32 + 1;
        let cap = search.guesses_left.map_or(enough, |left| left.min(enough));
        let caps = if search.objective == Objective::Worst { cap.min(1)..=cap } else { cap..=cap };
        let (focused, failure) = (OnceLock::new(), OnceLock::new());
        let mut rounds = Self {
            search,
            setup,
            places: search.places(),
            caps,
            contests: Vec::new(),
            focused,
            failure,
        };
        rounds.add_contest();
        if let Some(journal) = search.journal {
            journal.resume(search.position, search.shard, &mut rounds.contests[0])?;
        }
        Ok(rounds)
    }

    fn add_contest(&mut self) {
        let left = self.caps.start() + self.contests.len() as u32;
        let entrant = |opener: &Opener| {
            Entrant::new(
                opener.guess,
                opener.is_candidate,
                self.setup.engine.sizes.bound(opener.outlook, left),
            )
        };
        let entrants = self.setup.openers.iter().map(entrant).collect();
        self.contests.push(Contest::new(
            entrants,
            self.places,
            self.search.bound,
            self.search.with_tree,
        ));
    }

    /// Takes turns between ever wider beams and the exact search, which picks up where it
    /// stopped. `widest` ends the widening and leaves the exact search out.
    fn widen(&mut self, widest: Option<usize>, limits: Limits) -> Result<(), Stopped> {
        let engine = &self.setup.engine;
        // The exact search's turn, in quarters of the effort of the beam before it. It usually
        // finishes in Wordle, and in Jotto only on small sets.
        let is_small = self.setup.frame.answers.len() <= tuning::MOST_PROVEN_IN_JOTTO;
        let quarters = if engine.puzzle.game() == Game::Wordle || is_small { 256 } else { 1 };
        // A hasty beam has no use where a total is to be beaten, or the width is the caller's.
        let may_hurry = widest.is_none() && self.search.bound.is_none();
        let mut widening = Widening::new();
        loop {
            let mut beam = widening.next(if may_hurry { self.found() } else { Found::Strategy });
            beam.width = beam.width.min(widest.unwrap_or(usize::MAX));
            let before = engine.nodes();
            self.pass(Some(beam), limits)?;
            widening.widen(beam, engine.nodes() - before);
            if Some(beam.width) == widest {
                return Ok(());
            }
            if widest.is_none() {
                let turn = engine.nodes() + (engine.nodes() - before + 100) * quarters / 4;
                let last_turn = beam.width >= self.setup.frame.guesses.len();
                let nodes = if last_turn {
                    limits.nodes
                } else {
                    Some(limits.nodes.map_or(turn, |end| end.min(turn)))
                };
                if self.pass(None, Limits { nodes, ..limits }).is_ok() {
                    return Ok(());
                }
            }
            if self.failure.get().is_some() {
                return Err(Stopped);
            }
            limits.check(engine.nodes())?;
        }
    }

    fn found(&self) -> Found {
        let lowest_open = self.contests.iter().find(|contest| !contest.is_settled());
        if self.contests.iter().all(|contest| contest.leader().is_none()) {
            Found::Nothing
        } else if lowest_open.is_some_and(|contest| contest.leader().is_none()) {
            Found::UnderHigherCap
        } else {
            Found::Strategy
        }
    }

    /// Searches under each cap in turn, until all the rows are filled.
    fn pass(&mut self, beam: Option<Beam>, limits: Limits) -> Result<(), Stopped> {
        let mut placed = HashSet::new();
        for (index, left) in self.caps.clone().enumerate() {
            if index == self.contests.len() {
                self.add_contest();
            }
            let mut contests = std::mem::take(&mut self.contests);
            let contest = &mut contests[index];
            for entrant in
                contest.entrants.iter_mut().filter(|entrant| placed.contains(&entrant.guess))
            {
                *entrant = Entrant::new(entrant.guess, entrant.is_candidate, NEVER);
            }
            contest.set_places(self.places - placed.len());
            let outcome = self.search_openers(contest, left, beam, limits);
            placed.extend(contest.placed().iter().map(|row| row.guess));
            self.contests = contests;
            outcome?;
            if placed.len() >= self.places.min(self.setup.openers.len()) {
                break;
            }
        }
        Ok(())
    }

    /// Searches the first guesses that could still get a row, all threads taking the next in turn.
    fn search_openers(
        &self,
        contest: &mut Contest,
        left: u32,
        beam: Option<Beam>,
        limits: Limits,
    ) -> Result<(), Stopped> {
        let (Setup { engine, frame, openers, .. }, search) = (self.setup, self.search);

        let whole = frame.root(left, beam);
        let mut node = whole;
        if beam.is_none() && !search.position.clues().is_empty() && node.size() > 2 {
            node = node.moved_to(self.focused.get_or_init(|| engine.focus(node)));
        }
        let count = beam
            .filter(|_| search.guesses.is_none())
            .map_or(usize::MAX, |beam| beam.width.max(self.places));
        let hopeful = |&index: &usize| beam.is_none() || contest.entrants[index].bound < NEVER;
        let indices: Vec<_> = (0..openers.len()).filter(hopeful).take(count).collect();
        let (contest, done) = (Mutex::new(contest), AtomicUsize::new(0));

        engine.worker(limits).share(&indices, true, |worker, &index| {
            let open = Some(lock(&contest))
                .filter(|contest| contest.is_open(index))
                .map(|contest| contest.beta(index));
            let is_hasty = beam.is_some_and(|beam| beam.hasty);
            if let Some(beta) = open.filter(|&beta| !is_hasty || beta == NEVER) {
                limits.check(engine.nodes())?;
                let total = worker.try_guess_from(whole, openers[index].lane, node, beta)?;
                lock(&contest).record(index, total, beta, beam);
            }
            let (entrant, best) = {
                let contest = lock(&contest);
                (contest.entrants[index], contest.leader())
            };
            if let Some(journal) = search.journal.filter(|_| beam.is_none()) {
                journal.record(engine.puzzle, &entrant).map_err(|error| {
                    self.failure.get_or_init(|| error);
                    Stopped
                })?;
            }
            if let Some(on_progress) = search.on_progress {
                let best = best.map(|row| Row { worst: self.worst(left), ..row });
                on_progress(Progress {
                    done: done.fetch_add(1, Relaxed) + 1,
                    of: indices.len(),
                    beam: beam.map(|beam| beam.width),
                    best,
                });
            }
            Ok(())
        })
    }

    fn worst(&self, left: u32) -> Option<u32> {
        (self.search.objective == Objective::Worst).then_some(left)
    }

    /// The rows that have a strategy, best first, each with the index of its contest.
    fn placed(&self) -> Vec<(usize, Row)> {
        let mut seen = HashSet::new();
        let rows = self.contests.iter().zip(self.caps.clone()).enumerate().flat_map(
            |(index, (contest, left))| {
                contest
                    .placed()
                    .into_iter()
                    .map(move |row| (index, Row { worst: self.worst(left), ..row }))
            },
        );
        rows.filter(|(_, row)| seen.insert(row.guess)).take(self.places).collect()
    }

    fn solution(&self, stopped: bool) -> Solution {
        let (search, setup, placed) = (self.search, self.setup, self.placed());
        let wanted = self.places.min(setup.openers.len());
        let full = placed.len() == wanted;
        // The contests that the rows depend on, if they have all been held.
        let needed = placed
            .last()
            .filter(|_| full)
            .map_or(self.caps.clone().count(), |&(index, _)| index + 1);
        let held = self.contests.get(..needed);
        let settled = held.is_some_and(|contests| contests.iter().all(Contest::is_settled));

        let mut rows: Vec<_> = placed.iter().map(|&(_, row)| row).collect();
        let listed = search.guesses.is_some() || self.places == usize::MAX;
        if !settled && (search.objective == Objective::Worst || stopped && !listed) {
            rows.iter_mut().for_each(|row| row.status = Status::AtMost);
        }
        if !full && (settled || search.guesses.is_some() || rows.is_empty()) {
            let has_row: HashSet<_> = rows.iter().map(|row| row.guess).collect();
            let rest = self.contests[self.contests.len() - 1].unplaced().into_iter();
            let rest =
                rest.map(
                    |row| if held.is_some() { row } else { Row { status: Status::Unknown, ..row } },
                );
            rows.extend(rest.filter(|row| !has_row.contains(&row.guess)).take(wanted - rows.len()));
        }
        let is_final = |row: &Row| matches!(row.status, Status::Exact | Status::Impossible);
        let proven = settled && setup.elsewhere.is_empty() && rows.iter().all(is_final);
        if proven && search.guesses.is_none() && placed.is_empty() {
            rows.clear();
        }

        // A bound under one cap holds under the lower ones too.
        let index = placed.first().map_or(self.caps.clone().count() - 1, |&(index, _)| index);
        let unsearched =
            if index < self.contests.len() { &setup.elsewhere } else { &setup.openers };
        let by_size = unsearched
            .iter()
            .map(|opener| setup.engine.sizes.bound(opener.outlook, *self.caps.end()));
        let lower_bound =
            by_size.fold(self.contests.get(index).map_or(NEVER, Contest::lower_bound), u32::min);

        let tree = placed.first().filter(|_| search.with_tree).map(|&(index, row)| {
            let left = self.caps.start() + index as u32;
            super::plan::tree(search.position, setup, &self.contests[index], left, row, settled)
        });
        let lower_bound = Some(lower_bound).filter(|&bound| bound < NEVER);
        Solution {
            rows,
            proven,
            lower_bound,
            stopped: stopped && !settled,
            tree,
            nodes: setup.engine.nodes(),
        }
    }
}
