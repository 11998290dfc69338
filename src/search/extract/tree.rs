//! Turning a total into the strategy that reaches it.
//!
//! The table keeps totals, not guesses, since which of several equal guesses a thread meets
//! first is a matter of timing. So the tree is found afterwards, by a fixed rule: each position
//! gets the first guess, in the order that breaks ties, whose total is the position's own.

use std::sync::Mutex;

use crate::search::limits::{Limits, Stopped};
use crate::search::lock::lock;
use crate::search::model::{Beta, Left, Node, Size, Split};
use crate::search::prune::{dominance, order, sizes};
use crate::search::root::{Ledger, Score, Setup};
use crate::search::solve::{solve_guess, solve_node};
use crate::search::worker::Worker;
use crate::tree::DecisionTree;
use crate::{Position, WordId, bits};

/// The tree of the first guess that has the `best` score. If the ledger `is_settled`, it is
/// instead that of the tied guess that needs the lowest cap for its total.
pub fn tree(
    position: &Position,
    setup: &Setup,
    ledger: &Ledger,
    best: Score,
    is_settled: bool,
) -> DecisionTree {
    let mut worker = Worker::new(&setup.engine, Limits::default());
    let games = Mutex::default();
    let played = root(&mut worker, setup, ledger, best, is_settled)
        .and_then(|(node, lane)| play_out(&mut worker, &node, lane, &[], &games));
    played.expect("a worker with no limits is not stopped");
    let games = std::mem::take(&mut *lock(&games));
    DecisionTree::from_games(position, games).expect("the search plays one guess at each position")
}

/// The tree's first node, and the lane of its guess.
fn root<'a>(
    worker: &mut Worker,
    setup: &'a Setup,
    ledger: &Ledger,
    best: Score,
    is_settled: bool,
) -> Result<(Node<'a>, u32), Stopped> {
    let entries = ledger.entries();
    let mut tied: Vec<_> = (0..entries.len()).filter(|&i| entries[i].at_most() == best).collect();
    tied.sort_by_key(|&index| entries[index].tie_order());
    if is_settled {
        for cap in (1..best.cap.0).map(Left) {
            let node = Node::whole(&setup.frame, cap, None);
            for lane in tied.iter().map(|&index| setup.lane(index)) {
                let beta = Beta::to_match(best.total);
                if solve_guess(worker, &node, node.guess(lane), beta)? == best.total {
                    return Ok((node, lane));
                }
            }
        }
    }
    Ok((Node::whole(&setup.frame, best.cap, entries[tied[0]].beam()), setup.lane(tied[0])))
}

/// Adds to `games` those that go on from `played` with the guess in `lane`.
fn play_out(
    worker: &mut Worker,
    node: &Node,
    lane: u32,
    played: &[WordId],
    games: &Mutex<Vec<Vec<WordId>>>,
) -> Result<(), Stopped> {
    let guess = node.guess(lane);
    let played = [played, &[guess.word()]].concat();
    let win = node.frame.puzzle.win().number();
    worker.with_buffers(|worker, splitter, parts| {
        splitter.measure(guess);
        splitter.group(node, Size(1), parts);
        let split = Split { node, guess: guess.word(), splitter };
        worker.for_each(parts, played.len() == 1, |worker, part| {
            if part.reply == win {
                lock(games).push(played.clone());
                return Ok(());
            }
            let legal = split.legal_after(part);
            let child = split.child(part, &legal);
            let lane = choose(worker, &child)?;
            play_out(worker, &child, lane, &played, games)
        })
    })
}

/// The lane of the first guess that has the node's total.
fn choose(worker: &mut Worker, node: &Node) -> Result<u32, Stopped> {
    if node.size() < sizes::LEAST_UNSETTLED {
        return Ok(node.frame.own_lanes[node.rows[0] as usize]);
    }
    let known = sizes::of_set(worker.cost, node.size(), node.left);
    let total = solve_node(worker, node, known, Beta::NONE)?;
    let beta = Beta::to_match(total);

    // A beam's total comes from its leaders, unless the merit alone settled it.
    let mut guesses;
    if node.beam.is_some() && total > worker.cost.all_told_apart(node.size()) {
        guesses = order::leaders(worker, node, &mut node.peaks.to_vec(), beta).guesses;
    } else {
        guesses = order::contenders(worker, node, beta).guesses;
        let candidates = node.candidate_lanes();
        guesses.sort_by_key(|guess| {
            (!bits::has(&candidates, guess.lane as usize), node.guess(guess.lane).word())
        });
    }

    let frame;
    let mut below = *node;
    if node.beam.is_none() && dominance::is_worth_a_frame(node, guesses.len()) {
        frame = dominance::frame_for(worker.engine, node);
        below = node.moved_to(&frame);
    }
    for guess in guesses {
        if solve_guess(worker, &below, node.guess(guess.lane), beta)? == total {
            return Ok(guess.lane);
        }
    }
    unreachable!("some guess gave the node its total")
}
