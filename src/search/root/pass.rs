//! Searching first guesses one at a time, under one cap, into the ledger.

use std::sync::Mutex;

use super::ledger::{Entry, Ledger};
use super::podium::Podium;
use super::setup::Setup;
use crate::lock::lock;
use crate::search::limits::{Limits, Stopped};
use crate::search::model::{Beta, Node, Total};
use crate::search::prune::cap;
use crate::search::solve::{Unfinished, solve_guess};
use crate::search::tuning;
use crate::search::worker::Worker;

pub struct Pass<'a> {
    pub setup: &'a Setup<'a>,
    /// The first position, with the pass's cap and beam, in the frame that has every guess.
    pub whole: Node<'a>,
    /// The same position, in the frame that the search below it works in.
    pub node: Node<'a>,
    pub standings: Mutex<(&'a mut Ledger, Podium)>,
}

impl Pass<'_> {
    /// Searches the guess at `index` in the ledger, unless it is settled.
    pub fn search(&self, worker: &mut Worker, index: usize) -> Result<(), Stopped> {
        let Some(beta) = self.beta(index) else { return Ok(()) };
        worker.limits.check(self.setup.engine.nodes())?;
        let lane = self.setup.lane(index);
        if cap::leaves_lost_kin(worker, &self.whole, lane)? {
            self.record(index, Total::IMPOSSIBLE, beta);
            return Ok(());
        }
        match solve_guess(worker, &self.node, self.whole.guess(lane), beta) {
            Ok(total) => {
                self.record(index, total, beta);
                Ok(())
            }
            Err(Unfinished(at_least)) => {
                self.record(index, at_least, Beta::to_beat(at_least));
                Err(Stopped)
            }
        }
    }

    /// Gives the guesses at `indices` a short turn each, until there is a total to beat. Where
    /// clues rule guesses out, a guess can be slow to show that it breaks the cap, and yet quick to
    /// fall to a total.
    pub fn find_total_to_beat(&self, indices: &[usize], limits: Limits) -> Result<(), Stopped> {
        let engine = &self.setup.engine;
        for &index in indices.iter().take(tuning::FIRST_TURNS) {
            if self.beta(index).is_some_and(|beta| beta != Beta::NONE) {
                break;
            }
            let turn = engine.nodes() + tuning::nodes_of_first_turn(self.whole.size());
            if self.search(&mut Worker::new(engine, limits.and_nodes(turn)), index).is_err() {
                limits.check(engine.nodes())?;
            }
        }
        Ok(())
    }

    /// The entry at `index`, and the best one so far.
    pub fn entry_and_best(&self, index: usize) -> (Entry, Option<Entry>) {
        let (ledger, podium) = &*lock(&self.standings);
        let entries = ledger.entries();
        (entries[index], podium.places().next().map(|(best, _)| entries[best]))
    }

    /// The limit to search an entry against, if it has to be searched.
    fn beta(&self, index: usize) -> Option<Beta> {
        let (ledger, podium) = &*lock(&self.standings);
        let beta = podium.beta(&ledger.entries()[index], self.whole.left)?;
        // A hasty beam looks for a strategy, and not for a better one.
        let is_hasty = self.whole.beam.is_some_and(|beam| beam.is_hasty);
        (!is_hasty || beta == Beta::NONE).then_some(beta)
    }

    fn record(&self, index: usize, total: Total, beta: Beta) {
        let (ledger, podium) = &mut *lock(&self.standings);
        let before = ledger.entries()[index].at_most();
        ledger.record(index, self.whole.left, total, beta, self.whole.beam);
        podium.update(index, before, &ledger.entries()[index]);
    }
}
