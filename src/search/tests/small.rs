//! Many small puzzles of every kind, at thresholds so low that they meet every pruning rule.

use std::collections::BTreeSet;

use super::brute_force::{BruteForce, Truth};
use super::checks::{Thresholds, assert_proves, assert_true, fired, pools, replay};
use crate::search::prune::trace::Rule;
use crate::search::{Journal, Objective, Optimal, Reason, Search, Shard};
use crate::strategy::Strategy;
use crate::{Clue, Game, Lists, Position, Puzzle, WordList, testing};

/// Every legal guess that can win, best first.
fn truth(position: &Position, objective: Objective) -> Vec<Truth> {
    BruteForce::new(position.puzzle()).rows(position, position.legal_guesses(), objective)
}

/// Runs `check` on random positions with their truth, on one thread and on several. Returns the
/// rules that fired.
fn for_each_position(
    seeds: std::ops::Range<u64>,
    objective: Objective,
    check: impl Fn(&Position, &[Truth]) + Sync,
) -> BTreeSet<Rule> {
    let pools = pools(Thresholds::Lowered);
    for seed in seeds {
        let puzzle = testing::puzzle(seed).build().unwrap();
        let mut position = puzzle.start();
        let (guess, answer) = (puzzle.guesses().last().unwrap(), puzzle.answers().next().unwrap());
        if seed % 3 == 0 && guess != answer {
            position = position.after(Clue { guess, reply: puzzle.reply(guess, answer) }).unwrap();
        }
        println!("seed {seed}: {puzzle}");
        let truth = truth(&position, objective);
        pools.iter().for_each(|pool| pool.install(|| check(&position, &truth)));
    }
    fired(&pools[0])
}

#[test]
fn rows_match_brute_force_and_every_rule_fires() {
    for (seeds, objective) in [(0..600, Objective::Total), (600..900, Objective::Worst)] {
        let fired = for_each_position(seeds, objective, |position, truth| {
            for top in [1, 3, usize::MAX] {
                assert_proves(
                    &Search::new(position).minimize(objective).top(top).run().unwrap(),
                    truth,
                    top,
                );
            }
        });
        assert_eq!(fired, Rule::ALL.into());
    }
}

#[test]
fn widening_ends_in_the_proof() {
    for (seeds, objective) in [(1000..1150, Objective::Total), (1150..1300, Objective::Worst)] {
        for_each_position(seeds, objective, |position, truth| {
            let search = Search::new(position).minimize(objective).top(2);
            assert_proves(&search.time_limit(std::time::Duration::MAX).run().unwrap(), truth, 2);
        });
    }
}

#[test]
fn a_tree_has_the_total_and_the_shortest_longest_game() {
    for_each_position(2000..2300, Objective::Total, |position, truth| {
        let solution = Search::new(position).with_tree().run().unwrap();
        assert_proves(&solution, truth, 1);
        let Some(&(_, total, ..)) = truth.first() else { return assert!(solution.tree.is_none()) };
        let (replayed, longest) = replay(position, &solution);
        assert_eq!(replayed, total);
        let (set, legal): (Vec<_>, Vec<_>) =
            (position.candidates().collect(), position.legal_guesses().collect());
        let mut solver = BruteForce::new(position.puzzle());
        assert_ne!(solver.best(&set, &legal, longest - 1), Some(total));
    });
}

#[test]
fn beams_and_stopped_searches_claim_only_what_is_true() {
    for (seeds, objective) in [(3000..3300, Objective::Total), (3300..3450, Objective::Worst)] {
        for_each_position(seeds, objective, |position, truth| {
            for top in [1, 3, usize::MAX] {
                let search = Search::new(position).minimize(objective).top(top).with_tree();
                for (search, reason) in [
                    (search.clone().beam(1), Reason::Beam),
                    (search.clone().beam(3), Reason::Beam),
                    (search.clone().node_limit(0), Reason::NodeLimit),
                    (search.clone().node_limit(90), Reason::NodeLimit),
                    (search.node_limit(400), Reason::NodeLimit),
                ] {
                    let solution = search.run().unwrap();
                    assert_true(&solution, truth, top);
                    assert!(solution.proven || solution.reason == Some(reason), "{solution:?}");
                    if let Some(total) = solution.rows.first().and_then(|row| row.total) {
                        assert_eq!(replay(position, &solution).0, total);
                    }
                }
            }
        });
    }
}

