//! Turning a total into the strategy that reaches it.
//!
//! The table keeps totals, not guesses, since which of several equal guesses a thread meets
//! first is a matter of timing. So the tree is found afterwards, by a fixed rule: each position
//! gets the first guess, in the order that breaks ties, whose total is the position's own.

use std::sync::Mutex;

use super::opening::Opening;
use crate::lock::lock;
use crate::search::limits::Stopped;
use crate::search::model::{Beta, Node, Size, Split};
use crate::search::prune::{anagrams, cap, dominance, order, sizes};
use crate::search::solve::{solve_guess, solve_node};
use crate::search::worker::Worker;
use crate::tree::DecisionTree;
use crate::{Position, WordId, bits};

pub fn tree(
    worker: &mut Worker,
    position: &Position,
    opening: Opening,
) -> Result<DecisionTree, Stopped> {
    let games = Mutex::default();
    play_out(worker, &opening.node, opening.lane, &[], &games)?;
    let games = std::mem::take(&mut *lock(&games));

    // Checking a game takes as long as the game, and anagrams make very long ones.
    let mut outcome = Ok(());
    let in_time = games.into_iter().take_while(|_| {
        outcome = worker.check_time();
        outcome.is_ok()
    });
    let tree = DecisionTree::from_games(position, in_time);
    outcome.map(|()| tree.expect("the search plays one guess at each position"))
}

/// Adds to `games` those that go on from `played` with the guess in `lane`.
fn play_out(
    worker: &mut Worker,
    node: &Node,
    lane: u32,
    played: &[WordId],
    games: &Mutex<Vec<Vec<WordId>>>,
) -> Result<(), Stopped> {
    worker.check_time()?;
    let guess = node.guess(lane);
    let played = [played, &[guess.word()]].concat();
    let win = node.frame.puzzle.win().number();
    worker.one_level_down(|worker, splitter, parts| {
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
            if part.size < sizes::LEAST_UNSETTLED || anagrams::total(&child).is_some() {
                return play_in_turn(worker, &child, played.clone(), games);
            }
            let lane = choose(worker, &child)?;
            play_out(worker, &child, lane, &played, games)
        })
    })
}

/// Adds the games that go on from `played` by guessing the node's candidates in turn.
fn play_in_turn(
    worker: &Worker,
    node: &Node,
    mut played: Vec<WordId>,
    games: &Mutex<Vec<Vec<WordId>>>,
) -> Result<(), Stopped> {
    for &row in node.rows {
        worker.check_time()?;
        played.push(node.frame.answers[row as usize]);
        lock(games).push(played.clone());
    }
    Ok(())
}

/// The lane of the first guess that has the node's total.
fn choose(worker: &mut Worker, node: &Node) -> Result<u32, Stopped> {
    let known = sizes::of_set(node.cost, node.size(), node.left);
    let total = solve_node(worker, node, known, Beta::NONE)?;
    let beta = Beta::to_match(total);
    let kin = cap::kin(worker, node);
    let node = &node.with_kin(&kin);

    // A beam's total comes from its leaders, unless the merit alone settled it.
    let mut guesses;
    if node.beam.is_some() && total > node.cost.all_told_apart(node.size()) {
        guesses = order::leaders(worker, node, &mut node.peaks.to_vec(), beta)?.guesses;
    } else {
        guesses = order::contenders(worker, node, beta)?.guesses;
        let candidates = node.candidate_lanes();
        guesses.sort_by_key(|guess| {
            (!bits::has(&candidates, guess.lane as usize), node.guess(guess.lane).word())
        });
    }

    let mut frame = None;
    if node.beam.is_none() && dominance::is_worth_a_frame(node, guesses.len()) {
        frame = dominance::frame_for(worker, node);
    }
    let below = frame.as_ref().map_or(*node, |frame| node.moved_to(frame));
    for guess in guesses {
        if solve_guess(worker, &below, node.guess(guess.lane), beta)? == total {
            return Ok(guess.lane);
        }
    }
    unreachable!("some guess gave the node its total")
}
