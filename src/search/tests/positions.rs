//! The small random positions, and the kinds of search that are made of them.

use std::collections::BTreeSet;
use std::ops::Range;

use super::brute_force::{BruteForce, Truth};
use super::checks::{Thresholds, fired, pools};
use crate::search::Objective;
use crate::search::prune::trace::Rule;
use crate::{Clue, Position, testing};

/// What is added up.
#[derive(Clone, Copy, Debug)]
pub struct Kind {
    pub objective: Objective,
    pub is_weighted: bool,
}

impl Kind {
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

/// Runs `check` on random positions with their truth, on one thread and on several. Returns the
/// rules that fired.
pub fn for_each_position(
    seeds: Range<u64>,
    kind: Kind,
    check: impl Fn(&Position, &[Truth]) + Sync,
) -> BTreeSet<Rule> {
    let pools = pools(Thresholds::Lowered);
    for seed in seeds {
        let mut builder = testing::puzzle(seed);
        if kind.is_weighted {
            builder = testing::with_weights(builder, seed / 5);
        }
        if kind.objective == Objective::Losses {
            builder = builder.max_guesses(Some([1, 2, 3, 3, 3, 4, 5][seed as usize % 7]));
        }
        let puzzle = builder.build().unwrap();
        let mut position = puzzle.start();
        let guess = puzzle.guesses().last().unwrap();
        let answer = puzzle.answers().nth(puzzle.answers().len() / 2).unwrap();
        if seed % 3 == 0 && guess != answer {
            position = position.after(Clue { guess, reply: puzzle.reply(guess, answer) }).unwrap();
        }
        println!("seed {seed}, {kind:?}: {puzzle}");
        let truth = truth(&position, kind.objective);
        pools.iter().for_each(|pool| pool.install(|| check(&position, &truth)));
    }
    fired(&pools[0])
}
