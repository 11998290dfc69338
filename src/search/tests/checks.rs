//! Holding a solution to the truth.

use std::collections::BTreeSet;

use rayon::ThreadPool;

use super::brute_force::Truth;
use crate::search::prune::trace::{FIRED, Rule};
use crate::search::{Solution, Status, tuning};
use crate::{Clue, Position};

/// Which thresholds a test's searches have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Thresholds {
    Shipped,
    /// So low that small puzzles meet every rule.
    Lowered,
}

/// A pool of one thread, and one of several.
pub fn pools(thresholds: Thresholds) -> [ThreadPool; 2] {
    [1, 4].map(|threads| {
        let on_start = move |_| tuning::IS_LOWERED.set(thresholds == Thresholds::Lowered);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        pool.start_handler(on_start).build().unwrap()
    })
}

/// The rules that have fired in a pool.
pub fn fired(pool: &ThreadPool) -> BTreeSet<Rule> {
    pool.broadcast(|_| FIRED.take()).into_iter().flatten().collect()
}

/// Checks that `solution` is proven, and that its rows with a total are the first `top` of `truth`.
#[track_caller]
pub fn assert_proves(solution: &Solution, truth: &[Truth], top: usize) {
    let winning = solution.rows.iter().filter(|row| row.status != Status::Impossible);
    let rows: Vec<_> = winning.map(|row| (row.worst, row.value(), row.status, row.guess)).collect();
    let expected = truth
        .iter()
        .take(top)
        .map(|&(worst, total, _, guess)| (worst, Some(total), Status::Exact, guess));
    assert_eq!(rows, expected.collect::<Vec<_>>());
    assert_eq!((solution.proven, solution.rows.is_empty()), (true, truth.is_empty()));
    assert_eq!(solution.reason, None);
    assert_eq!(solution.lower_bound, truth.first().map(|row| row.1));
}

/// Replays the solution's tree by the plain rules, and returns its total or its losses, as the
/// first row has them, and its longest game.
pub fn replay(position: &Position, solution: &Solution) -> (u64, u32) {
    let games: Vec<_> = solution.tree.as_ref().unwrap().games().collect();
    let counts_losses = solution.rows[0].losses.is_some();
    let is_lost =
        |game: &[_]| position.guesses_left().is_some_and(|left| game.len() > left as usize);
    let mut answers: Vec<_> = games.iter().map(|game| game[game.len() - 1]).collect();
    for (game, &answer) in games.iter().zip(&answers) {
        let mut clues = position.clues().to_vec();
        for &guess in *game {
            position.puzzle().check_guess(&clues, guess).unwrap();
            clues.push(Clue { guess, reply: position.puzzle().reply(guess, answer) });
        }
        assert!(counts_losses || !is_lost(game));
    }
    answers.sort();
    assert_eq!(answers, position.candidates().collect::<Vec<_>>());
    let weights = position.weights().unwrap_or(vec![1; games.len()]);
    let cost = |game: &[_]| if counts_losses { is_lost(game).into() } else { game.len() as u64 };
    let total =
        games.iter().zip(weights).map(|(game, weight)| cost(game) * u64::from(weight)).sum();
    (total, games.iter().map(|game| game.len() as u32).max().unwrap())
}

/// Checks all that a solution claims, proven or not, against the `truth` of every guess.
#[track_caller]
pub fn assert_true(solution: &Solution, truth: &[Truth], top: usize) {
    assert_eq!(solution.proven, solution.reason.is_none());
    if solution.proven {
        return assert_proves(solution, truth, top);
    }
    let best = truth.first().map_or(u64::MAX, |row| row.1);
    assert!(solution.lower_bound.unwrap_or(u64::MAX) <= best, "{solution:?}");
    for row in &solution.rows {
        let real = truth.iter().find(|real| real.3 == row.guess).map(|real| (real.0, real.1));
        let claimed = row.value().map(|total| (row.worst, total));
        let holds = match row.status {
            Status::Exact => real.is_some() && real == claimed,
            Status::AtMost => real.is_some() && real <= claimed,
            Status::AtLeast => claimed.is_some() && real.is_none_or(|real| Some(real) > claimed),
            Status::Impossible => real.is_none() && claimed.is_none(),
            Status::Unknown => claimed.is_none(),
        };
        assert!(holds, "{row:?}, but in truth {real:?}");
    }
}
