//! Which guess a tree opens with, and under which cap it is played out.

use crate::search::limits::Stopped;
use crate::search::model::{Beta, Left, Node};
use crate::search::opening::solve_opening;
use crate::search::root::{Ledger, Setup, Then};
use crate::search::worker::Worker;
use crate::sort;

/// A tree's first node, and the lanes of its guess and of any words that must follow.
pub struct Start<'a> {
    pub node: Node<'a>,
    pub lane: u32,
    pub then: Vec<u32>,
}

impl<'a> Start<'a> {
    /// The best strategy of the ledger's entry at `index`, as it was found.
    pub fn as_found(setup: &'a Setup, ledger: &Ledger, index: usize) -> Self {
        let entry = &ledger.entries()[index];
        let node = setup.node(entry.at_most().cap, entry.beam());
        Self { node, lane: setup.lane(entry), then: setup.lanes_after(entry) }
    }

    /// Of the guesses that tie with the one at `best`, which is proven to be the first row, the
    /// first that reaches that total under the lowest cap. An opening keeps its words.
    pub fn shortest(
        worker: &mut Worker,
        setup: &'a Setup,
        ledger: &Ledger,
        best: usize,
    ) -> Result<Self, Stopped> {
        let entries = ledger.entries();
        let score = entries[best].at_most();
        let mut may_tie = vec![&entries[best]];
        if setup.then == Then::Free {
            may_tie = entries.iter().filter(|entry| entry.at_least() == score).collect();
            sort::by_key(&mut may_tie, |entry| entry.tie_order());
        }

        // A later guess has to need a lower cap than all before it.
        let mut shortest = Self::as_found(setup, ledger, best);
        for entry in may_tie {
            let (lane, then) = (setup.lane(entry), setup.lanes_after(entry));
            for cap in (entry.guesses_needed.0..shortest.node.left.0).map(Left) {
                let node = setup.node(cap, None);
                let beta = Beta::to_match(score.total);
                if solve_opening(worker, &node, node.guess(lane), &then, beta)? == score.total {
                    shortest = Self { node, lane, then };
                    break;
                }
            }
        }
        Ok(shortest)
    }
}
