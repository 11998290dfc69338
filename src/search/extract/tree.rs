//! Turning a total into the strategy that reaches it.
//!
//! The table keeps totals, not guesses, since which of several equal guesses a thread meets
//! first is a matter of timing. So the tree is found afterwards, by a fixed rule: each position
//! gets the first guess, in the order that breaks ties, whose total is the position's own.
//!
//! Very many guesses tie for the fewest losses, and past the cap all do. There the promising ones
//! come first, so that the games are short as well.

use std::cmp::Reverse;
use std::sync::Mutex;

use super::start::Start;
use crate::lock::lock;
use crate::search::limits::Stopped;
use crate::search::model::{Aim, Beta, Node, Size, Split, Total};
use crate::search::opening;
use crate::search::prune::order::Contender;
use crate::search::prune::{anagrams, cap, dominance, order, sizes};
use crate::search::solve::{solve_guess, solve_node};
use crate::search::worker::Worker;
use crate::sort;
use crate::tree::DecisionTree;
use crate::{Position, Ties, WordId, bits};

pub fn tree(
    worker: &mut Worker,
    position: &Position,
    start: Start,
) -> Result<DecisionTree, Stopped> {
    let games = Mutex::default();
    play_out(worker, &start.node, start.lane, &start.then, &[], &games)?;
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

/// Adds to `games` those that go on from `played` with the guess in `lane`, `then` the rest of
/// an opening.
fn play_out(
    worker: &mut Worker,
    node: &Node,
    lane: u32,
    then: &[u32],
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
            if let Some(lane) = opening::due(then, part, &legal) {
                let child = split.child_in_opening(part, &legal);
                return play_out(worker, &child, lane, &then[1..], &played, games);
            }
            let child = split.child(part, &legal);
            if part.size < sizes::LEAST_UNSETTLED || anagrams::total(&child).is_some() {
                return play_in_turn(worker, &child, played.clone(), games);
            }
            let lane = choose(worker, &child)?;
            play_out(worker, &child, lane, &[], &played, games)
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
    let puzzle = node.frame.puzzle;
    let mut words: Vec<_> = node.rows.iter().map(|&row| node.frame.answers[row as usize]).collect();
    if puzzle.ties() == Ties::Common {
        sort::by_key(&mut words, |&word| (Reverse(puzzle.weight(word)), puzzle.tie_rank(word)));
    }
    for word in words {
        worker.check_time()?;
        played.push(word);
        lock(games).push(played.clone());
    }
    Ok(())
}

/// The lane of the first guess that has the node's total.
fn choose(worker: &mut Worker, node: &Node) -> Result<u32, Stopped> {
    let total = solve_node(worker, node, sizes::of_node(node), Beta::NONE)?;
    let beta = Beta::to_match(total);
    let kin = cap::kin(worker, node);
    let node = &node.with_kin(&kin);

    // A beam's total comes from its leaders, unless a bound alone settled it.
    let by_bound = node.cost.is_plain() && total <= node.cost.all_told_apart(node.load());
    if node.cost.aim == Aim::Losses || node.beam.is_some() && !by_bound {
        let leaders = order::leaders(worker, node, &mut node.peaks.to_vec(), beta)?.guesses;
        if let Some(lane) = first_with(worker, node, node, &leaders, total)? {
            return Ok(lane);
        }
    }

    let mut guesses = order::contenders(worker, node, beta)?.guesses;
    let candidates = node.candidate_lanes();
    sort::by_numbers(&mut guesses, |guess| {
        let tie_rank = match node.cost.aim {
            Aim::Guesses => node.frame.puzzle.tie_rank(node.guess(guess.lane).word()),
            Aim::Losses => 0,
        };
        ((!bits::has(&candidates, guess.lane as usize)).into(), tie_rank.into())
    });
    let frame = match node.beam {
        None => dominance::frame_if_it_pays(worker, node, guesses.len()),
        Some(_) => None,
    };
    let below = frame.as_ref().map_or(*node, |frame| node.moved_to(frame));
    let lane = first_with(worker, node, &below, &guesses, total)?;
    Ok(lane.expect("some guess gave the node its total"))
}

/// The lane of the first of a node's `guesses` that has this `total`. `below` is the same node, in
/// the frame to search in.
fn first_with(
    worker: &mut Worker,
    node: &Node,
    below: &Node,
    guesses: &[Contender],
    total: Total,
) -> Result<Option<u32>, Stopped> {
    for guess in guesses {
        if solve_guess(worker, below, node.guess(guess.lane), Beta::to_match(total))? == total {
            return Ok(Some(guess.lane));
        }
    }
    Ok(None)
}
