//! Certificates of random puzzles: the checker accepts them, and they say what brute force does.

use super::brute_force::BruteForce;
use super::checker::{self, Refusal, Statement};
use super::positions::{Kind, for_each_position};
use crate::search::{Certifier, Objective, Search};
use crate::{Clue, Game, Lists, Mode, Position, Puzzle, WordId, WordList};

pub fn certify(search: Search) -> Vec<u8> {
    Certifier::new(&search).unwrap().certify(&search.run().unwrap()).unwrap()
}

pub fn check(file: &[u8]) -> Result<Statement, Refusal> {
    checker::check(file, &|_, _| {})
}

/// Whether a statement is true, by brute force on a puzzle that is built anew from it.
pub fn is_true(statement: &Statement) -> bool {
    let given = &statement.puzzle;
    // A forgery may give its letters any names.
    let rename = |&letter: &u8| ('一'..).nth(letter.into()).unwrap();
    let spell = |word: usize| given.words[word].iter().map(rename).collect::<String>();
    let puzzle = Puzzle::builder(WordList::new(given.answers.iter().copied().map(spell)).unwrap())
        .guesses(WordList::new((0..given.words.len()).map(spell)).unwrap())
        .game(if given.is_jotto { Game::Jotto } else { Game::Wordle })
        .mode([Mode::Normal, Mode::Hard, Mode::Strict][given.mode as usize])
        .max_guesses(Some(given.cap.min(100)))
        .build()
        .unwrap();
    let clue = |&(guess, reply): &(usize, u32)| Clue {
        guess: WordId(guess as u32),
        reply: puzzle.reply_numbered(reply),
    };
    let position = puzzle.position(&given.clues.iter().map(clue).collect::<Vec<_>>()).unwrap();

    let objective = if statement.is_shortest { Objective::Worst } else { Objective::Total };
    let is_named =
        |guess: &WordId| statement.named.is_empty() || statement.named.contains(&guess.index());
    let rows =
        BruteForce::quick(&position, objective).rows(position.legal_guesses().filter(is_named));
    let Some((opener, total, longest)) = statement.best else { return rows.is_empty() };
    let claimed = (statement.is_shortest.then_some(longest), total);
    let mut best = rows.iter().take_while(|row| (row.0, row.1) == claimed);
    best.any(|row| row.3.index() == opener)
}

#[test]
fn certificates_hold_and_say_what_brute_force_does() {
    for (seeds, kind) in [(9000..9500, Kind::TOTAL), (9500..9700, Kind::WORST)] {
        for_each_position(seeds, kind, |position, truth| {
            let search = Search::new(position).minimize(kind.objective);
            let statement = check(&certify(search.clone())).unwrap();
            assert_eq!(statement.best.map(|best| best.1), truth.first().map(|row| row.1));
            assert_eq!(statement.best.map(|best| best.0), truth.first().map(|row| row.3.index()));
            assert!(is_true(&statement));

            // These are often wasted, or cannot win within the cap.
            let named: Vec<_> = position.legal_guesses().step_by(9).take(2).collect();
            let statement = check(&certify(search.guesses(named.clone()))).unwrap();
            assert!(statement.named.iter().copied().eq(named.iter().map(|word| word.index())));
            assert!(is_true(&statement));
        });
    }
}

/// Positions of real words that need claims several guesses deep, and cores.
fn for_each_real_position(check: impl Fn(&Position)) {
    let rhymes = Lists::Original.guesses();
    let rhymes =
        WordList::new(rhymes.iter().filter(|word| word.ends_with("er")).step_by(3)).unwrap();
    let wordle = Puzzle::builtin(Lists::Original).guesses(Lists::Original.answers());
    let jotto = Puzzle::builtin(Lists::Isograms).game(Game::Jotto);
    for (builder, clues) in [
        (wordle.clone(), "fjord.BBBBB"),
        (wordle.clone().mode(Mode::Hard).max_guesses(Some(5)), "fjord.BBBBB"),
        (wordle.mode(Mode::Strict), "fjord.BBBBB"),
        (Puzzle::builder(rhymes.clone()).max_guesses(Some(4)), ""),
        (Puzzle::builder(rhymes).mode(Mode::Hard).max_guesses(Some(5)), ""),
        (jotto.clone(), "beast.4.round.0"),
        (jotto.mode(Mode::Strict), "beast.3.stone.3"),
        (Puzzle::builtin(Lists::MiniNerdle), ""),
    ] {
        let puzzle = builder.build().unwrap();
        println!("{puzzle}");
        let clues = if clues.is_empty() { Vec::new() } else { puzzle.parse_clues(clues).unwrap() };
        check(&puzzle.position(&clues).unwrap());
    }
}

#[test]
fn a_certificate_is_the_same_at_any_thread_count() {
    for_each_real_position(|position| {
        let on = |threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| certify(Search::new(position)))
        };
        let alone = on(1);
        assert!(on(2) == alone && on(5) == alone);
        let total = Search::new(position).run().unwrap().lower_bound;
        assert_eq!(check(&alone).unwrap().best.map(|best| best.1), total);
    });
}
