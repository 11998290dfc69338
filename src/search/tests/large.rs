//! Puzzles of real words and many blocks, at the thresholds that ship.

use std::collections::BTreeSet;
use std::ops::Range;

use rand::RngExt;
use rand::seq::IteratorRandom;

use super::brute_force::BruteForce;
use super::checks::{Thresholds, assert_proves, assert_true, fired, pools, replay};
use crate::search::model::Submatrix;
use crate::search::prune::trace::PruningRule;
use crate::search::{Objective, Search};
use crate::strategy::{OneStep, Strategy};
use crate::{Game, Lists, Mode, Puzzle, PuzzleBuilder, WordList, testing};

/// So many answers, and other guesses. A short list has a letter in common, to make it harder.
fn puzzle(seed: u64, game: Game, mode: Mode, answers: usize, others: usize) -> PuzzleBuilder {
    let rng = &mut testing::rng(seed);
    let words = Lists::Original.answers();
    let shared = if answers < 200 { ["a", "e", "r", "t"][rng.random_range(0..4)] } else { "" };
    let answers = words.iter().filter(|word| word.contains(shared)).sample(rng, answers);
    let others = WordList::new(words.iter().sample(rng, others)).unwrap();
    let cap = if game == Game::Jotto { 5 } else { [4, 6][seed as usize % 2] };
    let builder = Puzzle::builder(WordList::new(answers).unwrap()).guesses(others);
    builder.game(game).mode(mode).max_guesses(Some(cap))
}

/// Words that end in "er", among which some games are lost in four guesses.
fn rhymes(seed: u64, count: usize) -> PuzzleBuilder {
    let words = Lists::Original.guesses();
    let rhymes = words.iter().filter(|word| word.ends_with("er"));
    Puzzle::builder(WordList::new(rhymes.sample(&mut testing::rng(seed), count)).unwrap())
}

/// Holds searches of so many of the most promising `openers` to brute force. Returns the rules
/// that fired.
fn check(puzzle: PuzzleBuilder, openers: usize) -> BTreeSet<PruningRule> {
    check_for(Objective::Total, puzzle, openers)
}

fn check_for(objective: Objective, puzzle: PuzzleBuilder, openers: usize) -> BTreeSet<PruningRule> {
    let puzzle = puzzle.build().unwrap();
    println!("{puzzle}");
    let position = puzzle.start();
    let openers: Vec<_> = OneStep::MostParts.rank(&position, openers).unwrap().words().collect();
    let truth = BruteForce::quick(&position, objective).rows(openers.iter().copied());
    assert!(!truth.is_empty(), "the puzzle is too hard to tell anything");
    let pools = pools(Thresholds::Shipped);
    for pool in &pools {
        for top in [1, 4, usize::MAX] {
            let search = Search::new(&position)
                .guesses(openers.iter().copied())
                .minimize(objective)
                .top(top)
                .with_tree();
            let solution = pool.install(|| search.run()).unwrap();
            assert_proves(&solution, &truth, top);
            assert_eq!(replay(&position, &solution).0, truth[0].1);
            assert_true(&pool.install(|| search.node_limit(300).run()).unwrap(), &truth, top);
        }
    }
    fired(&pools[0])
}

#[test]
fn wordle_matches_brute_force_and_its_rules_fire() {
    let mut fired = BTreeSet::new();
    for seed in 0..2 {
        fired.extend(check(puzzle(seed, Game::Wordle, Mode::Normal, 120, 140), usize::MAX));
        fired.extend(check(puzzle(seed, Game::Wordle, Mode::Normal, 420, 100), 9));
    }
    let unfired: Vec<_> =
        PruningRule::ALL.into_iter().filter(|rule| !fired.contains(rule)).collect();
    assert_eq!(
        unfired,
        [
            PruningRule::Sizes,
            PruningRule::Excess,
            PruningRule::LargeParts,
            PruningRule::SharedSupersets,
            PruningRule::Anagrams,
            PruningRule::Branching,
            PruningRule::Families,
            PruningRule::Chains,
            PruningRule::SameHints,
            PruningRule::Alike,
            PruningRule::Orbits,
            PruningRule::Images,
            PruningRule::Pairs
        ],
        "other tests are for those"
    );
}

