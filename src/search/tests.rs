//! The search against a brute-force solver, on seeded random puzzles.
//!
//! Test builds set the search's thresholds so low that these small puzzles meet every pruning
//! rule: see `tuning`.

use std::collections::{BTreeMap, HashMap};

use super::*;
use crate::{Clue, Game, Lists, Position, Puzzle, WordId, WordList, testing};

/// Tries every legal guess at every position, by the plain rules alone.
struct BruteForce<'p> {
    puzzle: &'p Puzzle,
    totals: HashMap<(Vec<WordId>, Vec<WordId>, u32), Option<u32>>,
}

impl BruteForce<'_> {
    fn best(&mut self, set: Vec<WordId>, legal: Vec<WordId>, left: u32) -> Option<u32> {
        let key = (set, legal, left);
        if let Some(&total) = self.totals.get(&key) {
            return total;
        }
        let total = key.1.iter().filter_map(|&guess| self.total(&key.0, &key.1, left, guess)).min();
        self.totals.insert(key, total);
        total
    }

    fn total(&mut self, set: &[WordId], legal: &[WordId], left: u32, guess: WordId) -> Option<u32> {
        let left = left.checked_sub(1)?;
        let mut parts: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for &answer in set.iter().filter(|&&answer| answer != guess) {
            parts.entry(self.puzzle.reply(guess, answer)).or_default().push(answer);
        }
        let mut total = set.len() as u32;
        for (reply, part) in parts {
            let (puzzle, earlier) = (self.puzzle, self.puzzle.letters(guess));
            let allowed = |&next: &WordId| {
                puzzle.mode().breach(puzzle.game(), earlier, reply, puzzle.letters(next)).is_none()
            };
            // One guess to spare lets a wasted guess show itself, if it could ever help.
            let left = left.min(part.len() as u32 + 1);
            total += self.best(part, legal.iter().copied().filter(allowed).collect(), left)?;
        }
        Some(total)
    }
}

/// A row by brute force: the longest game if that is minimized, the total, and the tie rule.
type Truth = (Option<u32>, u32, bool, WordId);

/// Every legal guess that can win, best first.
fn truth(position: &Position, objective: Objective) -> Vec<Truth> {
    let mut solver = BruteForce { puzzle: position.puzzle(), totals: HashMap::new() };
    let (set, legal): (Vec<_>, Vec<_>) =
        (position.candidates().collect(), position.legal_guesses().collect());
    let cap = position.guesses_left().unwrap_or(set.len() as u32 + 1);
    let row = |&guess: &WordId| {
        let mut caps = if objective == Objective::Worst { 1..=cap } else { cap..=cap };
        let (left, total) =
            caps.find_map(|left| Some((left, solver.total(&set, &legal, left, guess)?)))?;
        Some(((objective == Objective::Worst).then_some(left), total, !set.contains(&guess), guess))
    };
    let mut rows: Vec<_> = legal.iter().filter_map(row).collect();
    rows.sort();
    rows
}

/// Runs `check` on random positions with their truth, on one thread and on several.
fn for_each_position(
    seeds: std::ops::Range<u64>,
    objective: Objective,
    check: impl Fn(&Position, &[Truth]) + Sync,
) {
    let pools =
        [1, 4].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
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
}

/// Checks that `solution` is proven, and that its rows with a total are the first `top` of `truth`.
#[track_caller]
fn assert_proves(solution: &Solution, truth: &[Truth], top: usize) {
    let winning = solution.rows.iter().filter(|row| row.status != Status::Impossible);
    let rows: Vec<_> = winning.map(|row| (row.worst, row.total, row.status, row.guess)).collect();
    let expected = truth
        .iter()
        .take(top)
        .map(|&(worst, total, _, guess)| (worst, Some(total), Status::Exact, guess));
    assert_eq!(rows, expected.collect::<Vec<_>>());
    assert_eq!((solution.proven, solution.rows.is_empty()), (true, truth.is_empty()));
    assert_eq!(solution.lower_bound, truth.first().map(|row| row.1));
}

/// Replays the solution's tree by the plain rules, and returns its total and its longest game.
fn replay(position: &Position, solution: &Solution) -> (u32, u32) {
    let games: Vec<_> = solution.tree.as_ref().unwrap().games().collect();
    let mut answers: Vec<_> = games.iter().map(|game| game[game.len() - 1]).collect();
    for (game, &answer) in games.iter().zip(&answers) {
        let mut clues = position.clues().to_vec();
        for &guess in *game {
            position.puzzle().check_guess(&clues, guess).unwrap();
            clues.push(Clue { guess, reply: position.puzzle().reply(guess, answer) });
        }
        assert!(position.guesses_left().is_none_or(|left| game.len() <= left as usize));
    }
    answers.sort();
    assert_eq!(answers, position.candidates().collect::<Vec<_>>());
    let lengths = games.iter().map(|game| game.len() as u32);
    (lengths.clone().sum(), lengths.max().unwrap())
}

#[test]
fn rows_match_brute_force() {
    for (seeds, objective) in [(0..600, Objective::Total), (600..900, Objective::Worst)] {
        for_each_position(seeds, objective, |position, truth| {
            for top in [1, 3, usize::MAX] {
                assert_proves(
                    &Search::new(position).minimize(objective).top(top).run().unwrap(),
                    truth,
                    top,
                );
            }
        });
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
        let (set, legal): (Vec<_>, _) =
            (position.candidates().collect(), position.legal_guesses().collect());
        let mut solver = BruteForce { puzzle: position.puzzle(), totals: HashMap::new() };
        assert_ne!(solver.best(set, legal, longest - 1), Some(total));
    });
}

#[test]
fn beams_and_stopped_searches_claim_only_what_is_true() {
    for_each_position(3000..3300, Objective::Total, |position, truth| {
        let search = Search::new(position).with_tree();
        for search in [
            search.clone().beam(1),
            search.clone().beam(3),
            search.clone().node_limit(0),
            search.node_limit(90),
        ] {
            let solution = search.run().unwrap();
            let best = truth.first().map_or(u32::MAX, |row| row.1);
            assert!(solution.lower_bound.unwrap_or(u32::MAX) <= best);
            if solution.proven {
                assert_proves(&solution, truth, 1);
            }
            if let Some(total) = solution.rows.first().and_then(|row| row.total) {
                assert_eq!(replay(position, &solution).0, total);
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

#[test]
fn asking_more_does_not_dominate_in_jotto() {
    let answers = WordList::new(["milky", "silly", "missy", "risky"]).unwrap();
    let guesses = WordList::new(["spasm", "abyss"]).unwrap();
    let puzzle = Puzzle::builder(answers).guesses(guesses).game(Game::Jotto).build().unwrap();
    let position = puzzle.start();
    assert_proves(
        &Search::new(&position).all().run().unwrap(),
        &truth(&position, Objective::Total),
        usize::MAX,
    );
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
