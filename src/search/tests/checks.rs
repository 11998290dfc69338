//! The small random positions that the tests search, and the checks that hold a solution to the
//! truth.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use rayon::ThreadPool;

use super::brute_force::{BruteForce, Truth};
use crate::search::prune::trace::{FIRED, PruningRule};
use crate::search::{Objective, Solution, Status, tuning};
use crate::{Clue, Game, Mode, Position, testing};

/// What is added up.
#[derive(Clone, Copy, Debug)]
pub struct SearchKind {
    pub objective: Objective,
    pub is_weighted: bool,
}

impl SearchKind {
    pub const TOTAL: Self = Self { objective: Objective::Total, is_weighted: false };
    pub const WORST: Self = Self { objective: Objective::Worst, is_weighted: false };
    pub const LOSSES: Self = Self { objective: Objective::Losses, is_weighted: false };
    pub const ALL: [Self; 6] = [
        Self::TOTAL,
        Self::WORST,
        Self::LOSSES,
        Self::TOTAL.weighted(),
        Self::WORST.weighted(),
        Self::LOSSES.weighted(),
    ];

    pub const fn weighted(self) -> Self {
        Self { is_weighted: true, ..self }
    }
}

/// Every legal guess that can win, best first.
pub fn truth(position: &Position, objective: Objective) -> Vec<Truth> {
    BruteForce::new(position, objective).rows(position.legal_guesses())
}

/// The rules that have fired, each with the game and the mode in which it did.
pub type Fired = HashSet<(PruningRule, Game, Mode)>;

/// Runs `check` on random positions with their truth, on one thread and on several.
pub fn for_each_position(
    seeds: Range<u64>,
    kind: SearchKind,
    check: impl Fn(&Position, &[Truth]) + Sync,
) -> Fired {
    for_each_solved(seeds, kind, &|position| truth(position, kind.objective), &|position, truth| {
        check(position, truth);
    })
}

/// As [`for_each_position`], where the truth is whatever `solve` finds. Each position is solved once.
pub fn for_each_solved<T: Sync>(
    seeds: Range<u64>,
    kind: SearchKind,
    solve: &dyn Fn(&Position) -> T,
    check: &(dyn Fn(&Position, &T) + Sync),
) -> Fired {
    let (pools, mut all_fired) = (pools(Thresholds::Lowered), Fired::new());
    let others = seeds.clone().step_by(3).map(|seed| (seed / 3, testing::other_puzzle(seed)));
    for (seed, mut builder) in seeds.map(|seed| (seed, testing::puzzle(seed))).chain(others) {
        if kind.is_weighted {
            builder = testing::with_weights(builder, seed / 5);
        }
        if kind.objective == Objective::Losses {
            builder = builder.max_guesses(Some([1, 2, 3, 3, 3, 4, 5][seed as usize % 7]));
        }
        // Random words have no counts, so without these all ties would be alphabetical.
        if seed % 2 == 1 {
            builder = testing::with_counts(builder, seed);
        }
        let puzzle = builder.build().unwrap();
        let mut position = puzzle.start();
        let guess = puzzle.guesses().last().unwrap();
        let answer = puzzle.answers().nth(puzzle.answers().len() / 2).unwrap();
        if seed % 3 == 0 && guess != answer {
            position = position.after(Clue { guess, reply: puzzle.reply(guess, answer) }).unwrap();
        }
        println!("seed {seed}, {kind:?}: {puzzle}");
        let truth = solve(&position);
        pools.iter().for_each(|pool| pool.install(|| check(&position, &truth)));
        let own = fired(&pools[0]).into_iter();
        all_fired.extend(own.map(|rule| (rule, puzzle.game(), puzzle.mode())));
    }
    all_fired
}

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
pub fn fired(pool: &ThreadPool) -> BTreeSet<PruningRule> {
    let fired = pool.broadcast(|_| FIRED.take()).into_iter().fold(0, |all, own| all | own);
    PruningRule::ALL.into_iter().filter(|&rule| fired >> rule as u32 & 1 == 1).collect()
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
