//! Given openings and the best pair, on small puzzles of every kind.

use std::time::Duration;

use rand::seq::IteratorRandom;

use super::brute_force::BruteForce;
use super::checks::replay;
use super::positions::{Kind, for_each_position};
use crate::search::prune::trace::Rule;
use crate::search::{Objective, Row, Search, Solution, Status};
use crate::{Clue, Position, WordId, testing};

/// The longest game if that is minimized, the total or the losses, and each word after whether it
/// is no candidate.
type Pair = (Option<u32>, u64, [(bool, WordId); 2]);

/// Every pair that can win, best first.
fn pairs(position: &Position, objective: Objective) -> Vec<Pair> {
    let mut solver = BruteForce::quick(position, objective);
    let mut pairs = Vec::new();
    for first in position.legal_guesses() {
        for second in position.legal_guesses().filter(|&second| second != first) {
            let words = [first, second].map(|word| (!position.is_candidate(word), word));
            pairs.extend(
                solver.opening(&[first, second]).map(|(worst, total)| (worst, total, words)),
            );
        }
    }
    pairs.sort();
    pairs
}

fn as_pair(position: &Position, row: &Row) -> Pair {
    let words = [row.guess, row.second.unwrap()].map(|word| (!position.is_candidate(word), word));
    (row.worst, row.value().unwrap(), words)
}

/// Checks that the solution's tree has its total, and plays `words` for as long as they are due.
fn assert_opens_with(position: &Position, solution: &Solution, words: &[WordId]) {
    assert_eq!(Some(replay(position, solution).0), solution.rows[0].value());
    for game in solution.tree.as_ref().unwrap().games() {
        let mut position = position.clone();
        for (&guess, &word) in game.iter().zip(words) {
            if position.candidate_count() == 1 || position.check_guess(word).is_err() {
                break;
            }
            assert_eq!(guess, word);
            let reply = position.puzzle().reply(guess, game[game.len() - 1]);
            position = position.after(Clue { guess, reply }).unwrap();
        }
    }
}

#[test]
fn openings_match_brute_force() {
    for (first, kind) in (7000..).step_by(150).zip(Kind::ALL) {
        for_each_position(first..first + 150, kind, |position, _| {
            if position.candidate_count() == 1 {
                return;
            }
            let rng = &mut testing::rng(position.candidate_count() as u64);
            let mut solver = BruteForce::new(position, kind.objective);
            for length in 1..=4 {
                let mut words = vec![position.legal_guesses().choose(rng).unwrap()];
                words.extend((1..length).filter_map(|_| position.puzzle().guesses().choose(rng)));
                let search = Search::new(position).minimize(kind.objective).opening(words.clone());
                let truth = solver.opening(&words);

                let solution = search.clone().with_tree().run().unwrap();
                let [row] = solution.rows[..] else { panic!("{solution:?}") };
                assert!(solution.proven && row.guess == words[0]);
                assert_eq!(row.value().map(|total| (row.worst, total)), truth);
                if truth.is_some() {
                    assert_opens_with(position, &solution, &words);
                }

                let hasty = search.beam(1).with_tree().run().unwrap();
                if let Some(total) = hasty.rows[0].value() {
                    assert!(truth.unwrap() <= (hasty.rows[0].worst, total));
                    assert_opens_with(position, &hasty, &words);
                }
            }
        });
    }
}

#[test]
fn the_best_pairs_match_brute_force() {
    for (first, kind) in (8000..).step_by(150).zip(Kind::ALL) {
        let fired = for_each_position(first..first + 150, kind, |position, _| {
            if position.puzzle().mode().limits_guesses() || position.candidate_count() == 1 {
                return;
            }
            let truth = pairs(position, kind.objective);
            for top in [1, 5, usize::MAX] {
                let search =
                    Search::new(position).minimize(kind.objective).best_pair().top(top).with_tree();
                for (search, is_exhaustive) in [
                    (search.clone(), true),
                    (search.clone().time_limit(Duration::MAX), true),
                    (search.clone().beam(2), false),
                    (search.node_limit(150), false),
                ] {
                    let solution = search.run().unwrap();
                    assert!(solution.proven || !is_exhaustive);
                    check_pairs(position, &solution, &truth, top);
                }
            }
        });
        assert!(fired.contains(&Rule::Pairs));
    }
}

fn check_pairs(position: &Position, solution: &Solution, truth: &[Pair], top: usize) {
    let rows: Vec<_> = solution.rows.iter().map(|row| as_pair(position, row)).collect();
    if solution.proven {
        assert_eq!(rows, truth[..top.min(truth.len())]);
        assert_eq!(solution.lower_bound, truth.first().map(|pair| pair.1));
    }
    for (row, claimed) in solution.rows.iter().zip(&rows) {
        let real = truth.iter().find(|real| real.2 == claimed.2).unwrap();
        assert!(real == claimed || real < claimed && row.status == Status::AtMost);
    }
    if let (Some(best), Some(real)) = (rows.first(), truth.first()) {
        assert!(solution.lower_bound.unwrap() <= real.1 || real.0 < best.0);
        assert_opens_with(position, solution, &best.2.map(|(_, word)| word));
    }
}
