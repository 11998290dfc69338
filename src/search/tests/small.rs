//! Many small puzzles of every kind, at thresholds so low that they meet every pruning rule.

use std::time::Duration;

use fnv::FnvHashMap;
use rand::seq::IteratorRandom;

use super::brute_force::BruteForce;
use super::checks::{
    SearchKind, Thresholds, assert_proves, assert_true, fired, for_each_position, for_each_solved,
    pools, replay, truth,
};
use crate::search::prune::trace::PruningRule;
use crate::search::{
    Fallback, Journal, Objective, Optimal, Reason, Row, Search, Shard, Solution, Status,
};
use crate::strategy::Strategy;
use crate::{Clue, Game, Lists, Mode, Position, Puzzle, WordId, WordList, testing};

#[test]
fn rows_match_brute_force_and_every_rule_fires() {
    use PruningRule::*;
    for kind in SearchKind::ALL {
        let seeds = if kind.objective == Objective::Worst { 600..900 } else { 0..600 };
        let fired = for_each_position(seeds, kind, |position, truth| {
            for top in [1, 3, usize::MAX] {
                let search = Search::new(position).minimize(kind.objective).top(top);
                assert_proves(&search.run().unwrap(), truth, top);
            }
        });
        let has_fired = |rule| fired.iter().any(|&(own, ..)| own == rule);
        let unfired: Vec<_> =
            PruningRule::ALL.into_iter().filter(|&rule| !has_fired(rule)).collect();
        if kind.objective == Objective::Total && !kind.is_weighted {
            let modes = |rule| -> Vec<_> {
                let has_fired = |&mode: &Mode| fired.contains(&(rule, Game::Wordle, mode));
                Mode::ALL.iter().copied().filter(has_fired).collect()
            };
            assert_eq!(modes(Supersets), Mode::ALL);
            // `large` has it in normal mode.
            assert!(modes(LargeParts).ends_with(&[Mode::Hard, Mode::Strict]));
            assert_eq!(modes(SharedSupersets), [Mode::Normal, Mode::Hard]);
            assert_eq!([Dominated, SameHints].map(modes), [[Mode::Normal], [Mode::Hard]]);
        }
        for mode in [Mode::Normal, Mode::Strict] {
            assert!(fired.contains(&(Orbits, Game::Mastermind, mode)), "{kind:?}, {mode}");
        }
        let mut unused = vec![Pairs];
        if kind.is_weighted || kind.objective == Objective::Losses {
            unused.extend([Excess, LargeParts, SharedSupersets]);
        }
        if kind.objective == Objective::Worst {
            // It has the same recursion as a total, and too few puzzles for the rarest rules.
            unused.extend([Sizes, LargeParts, SharedSupersets]);
        }
        if kind.objective == Objective::Losses {
            // Its candidates settle a set without raising its bound, and `limits` has anagrams.
            unused.extend([Capacity, Candidates, Anagrams, Uncapped, Lost, Cores]);
        }
        assert!(unfired.iter().all(|rule| unused.contains(rule)), "{kind:?}: {unfired:?}");
    }
}

#[test]
fn widening_ends_in_the_proof() {
    for (first, kind) in (1000..).step_by(100).zip(SearchKind::ALL) {
        for_each_position(first..first + 100, kind, |position, truth| {
            let search = Search::new(position).minimize(kind.objective).top(2);
            assert_proves(&search.time_limit(std::time::Duration::MAX).run().unwrap(), truth, 2);
        });
    }
}

#[test]
fn a_tree_has_the_total_and_the_shortest_longest_game() {
    for kind in [SearchKind::TOTAL, SearchKind::TOTAL.weighted()] {
        for_each_position(2000..2300, kind, |position, truth| {
            let solution = Search::new(position).with_tree().run().unwrap();
            assert_proves(&solution, truth, 1);
            let Some(&(_, total, ..)) = truth.first() else {
                return assert!(solution.tree.is_none());
            };
            let (replayed, longest) = replay(position, &solution);
            assert_eq!(replayed, total);
            let mut solver = BruteForce::new(position, Objective::Total);
            assert_ne!(solver.best_within(longest - 1), Some(total));
        });
    }
}

#[test]
fn a_tree_has_the_losses_and_plays_the_lost_games_out() {
    for kind in [SearchKind::LOSSES, SearchKind::LOSSES.weighted()] {
        for_each_position(2300..2600, kind, |position, truth| {
            let search = Search::new(position).minimize(Objective::Losses);
            assert_eq!(replay(position, &search.with_tree().run().unwrap()).0, truth[0].1);
        });
    }
}

