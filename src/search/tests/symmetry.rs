//! Symmetry on codes that are too many for brute force. The same replies as a rule of one's own get a
//! search that has none.

use super::checks::{Thresholds, fired, pools, replay};
use crate::search::prune::trace::PruningRule;
use crate::search::{Objective, Search};
use crate::{Codes, Game, Mode, Puzzle, Tiling, testing};

#[test]
fn symmetry_changes_no_row() {
    let pools = pools(Thresholds::Shipped);
    let sizes =
        [(3, "5", false), (4, "3", false), (4, "5", true), (7, "2", false), (3, "6", false)];
    for (seed, (length, colors, distinct)) in (0..30).zip(sizes.into_iter().cycle()) {
        let codes = Codes { colors: colors.into(), length, distinct }.words().unwrap();
        let mode = [Mode::Normal, Mode::Strict][seed as usize % 2];
        let (objective, cap) =
            [(Objective::Total, None), (Objective::Worst, None), (Objective::Losses, Some(3))]
                [seed as usize % 3];
        let mut builder = Puzzle::builder(codes).game(Game::Mastermind).mode(mode).max_guesses(cap);
        if seed >= 20 {
            builder = testing::with_weights(builder, seed / 2);
        }
        let score = |guess: &str, answer: &str| {
            Game::Mastermind.score(guess, answer, &Tiling::default()).unwrap().number()
        };
        let (puzzle, plain) =
            (builder.clone().build().unwrap(), builder.rule(score).unwrap().build().unwrap());
        println!("{puzzle}, {objective}");

        let (start, plain_start) = (puzzle.start(), plain.start());
        let some: Vec<_> = puzzle.guesses().step_by(29).collect();
        let truth =
            Search::new(&plain_start).guesses(some.clone()).minimize(objective).run().unwrap();
        for pool in &pools {
            let search = Search::new(&start).minimize(objective).all().with_tree();
            let mut solution = pool.install(|| search.run()).unwrap();
            let best = solution.rows[0];
            assert_eq!(Some(replay(&start, &solution).0), best.total.or(best.losses));
            solution.rows.retain(|row| some.contains(&row.guess));
            assert_eq!(solution.rows, truth.rows);
        }
    }
    assert!(fired(&pools[0]).is_superset(&[PruningRule::Orbits, PruningRule::Images].into()));
}