#[test]
fn a_bound_dismisses_only_what_cannot_reach_it() {
    for_each_position(3500..3700, Objective::Total, |position, truth| {
        let Some(&(_, total, ..)) = truth.get(1) else { return };
        for bound in [total - 1, total] {
            let solution = Search::new(position).top(3).bound(bound).run().unwrap();
            assert_true(&solution, truth, 3);
            assert!(solution.proven || solution.reason == Some(Reason::Bound));
        }
    });
}

#[test]
fn the_quick_brute_force_agrees_with_the_full_one() {
    for_each_position(5000..5200, Objective::Total, |position, truth| {
        let mut quick = BruteForce::quick(position.puzzle());
        assert_eq!(quick.rows(position, position.legal_guesses(), Objective::Total), truth);
    });
}

#[test]
fn the_optimal_strategy_plans_what_it_would_choose() {
    for_each_position(6000..6150, Objective::Total, |position, truth| {
        if truth.is_empty() {
            return;
        }
        for game in Optimal::default().plan(position).unwrap().unwrap().games {
            let mut position = position.clone();
            for &guess in &game {
                assert_eq!(Optimal::default().choose(&position, 0).unwrap(), guess);
                let reply = position.puzzle().reply(guess, game[game.len() - 1]);
                position = position.after(Clue { guess, reply }).unwrap();
            }
        }
    });
}

#[test]
fn shards_with_a_bound_merge_into_the_whole() {
    for_each_position(4000..4100, Objective::Total, |position, truth| {
        let folder = tempfile::tempdir().unwrap();
        let paths: Vec<_> = (1..=3).map(|shard| folder.path().join(shard.to_string())).collect();
        // A bound that is too low comes first, and the second run has to reopen what it closed.
        for bound in [1, truth.get(1).map_or(u32::MAX, |row| row.1)] {
            for (shard, path) in (1..).zip(&paths) {
                let journal = Journal::open(path).unwrap();
                let search = Search::new(position).shard(Shard::new(shard, 3).unwrap()).top(2);
                search.bound(bound).journal(&journal).run().unwrap();
            }
        }
        let merged = Journal::merge(&paths, 2).unwrap();
        let rows: Vec<_> =
            merged.rows.iter().filter_map(|row| Some((row.word.as_str(), row.total?))).collect();
        let expected = truth.iter().take(2).map(|row| (position.puzzle().spell(row.3), row.1));
        assert_eq!((rows, merged.rerun), (expected.collect(), Vec::new()));
    });
}

/// abcdef asks all that abcxxx does, and makes more parts. But Jotto adds the answers up, so it
/// leaves six candidates together, which only the guess that asks less can halve.
#[test]
fn asking_more_does_not_dominate_in_jotto() {
    let starts = ["az", "bz", "cz", "dz", "ez", "fz", "gz", "de"];
    let answers = WordList::new(starts.map(|start| format!("{start}zzzz")));
    let guesses = ["abcdef", "abcxxx", "abcwww", "yyyyyy"];
    let guesses = WordList::new(guesses).unwrap();
    let puzzle =
        Puzzle::builder(answers.unwrap()).guesses(guesses).game(Game::Jotto).build().unwrap();
    let position = puzzle.position(&puzzle.parse_clues("yyyyyy=0").unwrap()).unwrap();
    let [alone, _] = pools(Thresholds::Lowered);
    let solution = alone.install(|| Search::new(&position).all().run()).unwrap();
    assert_proves(&solution, &truth(&position, Objective::Total), usize::MAX);
    assert!(fired(&alone).contains(&Rule::Alike));
}

#[test]
fn a_beam_gives_the_same_tree_at_any_thread_count() {
    let puzzle = Puzzle::builtin(Lists::Isograms).game(Game::Jotto).build().unwrap();
    let position = puzzle.position(&puzzle.parse_clues("beast=3").unwrap()).unwrap();
    let games = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let tree = pool
            .install(|| Search::new(&position).beam(4).with_tree().run())
            .unwrap()
            .tree
            .unwrap();
        tree.games().map(<[_]>::to_vec).collect::<Vec<_>>()
    };
    let alone = games(1);
    (2..6).for_each(|threads| assert_eq!(games(threads), alone));
}
