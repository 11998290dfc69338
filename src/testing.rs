//! Seeded random puzzles for the property tests.

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64;

use crate::words::{Letter, Word};
use crate::{Codes, Frequencies, Game, Mode, Puzzle, PuzzleBuilder, Weights, WordList};

pub(crate) fn rng(seed: u64) -> Pcg64 {
    Pcg64::seed_from_u64(seed)
}

/// Different random words: `count` of them, or fewer if the draws repeat.
pub(crate) fn words(rng: &mut Pcg64, count: usize, length: usize, symbols: Letter) -> Vec<Word> {
    let mut words = Vec::new();
    for _ in 0..count {
        let word = Word::new((0..length).map(|_| rng.random_range(0..symbols)));
        if !words.contains(&word) {
            words.push(word);
        }
    }
    words
}

/// A small puzzle. Five seeds in a row cover every game and mode.
pub(crate) fn puzzle(seed: u64) -> PuzzleBuilder {
    let rng = &mut rng(seed);
    let (game, mode) = [
        (Game::Wordle, Mode::Normal),
        (Game::Wordle, Mode::Hard),
        (Game::Wordle, Mode::Strict),
        (Game::Jotto, Mode::Normal),
        (Game::Jotto, Mode::Strict),
    ][seed as usize % 5];
    let (length, symbols) =
        *[(2, 9), (3, 7), (4, 5), (4, 14), (5, 3), (5, 26), (6, 4), (11, 3)].choose(rng).unwrap();
    // Words that differ little from each other make deep games, where the cap and the mode bite.
    let mut words = words(rng, 2, length, symbols)
        .iter()
        .map(|word| word.letters().to_vec())
        .collect::<Vec<_>>();
    let answers = rng.random_range(1..if game.rule().is_quickly_proven { 32 } else { 16 });
    for _ in 0..answers + rng.random_range(0..40) * rng.random_range(0..2) {
        let mut word = words.choose(rng).unwrap().clone();
        for _ in 0..if words.len() < answers { rng.random_range(1..3) } else { length } {
            word[rng.random_range(0..length)] = rng.random_range(0..symbols);
        }
        words.push(word);
    }
    let spell = |words: &[Vec<Letter>]| {
        WordList::new(words.iter().map(|word| {
            word.iter().map(|&letter| char::from(b'a' + letter as u8)).collect::<String>()
        }))
    };
    let builder =
        Puzzle::builder(spell(&words[..answers]).unwrap()).guesses(spell(&words).unwrap());
    with_limits(builder.game(game).mode(mode), rng)
}

fn with_limits(builder: PuzzleBuilder, rng: &mut Pcg64) -> PuzzleBuilder {
    let cap =
        *[None, Some(2), Some(3), Some(3), Some(4), Some(4), Some(5), Some(6)].choose(rng).unwrap();
    // The least memory leaves the table a few entries, so that they are displaced all the time.
    builder.max_guesses(cap).memory(*[1 << 17, 1 << 30].choose(rng).unwrap())
}

/// A small puzzle of the kinds that [`puzzle`] leaves out: codes, words with two counts for a reply, a
/// rule of one's own, or an alphabet of over 64 letters.
pub(crate) fn other_puzzle(seed: u64) -> PuzzleBuilder {
    let rng = &mut rng(!seed);
    let mode = *[Mode::Normal, Mode::Strict].choose(rng).unwrap();
    // Jotto's lists are short enough for brute force in any game.
    let words = puzzle(5 * seed + 3).mode(mode);
    match rng.random_range(0..8) {
        0 => words.game(Game::Word500),
        1 | 2 => with_random_rule(words, rng),
        3 => with_large_alphabet(words.game(Game::Wordle).mode(*Mode::ALL.choose(rng).unwrap())),
        _ => with_limits(codes(rng).game(Game::Mastermind).mode(mode), rng),
    }
}

