//! The short ways to a result, against the search that has none.

use super::super::small::Small;
use crate::review::Measure;
use crate::search::{Objective, Search, Solution, Standing};
use crate::{Position, Puzzle, testing};

/// The start of a puzzle, and the largest part of each of its first few guesses.
fn positions(puzzle: &Puzzle) -> Vec<Position<'_>> {
    let largest = |guess| {
        let parts = puzzle.start().split(guess).into_iter().map(|(_, part)| part);
        parts.filter(|part| !part.is_won()).max_by_key(Position::candidate_count)
    };
    [puzzle.start()].into_iter().chain(puzzle.guesses().take(3).filter_map(largest)).collect()
}

fn puzzle(seed: u64) -> Puzzle {
    let builder = if seed % 4 == 3 { testing::other_puzzle(seed) } else { testing::puzzle(seed) };
    let builder = if seed % 7 == 6 { testing::with_weights(builder, seed) } else { builder };
    builder.memory(1 << 24).build().unwrap()
}

#[test]
fn a_puzzle_that_recalls_gives_what_a_fresh_one_does() {
    let (mut at_once, mut searched) = (0, 0);
    for seed in 0..200 {
        let puzzle = puzzle(seed);
        for position in positions(&puzzle).iter().cycle().take(6) {
            let guess = position.legal_guesses().last().unwrap();
            let mut searches = vec![Search::new(position), Search::new(position).without_cap()];
            if position.guesses_left().is_some() {
                searches.push(Search::new(position).minimize(Objective::Losses));
            }
            for search in searches {
                for search in [search.clone().guesses([guess]), search.clone().top(2), search] {
                    let is_quick = search.clone().recall().at_once().is_some();
                    *(if is_quick { &mut at_once } else { &mut searched }) += 1;
                    let gist = |found: Solution| {
                        (found.rows, found.proven, found.lower_bound, found.lost.is_empty())
                    };
                    let recalled = search.clone().recall().run().unwrap();
                    assert_eq!(gist(recalled), gist(search.run().unwrap()), "{seed} {position:?}");
                }
            }
        }
    }
    assert!(at_once > 2000 && searched > 1000);
}

/// The first row of a search, if that has a total.
fn first_row(search: Search) -> Option<(crate::WordId, u64)> {
    search.run().unwrap().rows.first().and_then(|row| Some((row.guess, row.total?)))
}

#[test]
fn a_standing_search_gives_what_one_of_the_position_does() {
    let (mut found, mut impossible) = (0, 0);
    for seed in 0..150 {
        let puzzle = testing::puzzle(5 * seed).memory(1 << 24).build().unwrap();
        let standing = Standing::new(&puzzle.start()).unwrap();
        for position in positions(&puzzle).iter().filter(|own| own.candidate_count() > 2) {
            let capped = (position.guesses_left(), Search::new(position));
            for (left, search) in [capped, (None, Search::new(position).without_cap())] {
                if left == Some(0) {
                    continue;
                }
                let best = standing.best(position, left).unwrap();
                assert_eq!(best, first_row(search.clone()), "{seed}");
                *(if best.is_some() { &mut found } else { &mut impossible }) += 1;
                // A word that has been played is wasted.
                let played = position.clues().iter().map(|clue| clue.guess);
                for guess in played.chain(puzzle.guesses().step_by(7)) {
                    let total = standing.of_guess(position, left, guess).unwrap();
                    assert_eq!(total, first_row(search.clone().guesses([guess])), "{seed}");
                }
            }
        }
    }
    assert!(found > 200 && impossible > 20);
}

#[test]
fn the_small_search_is_right_with_many_candidates() {
    let puzzle = Puzzle::builtin(crate::Lists::Isograms).build().unwrap();
    let parts = puzzle.guesses().step_by(50).flat_map(|guess| puzzle.start().split(guess));
    let mut sizes = Vec::new();
    for (_, part) in parts.filter(|(_, part)| part.candidate_count() > 32) {
        let small = Small::new(&part, Objective::Total, part.guesses_left());
        let Some((guess, total)) = small.and_then(|mut small| small.best().ok()) else { continue };
        assert_eq!(total.map(|total| (guess, total)), first_row(Search::new(&part)));
        sizes.push(part.candidate_count());
    }
    assert!(sizes.len() > 50 && sizes.iter().any(|&size| size > 64), "{sizes:?}");
}

#[test]
fn a_second_search_starts_from_the_table_of_the_first() {
    let words = crate::Lists::Original.answers().filtered(|word| word.starts_with('s')).unwrap();
    let puzzle = Puzzle::builder(words).build().unwrap();
    let start = puzzle.start();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let [first, second] =
        [20, 21].map(|top| pool.install(|| Search::new(&start).recall().top(top).run().unwrap()));
    assert!(second.rows[..20] == first.rows && 2 * second.nodes < first.nodes);
}

/// The plain recursion, in which every legal guess is tried on every part.
fn brute_force(position: &Position, guess: crate::WordId, left: Option<u32>) -> (u64, u64) {
    let mut sum = (u64::from(position.weight()), 0);
    for (_, part) in position.split(guess) {
        if part.is_won() || !position.counts(&part) {
            continue;
        }
        let left = left.map(|left| left.saturating_sub(1));
        let tells = |&next: &crate::WordId| part.is_candidate(next) || part.split(next).len() > 1;
        let values: Vec<_> =
            part.legal_guesses().filter(tells).map(|next| brute_force(&part, next, left)).collect();
        sum.0 += values.iter().map(|own| own.0).min().unwrap();
        sum.1 += if left == Some(0) {
            part.weight().into()
        } else {
            values.iter().map(|own| own.1).min().unwrap()
        };
    }
    sum
}

#[test]
fn the_values_of_all_guesses_are_those_of_brute_force() {
    let (mut small, mut risky) = (0, 0);
    for seed in 0..300 {
        let puzzle = puzzle(seed);
        let is_cheap = |own: &Position| own.candidate_count() <= 5 && own.legal_count() <= 25;
        for position in positions(&puzzle).into_iter().filter(is_cheap).take(2) {
            let [means, rates] =
                [Measure::Mean, Measure::WinRate].map(|own| own.of_every_guess(&position).unwrap());
            let whole = f64::from(position.weight());
            for (guess, figures) in position.legal_guesses().zip(means.into_iter().zip(rates)) {
                let (total, lost) = brute_force(&position, guess, position.guesses_left());
                assert_eq!(figures, (total as f64 / whole, 1.0 - lost as f64 / whole), "{seed}");
                risky += usize::from(lost > 0);
            }
            small += usize::from(Small::new(&position, Objective::Total, None).is_some());
        }
    }
    assert!(small > 50 && risky > 50);
}

#[test]
fn the_values_of_a_small_position_are_those_of_the_main_search() {
    for seed in 0..150 {
        let puzzle = puzzle(seed);
        let start = puzzle.start();
        for objective in [Objective::Total, Objective::Losses]
            .into_iter()
            .take(1 + start.guesses_left().iter().len())
        {
            let small = Small::new(&start, objective, start.guesses_left());
            let Some(values) = small.and_then(|mut small| small.of_all().ok()) else { continue };
            let search = Search::new(&start).minimize(objective).guesses(start.legal_guesses());
            let mut rows = search.run().unwrap().rows;
            rows.sort_by_key(|row| row.guess);
            assert_eq!(
                values,
                rows.iter().map(|row| row.total.or(row.losses)).collect::<Vec<_>>(),
                "{seed}"
            );
        }
    }
}
