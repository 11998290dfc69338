//! Which guess a tree opens with, and under which cap it is played out.

use crate::search::limits::Stopped;
use crate::search::model::{Beta, Left, Node};
use crate::search::root::{Ledger, Setup};
use crate::search::solve::solve_guess;
use crate::search::worker::Worker;

/// A tree's first node, and the lane of its guess.
#[derive(Clone, Copy)]
pub struct Opening<'a> {
    pub node: Node<'a>,
    pub lane: u32,
}

impl<'a> Opening<'a> {
    /// The best strategy of the ledger's entry at `index`, as it was found.
    pub fn as_found(setup: &'a Setup, ledger: &Ledger, index: usize) -> Self {
        let entry = &ledger.entries()[index];
        let node = setup.node(entry.at_most().cap, entry.beam());
        Self { node, lane: setup.lane(index) }
    }

    /// Of the guesses that tie with the one at `best`, which is proven to be the first row, the
    /// first that reaches that total under the lowest cap.
    pub fn shortest(
        worker: &mut Worker,
        setup: &'a Setup,
        ledger: &Ledger,
        best: usize,
    ) -> Result<Self, Stopped> {
        let entries = ledger.entries();
        let score = entries[best].at_most();
        let mut may_tie: Vec<_> =
            (0..entries.len()).filter(|&index| entries[index].at_least() == score).collect();
        may_tie.sort_by_key(|&index| entries[index].tie_order());

        // A later guess has to need a lower cap than all before it.
        let mut shortest = Self::as_found(setup, ledger, best);
        for index in may_tie {
            let lane = setup.lane(index);
            for cap in (setup.guesses_needed(index).0..shortest.node.left.0).map(Left) {
                let node = setup.node(cap, None);
                let beta = Beta::to_match(score.total);
                if solve_guess(worker, &node, node.guess(lane), beta)? == score.total {
                    shortest = Self { node, lane };
                    break;
                }
            }
        }
        Ok(shortest)
    }
}