/// Codes of which the answers and the guesses have all the symmetry, some of it, or none.
fn codes(rng: &mut Pcg64) -> PuzzleBuilder {
    let &(length, colors, distinct) = [
        (2, "4", false),
        (2, "5", true),
        (3, "2", false),
        (3, "3", false),
        (3, "4", true),
        (4, "2", false),
        (4, "4", true),
    ]
    .choose(rng)
    .unwrap();
    let all = Codes { colors: colors.into(), length, distinct }.words().unwrap();
    let mut some = || {
        let (kind, missing) = (rng.random_range(0..7), all.get(rng.random_range(0..all.len())));
        let is_kept = |code: &str| match kind {
            0 => code != missing,
            1 => !code.starts_with('2'),
            2 => code.contains('1'),
            3 => code[..1] <= code[1..2],
            _ => true,
        };
        all.filtered(is_kept).unwrap()
    };
    Puzzle::builder(some()).guesses(some())
}

/// Gives a puzzle random replies, from two different ones to more than a byte can number.
fn with_random_rule(builder: PuzzleBuilder, rng: &mut Pcg64) -> PuzzleBuilder {
    let is_strict = builder.clone().build().unwrap().mode() == Mode::Strict;
    let builder = if is_strict {
        Puzzle::builder(builder.answers().clone()).mode(Mode::Strict)
    } else {
        builder
    };
    let (replies, salt) = (*[2, 3, 6, 20, 1000].choose(rng).unwrap(), rng.random());
    let rule = |guess: &str, answer: &str| {
        let hash = xxhash_rust::xxh3::xxh3_64_with_seed([guess, answer].concat().as_bytes(), salt);
        // The win is neither the lowest number nor the highest.
        if guess == answer { 1 } else { 2 * (hash % replies) as u32 }
    };
    with_limits(builder, rng).rule(rule).unwrap()
}

/// Renames the letters of a puzzle so that pairs of them share a bit of the mask.
fn with_large_alphabet(builder: PuzzleBuilder) -> PuzzleBuilder {
    let puzzle = builder.clone().build().unwrap();
    let symbol = |number: usize| ('一'..).nth(number).unwrap();
    let rename = |word| -> String {
        let letters = puzzle.letters(word).letters().iter().map(|&letter| usize::from(letter));
        letters.map(|letter| symbol(letter % 2 * 64 + letter / 2)).collect()
    };
    let length = puzzle.word_length();
    let fillers =
        (0..78).step_by(length).map(|first| (first..first + length).map(symbol).collect());
    let guesses = WordList::new(puzzle.guesses().map(rename).chain(fillers)).unwrap();
    let answers = WordList::new(puzzle.answers().map(rename)).unwrap();
    // Where clues rule guesses out, brute force would try the fillers in every order.
    let cap = if puzzle.mode().limits_guesses() { Some(3) } else { puzzle.max_guesses() };
    builder.with_answers(answers).unwrap().guesses(guesses).max_guesses(cap)
}

/// Gives the answers random weights. Five seeds in a row cover every kind: close together, far
/// apart, a few heavy among light ones, many of 0, and so large that they are rounded in scans.
pub(crate) fn with_weights(builder: PuzzleBuilder, seed: u64) -> PuzzleBuilder {
    let rng = &mut rng(seed);
    let puzzle = builder.clone().build().unwrap();
    let weighed = |(place, word)| {
        let code = puzzle.spell(word);
        let weight: u32 = match seed % 5 {
            // These keep all or some of the symmetry of codes.
            0 if puzzle.game() == Game::Mastermind => puzzle.letters(word).mask().count_ones(),
            2 if puzzle.game() == Game::Mastermind => 1 + 4 * code.matches('1').count() as u32,
            0 => rng.random_range(1..4),
            1 => 1 << rng.random_range(0..18),
            2 => *[1, 1, 1, 2, 100].choose(rng).unwrap(),
            3 => *[0, 0, 1, 5].choose(rng).unwrap(),
            _ => 100_000 + rng.random_range(0..20),
        };
        (puzzle.spell(word), f64::from(weight.max((place == 0).into())))
    };
    builder.weights(Weights::Given(
        Frequencies::new(puzzle.answers().enumerate().map(weighed)).unwrap(),
    ))
}

/// Gives the guesses random counts, many of them equal.
pub(crate) fn with_counts(builder: PuzzleBuilder, seed: u64) -> PuzzleBuilder {
    let rng = &mut rng(seed);
    let puzzle = builder.clone().build().unwrap();
    let counted = |word| (puzzle.spell(word), f64::from(rng.random_range(0..6)));
    builder.frequencies(Frequencies::new(puzzle.guesses().map(counted)).unwrap())
}