#[test]
fn weights_match_brute_force() {
    let mut fired = BTreeSet::new();
    for seed in 0..5 {
        let weighted = |mode, answers, others| {
            testing::with_weights(puzzle(seed, Game::Wordle, mode, answers, others), seed)
        };
        fired.extend(check(weighted(Mode::Normal, 110, 100), 40));
        fired.extend(check(weighted(Mode::Normal, 320, 40), 4));
        fired.extend(check(weighted(Mode::Hard, 110, 100).max_guesses(Some(6)), 40));
        check(testing::with_weights(puzzle(seed, Game::Jotto, Mode::Normal, 20, 100), seed), 40);
    }
    assert!(fired.is_superset(&[PruningRule::Peaks, PruningRule::Dominated].into()), "{fired:?}");
}

#[test]
fn losses_match_brute_force() {
    let mut fired = BTreeSet::new();
    for (seed, &mode) in (0..6).zip(Mode::ALL.iter().cycle()) {
        let weighted = |builder| {
            if seed % 2 == 0 { builder } else { testing::with_weights(builder, seed / 2) }
        };
        let capped = |game, mode, answers, cap| {
            weighted(puzzle(seed, game, mode, answers, 60).max_guesses(Some(cap)))
        };
        let losses = Objective::Losses;
        fired.extend(check_for(losses, capped(Game::Wordle, mode, 330, 3), 20));
        fired.extend(check_for(
            losses,
            weighted(rhymes(seed, 130).mode(mode).max_guesses(Some(4))),
            3,
        ));
        check_for(losses, capped(Game::Jotto, Mode::Normal, 40, 4), 4);
    }
    assert!(fired.is_superset(&[PruningRule::Families, PruningRule::Shares].into()), "{fired:?}");
}

#[test]
fn hard_and_strict_mode_match_brute_force() {
    for mode in [Mode::Hard, Mode::Strict] {
        let mut fired = check(puzzle(2, Game::Wordle, mode, 120, 200), 150);
        fired.extend(check(puzzle(3, Game::Wordle, mode, 420, 200), 3));
        assert!(fired.contains(&PruningRule::Merit) && !fired.contains(&PruningRule::Dominated));
    }
}

/// At the thresholds that ship, supersets need more guesses than brute force can take.
#[test]
fn the_supersets_of_large_parts_match_brute_force() {
    let puzzle = rhymes(0, 60).build().unwrap();
    let start = puzzle.start();
    let openers: Vec<_> = puzzle.guesses().step_by(20).collect();
    let truth = BruteForce::quick(&start, Objective::Total).rows(openers.iter().copied());
    let pools = pools(Thresholds::Lowered);
    for pool in &pools {
        let solution = pool.install(|| Search::new(&start).guesses(openers.clone()).run());
        assert_proves(&solution.unwrap(), &truth, usize::MAX);
    }
    assert!(fired(&pools[0]).contains(&PruningRule::LargeParts));
}

#[test]
fn jotto_matches_brute_force() {
    for mode in [Mode::Normal, Mode::Strict] {
        let fired = check(puzzle(4, Game::Jotto, mode, 24, 200), usize::MAX);
        assert!(fired.contains(&PruningRule::Excess));
        assert_eq!(fired.contains(&PruningRule::Alike), mode == Mode::Normal);
    }
}

/// Some of ?ILLS and ?ATES among other words, with guesses that split off few of them at a time.
#[test]
fn families_match_brute_force() {
    let words = Lists::Original.guesses();
    let mut fired = BTreeSet::new();
    for seed in 0..6 {
        let rng = &mut testing::rng(seed);
        let ending = ["ills", "ates"][seed as usize % 2];
        let mut answers = words.iter().filter(|word| word.ends_with(ending)).sample(rng, 11);
        answers.extend(words.iter().sample(rng, 4));
        let guesses = WordList::new(words.iter().sample(rng, 20 << (seed % 3))).unwrap();
        let builder = Puzzle::builder(WordList::new(answers).unwrap()).guesses(guesses);
        for (mode, cap) in Mode::ALL.iter().flat_map(|&mode| [(mode, 4), (mode, 5), (mode, 8)]) {
            let puzzle = builder.clone().mode(mode).max_guesses(Some(cap)).build().unwrap();
            let start = puzzle.start();
            let truth = BruteForce::quick(&start, Objective::Total).rows(puzzle.guesses());
            let [alone, _] = pools(Thresholds::Shipped);
            let solution = alone.install(|| Search::new(&start).all().run()).unwrap();
            assert_proves(&solution, &truth, usize::MAX);
            fired.extend(super::checks::fired(&alone));
        }
    }
    assert!(
        fired.is_superset(
            &[PruningRule::Families, PruningRule::Branching, PruningRule::Cores].into()
        ),
        "{fired:?}"
    );
}