#[test]
fn beams_and_stopped_searches_claim_only_what_is_true() {
    for (first, kind) in (3000..).step_by(200).zip(SearchKind::ALL) {
        for_each_position(first..first + 200, kind, |position, truth| {
            for top in [1, 3, usize::MAX] {
                let search = Search::new(position).minimize(kind.objective).top(top).with_tree();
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
                    if let Some(total) = solution.rows.first().and_then(|row| row.value()) {
                        assert_eq!(replay(position, &solution).0, total);
                    }
                    assert_has_something_to_play(position, &solution);
                }
            }
        });
    }
}

/// Checks that a search which proves nothing has either a strategy or a fallback, and replays that.
fn assert_has_something_to_play(position: &Position, solution: &Solution) {
    let has_strategy = solution.rows.iter().any(Row::has_strategy);
    assert_eq!(solution.fallback.is_some(), !has_strategy && !solution.proven, "{solution:?}");
    let Some(Fallback { losses, tree }) = solution.fallback.clone() else { return };
    let row = Row::new(tree.first_guess(), Some(losses), Status::AtMost, Objective::Losses);
    let as_found = Solution { rows: vec![row], tree: Some(tree), ..solution.clone() };
    let (replayed, longest) = replay(position, &as_found);
    assert!(replayed == losses && Some(longest) > position.guesses_left());
}

#[test]
fn the_words_named_as_lost_are_lost_by_themselves() {
    let [pool, _] = pools(Thresholds::Lowered);
    let mut named = 0;
    for seed in 0..600 {
        let builder = testing::puzzle(seed).max_guesses(Some(2 + seed as u32 % 3));
        let puzzle = builder.clone().build().unwrap();
        let solution = pool.install(|| Search::new(&puzzle.start()).run()).unwrap();
        if solution.lost.is_empty() {
            continue;
        }
        assert!(solution.proven && solution.rows.is_empty());
        let others = puzzle.answers().filter(|word| !solution.lost.contains(word));
        let others = WordList::new(others.map(|word| puzzle.spell(word))).unwrap();
        let alone = builder.exclude(others).build().unwrap();
        assert_eq!(
            (alone.answers().len(), alone.guesses().len()),
            (solution.lost.len(), puzzle.guesses().len())
        );
        assert_eq!(truth(&alone.start(), Objective::Total), []);
        named += 1;
    }
    assert!(named > 100, "{named}");
}

#[test]
fn a_bound_dismisses_only_what_cannot_reach_it() {
    for kind in [SearchKind::TOTAL, SearchKind::TOTAL.weighted(), SearchKind::LOSSES] {
        for_each_position(3500..3700, kind, |position, truth| {
            let Some(&(_, total, ..)) = truth.get(1) else { return };
            for bound in [total.saturating_sub(1), total] {
                let search = Search::new(position).minimize(kind.objective).top(3);
                let solution = search.bound(bound).run().unwrap();
                assert_true(&solution, truth, 3);
                assert!(solution.proven || solution.reason == Some(Reason::Bound));
            }
        });
    }
}

#[test]
fn the_quick_brute_force_agrees_with_the_full_one() {
    for (first, kind) in (5000..).step_by(80).zip(SearchKind::ALL) {
        let solve = |position: &Position| {
            let quick = BruteForce::quick(position, kind.objective).rows(position.legal_guesses());
            (quick, truth(position, kind.objective))
        };
        for_each_solved(first..first + 80, kind, &solve, &|_, (quick, full)| {
            assert_eq!(quick, full)
        });
    }
}

