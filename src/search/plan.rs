//! Turning a total into the strategy that reaches it.
//!
//! The table keeps totals, not guesses, since which of several equal guesses a thread meets
//! first is a matter of timing. So the tree is found afterwards, by a fixed rule: each position
//! gets the first guess, in the order that breaks ties, whose total is the position's own.

use std::sync::Mutex;

use super::bounds::NEVER;
use super::contest::Contest;
use super::frame::Node;
use super::guess::Trial;
use super::node::is_worth_a_frame;
use super::openers::Setup;
use super::solution::Row;
use super::worker::{Limits, Stopped, Worker, lock};
use crate::tree::DecisionTree;
use crate::{Position, WordId, bits};

/// The tree of `best`, the first row of `contest`, whose cap is `left`. If the contest is
/// `settled`, it is instead that of the tied guess that needs the lowest cap for its total.
pub(super) fn tree(
    position: &Position,
    setup: &Setup,
    contest: &Contest,
    left: u32,
    best: Row,
    settled: bool,
) -> DecisionTree {
    let entrants = contest.entrants.iter().zip(&setup.openers);
    let mut tied: Vec<_> =
        entrants.filter(|(entrant, _)| Some(entrant.found) == best.total).collect();
    tied.sort_by_key(|(entrant, _)| (!entrant.is_candidate, entrant.guess));
    let (total, mut worker) = (tied[0].0.found, setup.engine.worker(Limits::default()));

    let mut plan = || {
        let (mut node, mut lane) = (setup.frame.root(left, tied[0].0.beam), tied[0].1.lane);
        let lower_caps = (1..left).filter(|_| settled).map(|left| setup.frame.root(left, None));
        for (lower, opener) in
            lower_caps.flat_map(|node| tied.iter().map(move |&(_, opener)| (node, opener)))
        {
            if worker.try_guess(lower, opener.lane, total + 1)? == total {
                (node, lane) = (lower, opener.lane);
                break;
            }
        }
        let games = Mutex::default();
        worker.play_out(node, lane, &[], &games).map(|()| std::mem::take(&mut *lock(&games)))
    };
    let games = plan().expect("a worker with no limits is not stopped");
    DecisionTree::from_games(position, games).expect("the search plays one guess at each position")
}

impl Worker<'_> {
    /// Adds to `games` those that go on from `played` with the guess in `lane`.
    fn play_out(
        &mut self,
        node: Node,
        lane: u32,
        played: &[WordId],
        games: &Mutex<Vec<Vec<WordId>>>,
    ) -> Result<(), Stopped> {
        let guess = node.frame.guesses[lane as usize];
        let played = [played, &[guess]].concat();
        self.with_buffers(|worker, split, parts| {
            node.frame.grid.column(lane as usize, node.rows, &mut split.replies);
            split.count();
            split.group(node.rows, &node.frame.keys, 1, parts);
            let trial = Trial { node, guess, split };
            worker.share(parts, played.len() == 1, |worker, &part| {
                if part.reply == worker.engine.puzzle.win().number() {
                    lock(games).push(played.clone());
                    return Ok(());
                }
                worker.in_child(trial, part, |worker, child| {
                    let lane = worker.choose(child)?;
                    worker.play_out(child, lane, &played, games)
                })
            })
        })
    }

    /// The lane of the first guess that has the node's total.
    fn choose(&mut self, node: Node) -> Result<u32, Stopped> {
        if node.size() <= 2 {
            return Ok(node.frame.own_lanes[node.rows[0] as usize]);
        }
        let total =
            self.solve(node, self.engine.sizes.known(node.size(), node.left, u32::MAX), NEVER)?;
        let mut guesses = self.contenders(node, total + 1).guesses;
        let candidates = node.candidate_lanes();
        guesses.sort_by_key(|guess| {
            (!bits::has(&candidates, guess.lane as usize), node.frame.guesses[guess.lane as usize])
        });

        let (mut below, frame) = (node, &mut None);
        match node.beam {
            // A beam's total comes from its leaders, unless the merit alone settled it.
            Some(beam) if total > 2 * node.size() => {
                guesses = self
                    .leaders(node, &mut node.peaks.to_vec(), NEVER, beam.width_at(node.left))
                    .guesses
            }
            None if is_worth_a_frame(node, guesses.len()) => {
                below = node.moved_to(frame.insert(self.engine.focus(node)))
            }
            _ => {}
        }
        for guess in guesses {
            if self.try_guess_from(node, guess.lane, below, total + 1)? == total {
                return Ok(guess.lane);
            }
        }
        unreachable!("some guess gave the node its total")
    }
}