/// Small families, with guesses that have some of their shared letters and so must be followed by
/// others that have those too.
#[test]
fn families_with_hints_match_brute_force() {
    check_families_with_hints(Objective::Total, 0..48);
    check_families_with_hints(Objective::Losses, 8..32);
}

fn check_families_with_hints(objective: Objective, seeds: Range<u64>) {
    let words = Lists::Original.guesses();
    let patterns = ["?ight", "?atch", "?olly", "sha?e", "?ower", "?ells", "sto?e", "pa?er"];
    let mut fired = BTreeSet::new();
    for seed in seeds {
        let rng = &mut testing::rng(seed);
        let pattern = patterns[seed as usize % patterns.len()];
        let fits = |word: &&str| word.chars().zip(pattern.chars()).all(|(a, b)| a == b || b == '?');
        let shared = |word: &&str| pattern.chars().filter(|&letter| word.contains(letter)).count();
        let mut answers = words.iter().filter(fits).sample(rng, 8);
        answers.extend(words.iter().filter(|word| shared(word) == 3).sample(rng, 3));
        let with =
            |letters| words.iter().filter(|word| shared(word) == letters).collect::<Vec<_>>();
        let guesses: Vec<_> =
            (0..4).flat_map(|n| with(n).into_iter().sample(rng, 6 + 4 * n)).collect();
        let builder = Puzzle::builder(WordList::new(answers).unwrap());
        let builder = builder.guesses(WordList::new(guesses).unwrap());
        for mode in [Mode::Hard, Mode::Strict] {
            let cap = 4 + seed as u32 / 24;
            let puzzle = builder.clone().mode(mode).max_guesses(Some(cap)).build().unwrap();
            let start = puzzle.start();
            let truth = BruteForce::quick(&start, objective).rows(puzzle.guesses());
            for thresholds in [Thresholds::Shipped, Thresholds::Lowered] {
                let [alone, _] = pools(thresholds);
                for top in [1, usize::MAX] {
                    let search = Search::new(&start).minimize(objective).top(top);
                    assert_proves(&alone.install(|| search.run()).unwrap(), &truth, top);
                }
                fired.extend(super::checks::fired(&alone));
            }
        }
    }
    assert!(fired.is_superset(&[PruningRule::Chains, PruningRule::SameHints].into()), "{fired:?}");
}

/// Leaves the memory a byte short of the first submatrix.
fn without_room(builder: PuzzleBuilder) -> PuzzleBuilder {
    let puzzle = builder.clone().build().unwrap();
    builder.memory(Submatrix::bytes(&puzzle, puzzle.shape()) - 1)
}

#[test]
fn a_search_without_room_for_its_cells_matches_brute_force() {
    for (seed, &mode) in (1..).zip(Mode::ALL) {
        let wordle = puzzle(2 * seed + 1, Game::Wordle, mode, 420, 60);
        check(without_room(wordle.clone()), 2);
        check(
            without_room(testing::with_weights(
                puzzle(seed, Game::Wordle, mode, 90, 60).max_guesses(Some(6)),
                seed,
            )),
            9,
        );
        check_for(Objective::Losses, without_room(wordle.clone().max_guesses(Some(3))), 3);

        let beam = |builder: PuzzleBuilder| {
            let puzzle = builder.build().unwrap();
            Search::new(&puzzle.start()).beam(2).with_tree().run().unwrap().tree.unwrap()
        };
        assert!(beam(without_room(wordle.clone())) == beam(wordle));
    }
    check(without_room(puzzle(0, Game::Wordle, Mode::Normal, 120, 140)), 40);
    check(without_room(puzzle(4, Game::Jotto, Mode::Normal, 24, 200)), 40);
}
