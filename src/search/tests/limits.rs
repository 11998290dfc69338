//! Searches at the edge of the stack, the memory and the time.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crate::search::{Certifier, Journal, Objective, Reason, Search, Status};
use crate::{ErrorKind, Frequencies, Game, Lists, Puzzle, Weights, WordList};

/// The first `count` orders of seven letters.
fn anagrams(count: usize) -> WordList {
    WordList::new((0..count).map(|mut number| {
        let mut letters: Vec<_> = "abcdefg".chars().collect();
        let mut word = String::new();
        while !letters.is_empty() {
            let choices = letters.len();
            word.push(letters.remove(number % choices));
            number /= choices;
        }
        word
    }))
    .unwrap()
}

#[test]
fn anagrams_are_guessed_in_turn() {
    let puzzle = Puzzle::builder(anagrams(500)).game(Game::Jotto).build().unwrap();
    let start = puzzle.start();
    for objective in [Objective::Total, Objective::Worst] {
        let solution = Search::new(&start).minimize(objective).with_tree().run().unwrap();
        assert_eq!((solution.rows[0].total, solution.proven), (Some(125_250), true));
        assert_eq!(solution.tree.map(|tree| (tree.total(), tree.worst())), Some((125_250, 500)));
    }
}

#[test]
fn anagrams_are_guessed_heaviest_first() {
    let words = anagrams(40);
    let weights = Frequencies::new(words.iter().zip((1..=40).map(f64::from))).unwrap();
    let builder = Puzzle::builder(words).game(Game::Jotto).weights(Weights::Given(weights));
    let best = |cap, objective| {
        let puzzle = builder.clone().max_guesses(cap).build().unwrap();
        let start = puzzle.start();
        Search::new(&start).minimize(objective).run().unwrap().rows[0].value()
    };
    assert_eq!(best(None, Objective::Total), Some((1..=40).map(|turn| turn * (41 - turn)).sum()));
    assert_eq!(best(Some(10), Objective::Losses), Some((1..=30).sum()));
}

#[test]
fn a_total_may_pass_32_bits() {
    // Guessed in turn, a hundred anagrams take 5,050 guesses.
    const TOTAL: u64 = 5050 * 2_000_000;
    let words = anagrams(100);
    let weights = Frequencies::new(words.iter().map(|word| (word, 2e6))).unwrap();
    let builder = Puzzle::builder(words).game(Game::Jotto).weights(Weights::Given(weights));
    let puzzle = builder.build().unwrap();
    let start = puzzle.start();
    let file = tempfile::NamedTempFile::new().unwrap();
    let journal = Journal::open(file.path()).unwrap();

    let search = Search::new(&start).journal(&journal);
    let dismissed = search.clone().bound(TOTAL - 1).run().unwrap();
    assert_eq!((dismissed.rows[0].status, dismissed.lower_bound), (Status::AtLeast, Some(TOTAL)));
    let solution = search.clone().with_tree().run().unwrap();
    assert_eq!((solution.rows[0].total, solution.proven), (Some(TOTAL), true));
    assert_eq!(solution.tree.unwrap().total(), TOTAL);
    assert_eq!(Journal::merge(&[file.path()], 1).unwrap().rows[0].total, Some(TOTAL));
    assert!(Certifier::new(&search).is_err(), "weights are refused before the search");
}

#[test]
fn a_deep_search_runs_on_a_small_stack() {
    // These differ in their first letter alone, so that each guess rules out only itself.
    let family = WordList::new(('一'..).take(63).map(|first| format!("{first}x"))).unwrap();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).stack_size(32 << 10).build().unwrap();
    for &game in Game::ALL {
        let puzzle = Puzzle::builder(family.clone()).game(game).max_guesses(None).build().unwrap();
        let solution = pool.install(|| Search::new(&puzzle.start()).with_tree().run()).unwrap();
        assert_eq!(solution.tree.map(|tree| tree.total()), Some(63 * 64 / 2));
    }
}

#[test]
fn a_search_needs_memory_only_for_its_words() {
    let puzzle = Puzzle::builtin(Lists::Original).memory(6 << 20).build().unwrap();
    let position = puzzle.position(&puzzle.parse_clues("crane=BBBBB").unwrap()).unwrap();
    assert_eq!(Search::new(&position).run().unwrap().rows[0].total, Some(735));

    // The first submatrix would take 30 MB, so its replies are scored as they are needed.
    let start = puzzle.start();
    let salet = Search::new(&start).guesses([puzzle.word("salet").unwrap()]);
    assert_eq!(salet.run().unwrap().rows[0].total, Some(7920));

    let puzzle = Puzzle::builtin(Lists::Original).memory(1 << 20).build().unwrap();
    assert_eq!(Search::new(&puzzle.start()).run().unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn a_stopped_search_says_why() {
    let puzzle = Puzzle::builder(WordList::new(["bumpy", "crane", "moist", "slate"]).unwrap());
    let puzzle = puzzle.build().unwrap();
    let start = puzzle.start();
    let pressed = AtomicBool::new(true);
    let search = Search::new(&start).top(3);
    for (search, reason) in [
        (search.clone().time_limit(Duration::ZERO), Reason::TimeLimit),
        (search.clone().node_limit(0), Reason::NodeLimit),
        (search.interrupt(&pressed), Reason::Interrupted),
    ] {
        let solution = search.run().unwrap();
        assert_eq!((solution.reason, solution.stopped), (Some(reason), true));
    }
}

#[test]
fn a_proof_stands_when_the_interrupt_comes_after_it() {
    let puzzle = Puzzle::builtin(Lists::Original).build().unwrap();
    let position = puzzle.position(&puzzle.parse_clues("parse=BBYBB").unwrap()).unwrap();
    let pressed = AtomicBool::new(false);
    let on_progress = |_| pressed.store(true, Relaxed);
    let search = Search::new(&position).guesses([puzzle.word("doing").unwrap()]).with_tree();
    let solution = search.interrupt(&pressed).on_progress(&on_progress).run().unwrap();
    assert!(pressed.load(Relaxed) && solution.proven);
    assert_eq!((solution.rows[0].total, solution.rows[0].status), (Some(286), Status::Exact));
}

#[test]
fn a_stopped_search_reports_the_bound_that_it_has_reached() {
    let puzzle = Puzzle::builtin(Lists::Original).build().unwrap();
    let start = puzzle.start();
    let search = Search::new(&start).guesses([puzzle.word("qajaq").unwrap()]);
    let bound = |nodes| search.clone().node_limit(nodes).run().unwrap().lower_bound.unwrap();
    assert!(bound(0) < bound(3000), "{} and {}", bound(0), bound(3000));
}