#[test]
fn the_optimal_strategy_plans_what_it_would_choose() {
    for kind in [SearchKind::TOTAL, SearchKind::TOTAL.weighted()] {
        for_each_position(6000..6150, kind, |position, truth| {
            // Where all that is left weighs 0, a search of its own counts each answer once.
            if truth.is_empty()
                || position.candidates().any(|word| position.puzzle().weight(word) == 0)
            {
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
}

#[test]
fn shards_with_a_bound_merge_into_the_whole() {
    for kind in [
        SearchKind::TOTAL,
        SearchKind::TOTAL.weighted(),
        SearchKind::LOSSES,
        SearchKind::LOSSES.weighted(),
    ] {
        for_each_position(4000..4070, kind, |position, truth| {
            let folder = tempfile::tempdir().unwrap();
            let paths: Vec<_> =
                (1..=3).map(|shard| folder.path().join(shard.to_string())).collect();
            // A bound that is too low comes first, and the second run has to reopen what it closed.
            for bound in [1, truth.get(1).map_or(u64::MAX, |row| row.1)] {
                for (shard, path) in (1..).zip(&paths) {
                    let journal = Journal::open(path).unwrap();
                    let search = Search::new(position).shard(Shard::new(shard, 3).unwrap()).top(2);
                    search.minimize(kind.objective).bound(bound).journal(&journal).run().unwrap();
                }
            }
            let merged = Journal::merge(&paths, 2).unwrap();
            let rows = merged
                .rows
                .iter()
                .filter_map(|row| Some((row.word.as_str(), row.total.or(row.losses)?)));
            let expected = truth.iter().take(2).map(|row| (position.puzzle().spell(row.3), row.1));
            assert_eq!(
                (rows.collect::<Vec<_>>(), &merged.rerun[..]),
                (expected.collect(), &[][..])
            );
        });
    }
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
    assert!(fired(&alone).contains(&PruningRule::Alike));
}

#[test]
fn a_beam_gives_the_same_tree_at_any_thread_count() {
    let jotto = Puzzle::builtin(Lists::Isograms).game(Game::Jotto).max_guesses(Some(7));
    let wordle = Puzzle::builtin(Lists::Original).max_guesses(Some(5));
    for (builder, clue) in [(jotto, "beast=3"), (wordle, "fuzzy=BBBBB")] {
        for (seed, kind) in (0..).zip([
            SearchKind::TOTAL,
            SearchKind::TOTAL.weighted(),
            SearchKind::LOSSES.weighted(),
        ]) {
            let mut builder = builder.clone();
            if kind.objective == Objective::Total {
                builder = builder.max_guesses(None);
            }
            if kind.is_weighted {
                builder = testing::with_weights(builder, seed);
            }
            let puzzle = builder.build().unwrap();
            let position = puzzle.position(&puzzle.parse_clues(clue).unwrap()).unwrap();
            let search = Search::new(&position).minimize(kind.objective).beam(3).with_tree();
            let tree = |threads| {
                let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
                pool.install(|| search.run()).unwrap().tree.unwrap()
            };
            let alone = tree(1);
            assert!((2..5).all(|threads| tree(threads) == alone), "{puzzle}");
        }
    }
}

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
    let in_ties = |(cannot_win, word)| (cannot_win, position.puzzle().tie_rank(word));
    crate::sort::by_key(&mut pairs, |&(worst, total, words): &Pair| {
        (worst, total, words.map(in_ties))
    });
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
    for (first, kind) in (7000..).step_by(150).zip(SearchKind::ALL) {
        let solve = |position: &Position| {
            let rng = &mut testing::rng(position.candidate_count() as u64);
            let mut solver = BruteForce::new(position, kind.objective);
            let opening = |length| {
                let mut words = vec![position.legal_guesses().choose(rng).unwrap()];
                words.extend((1..length).filter_map(|_| position.puzzle().guesses().choose(rng)));
                (solver.opening(&words), words)
            };
            (1..=4).filter(|_| position.candidate_count() > 1).map(opening).collect::<Vec<_>>()
        };
        for_each_solved(first..first + 150, kind, &solve, &|position, openings| {
            for &(truth, ref words) in openings {
                let search = Search::new(position).minimize(kind.objective).opening(words.clone());

                let solution = search.clone().with_tree().run().unwrap();
                let [row] = solution.rows[..] else { panic!("{solution:?}") };
                assert!(solution.proven && row.guess == words[0]);
                assert_eq!(row.value().map(|total| (row.worst, total)), truth);
                if truth.is_some() {
                    assert_opens_with(position, &solution, words);
                }

                let narrow = search.beam(1).with_tree().run().unwrap();
                if let Some(total) = narrow.rows[0].value() {
                    assert!(truth.unwrap() <= (narrow.rows[0].worst, total));
                    assert_opens_with(position, &narrow, words);
                }
            }
        });
    }
}

#[test]
fn the_best_pairs_match_brute_force() {
    for (first, kind) in (8000..).step_by(150).zip(SearchKind::ALL) {
        let solve = |position: &Position| {
            let is_normal = !position.puzzle().mode().limits_guesses();
            (is_normal && position.candidate_count() > 1).then(|| pairs(position, kind.objective))
        };
        let fired = for_each_solved(first..first + 150, kind, &solve, &|position, truth| {
            let Some(truth) = truth else { return };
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
                    check_pairs(position, &solution, truth, top);
                }
            }
        });
        assert!(fired.iter().any(|&(rule, ..)| rule == PruningRule::Pairs));
    }
}

fn check_pairs(position: &Position, solution: &Solution, truth: &[Pair], top: usize) {
    let rows: Vec<_> = solution.rows.iter().map(|row| as_pair(position, row)).collect();
    if solution.proven {
        assert_eq!(rows, truth[..top.min(truth.len())]);
        assert_eq!(solution.lower_bound, truth.first().map(|pair| pair.1));
    }
    let by_words: FnvHashMap<_, _> = truth.iter().map(|pair| (pair.2, pair)).collect();
    for (row, claimed) in solution.rows.iter().zip(&rows) {
        let real = by_words[&claimed.2];
        assert!(real == claimed || real < claimed && row.status == Status::AtMost);
    }
    if let (Some(best), Some(real)) = (rows.first(), truth.first()) {
        assert!(solution.lower_bound.unwrap() <= real.1 || real.0 < best.0);
        assert_opens_with(position, solution, &best.2.map(|(_, word)| word));
    }
}
