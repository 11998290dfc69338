//! Seeded mutations of sound input. Each reader must refuse them or return something sound, and
//! never panic or hang.
//!
//! A plain run tries a fixed few thousand. To go on for ten minutes with each reader:
//!
//! ```sh
//! JOTTLE_FUZZ_SECONDS=600 cargo test --test fuzz -- --nocapture
//! ```

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use jottle::search::{Journal, Search};
use jottle::tree::{DecisionTree, TreeFile, TreeFormat};
use jottle::{Game, Lists, Puzzle, Reader, WordList};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

const CASES: u64 = 3000;

/// A case takes well under a millisecond, so one that takes this long will never end.
const HUNG_AFTER: Duration = Duration::from_secs(60);

/// Pieces that mean something to some reader, divided by `~`.
const TOKENS: &str = "\n~\r\n~\t~ ~,~;~|~:~=~.~\"~'~#~//~[~]~{~}~\\~-~%~e~0~1~9~-1~1e999~5,200~\
    4294967295~18446744073709551616~null~true~word~count~Total~crane~GGGGG~BBBBB1~win~ñ~\u{303}~\
    İ~ß~ς~🟩~\u{fe0f}~\u{feff}~\u{a0}~\u{2028}~\0";

fn mutate(rng: &mut Pcg64, samples: &[Vec<u8>]) -> Vec<u8> {
    let tokens: Vec<_> = TOKENS.split('~').map(str::as_bytes).collect();
    let span = |rng: &mut Pcg64, length: usize| {
        let (start, most) = (rng.random_range(0..=length), 1 << rng.random_range(0..7));
        start..length.min(start + rng.random_range(0..=most))
    };
    let mut bytes = samples.choose(rng).unwrap().clone();
    for _ in 0..1 << rng.random_range(0..4) {
        let (place, donor) = (span(rng, bytes.len()), samples.choose(rng).unwrap());
        let token = tokens.choose(rng).unwrap();
        // Another digit leaves the syntax sound, and so reaches the checks behind it.
        let digit = (place.start..bytes.len()).find(|&at| bytes[at].is_ascii_digit());
        if let Some(at) = digit.filter(|_| rng.random_ratio(1, 3)) {
            bytes[at] = rng.random_range(b'0'..=b'9');
            continue;
        }
        let replacement = match rng.random_range(0..16) {
            0 => vec![rng.random()],
            1 => token.repeat(rng.random_range(0..400)),
            2..4 => Vec::new(),
            4..6 => bytes[place.clone()].repeat(2),
            6..9 => donor[span(rng, donor.len())].to_vec(),
            _ => token.to_vec(),
        };
        bytes.splice(place, replacement);
    }
    if rng.random_ratio(1, 10) {
        bytes.truncate(rng.random_range(0..=bytes.len()));
    }
    bytes
}

/// Feeds `read` mutations of `samples`. It says whether it accepted each.
fn fuzz(name: &'static str, samples: &[Vec<u8>], read: impl Fn(&[u8]) -> bool) {
    let seconds = std::env::var("JOTTLE_FUZZ_SECONDS").map_or(0, |text| text.parse().unwrap());
    let end = Instant::now() + Duration::from_secs(seconds);
    let (begun, watchdog) = mpsc::channel();
    std::thread::spawn(move || {
        let mut seed = 0;
        loop {
            match watchdog.recv_timeout(HUNG_AFTER) {
                Ok(next) => seed = next,
                Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) => break,
            }
        }
        eprintln!("{name}: seed {seed} hangs");
        std::process::exit(1);
    });

    let (mut cases, mut accepted) = (0, 0);
    for seed in (0..).take_while(|&seed| seed < CASES || Instant::now() < end) {
        let input = mutate(&mut Pcg64::seed_from_u64(seed), samples);
        begun.send(seed).unwrap();
        let outcome = catch_unwind(AssertUnwindSafe(|| read(&input)));
        let shown = || input.escape_ascii();
        accepted += u64::from(outcome.unwrap_or_else(|_| panic!("seed {seed}: {}", shown())));
        cases += 1;
    }
    println!("{name}: {cases} cases, {accepted} accepted");
    assert!(0 < accepted && accepted < cases, "the mutations are too wild or too tame");
}

fn small_puzzle(game: Game) -> Puzzle {
    let words = ["bumpy", "crane", "crate", "jumpy", "least", "slate", "stale", "trace"];
    Puzzle::builder(WordList::new(words).unwrap()).game(game).max_guesses(None).build().unwrap()
}

#[test]
fn lists() {
    let files = fs::read_dir("tests/inputs").unwrap().map(|file| fs::read(file.unwrap().path()));
    let mut samples: Vec<_> = files.map(Result::unwrap).collect();
    samples.sort();
    samples.push(br#"{"data": [{"word": "crane", "n": 1.5}, {"word": "slate", "n": 2}]}"#.into());
    samples.push(b"4*7=28 1,200\n9+8=17 900\n".into());
    fuzz("lists", &samples, |bytes| {
        let counts = Reader::new().parse_frequencies("counts", bytes);
        let Ok(list) = Reader::new().parse_words("list", bytes) else { return counts.is_ok() };
        assert!(list.remarks.len() < 10, "{:?}", list.remarks);
        // Each word can be typed as it is printed.
        let puzzle = Puzzle::builder(list.value).build().unwrap();
        assert!(puzzle.guesses().all(|word| puzzle.word(puzzle.spell(word)).ok() == Some(word)));
        true
    });
}

#[test]
fn clues() {
    let samples = "salet=BBYBG SALET:00102 salet=..Y.G salet=⬛⬜🟨⬛🟧 salet.BBYBG.drone.BBBBG \
                   slate=2 slate=win";
    let samples: Vec<_> = samples.split(' ').map(Vec::from).collect();
    let puzzles = [Game::Wordle, Game::Jotto].map(|game| {
        let answers = WordList::new(["salet", "drone", "slate"]).unwrap();
        Puzzle::builder(answers).game(game).build().unwrap()
    });
    fuzz("clues", &samples, |bytes| {
        let text = String::from_utf8_lossy(bytes);
        let accepts = |puzzle: &&Puzzle| {
            let Ok(clues) = puzzle.parse_clues(&text) else { return false };
            for &clue in &clues {
                assert_eq!(puzzle.parse_clues(&puzzle.spell_clue(clue)).unwrap(), [clue]);
            }
            true
        };
        puzzles.iter().filter(accepts).count() > 0
    });
}

#[test]
fn every_true_reply_is_read_in_every_spelling() {
    let puzzle = Puzzle::builtin(Lists::Original).build().unwrap();
    let (words, rng): (Vec<_>, _) = (puzzle.guesses().collect(), &mut Pcg64::seed_from_u64(0));
    let spellings = [
        ["B", "b", "0", ".", "-", "⬛", "⬜"].as_slice(),
        &["Y", "y", "1", "🟨", "🟦"],
        &["G", "g", "2", "🟩", "🟧"],
    ];
    for _ in 0..CASES {
        let [guess, answer] = [(); 2].map(|()| *words.choose(rng).unwrap());
        let reply = puzzle.reply(guess, answer);
        let tiles = reply.tiles().map(|tile| *spellings[tile as usize].choose(rng).unwrap());
        let (tiles, word): (String, _) = (tiles.collect(), puzzle.spell(guess));
        for text in [format!("{word}={tiles}"), format!("{}:{tiles}", word.to_uppercase())] {
            assert_eq!(
                puzzle.parse_clues(&text).unwrap(),
                [jottle::Clue { guess, reply }],
                "{text}"
            );
        }
    }
}

/// The tree that always guesses the first candidate.
fn plain_tree(puzzle: &Puzzle) -> DecisionTree {
    let play = |answer| {
        let mut clues: Vec<jottle::Clue> = Vec::new();
        while clues.last().is_none_or(|clue| clue.guess != answer) {
            let guess = puzzle.position(&clues).unwrap().candidates().next().unwrap();
            clues.push(jottle::Clue { guess, reply: puzzle.reply(guess, answer) });
        }
        clues.iter().map(|clue| clue.guess).collect()
    };
    DecisionTree::from_games(&puzzle.start(), puzzle.answers().map(play)).unwrap()
}

#[test]
fn trees() {
    let folder = tempfile::tempdir().unwrap();
    let puzzles = [Game::Wordle, Game::Jotto].map(small_puzzle);
    let paths = ["tree.json", "tree.csv", "tree.tree"].map(|name| folder.path().join(name));
    let in_each_format = |puzzle| {
        let formats = paths.iter().map(|path| TreeFormat::from_path(path).unwrap());
        formats.map(move |format| plain_tree(puzzle).render(puzzle, format).into_bytes())
    };
    let samples: Vec<_> = puzzles.iter().flat_map(in_each_format).collect();
    fuzz("trees", &samples, |bytes| {
        let mut accepted = false;
        for path in &paths {
            fs::write(path, bytes).unwrap();
            let Ok(file) = TreeFile::open(path) else { continue };
            for puzzle in &puzzles {
                let Ok(tree) = file.verify(&puzzle.start()) else { continue };
                let winners = tree.games().map(|game| *game.last().unwrap());
                assert!(winners.eq(puzzle.answers()) || file.rules().is_some_and(|r| r.partial));
                accepted = true;
            }
            fs::remove_file(path).unwrap();
        }
        accepted
    });
}

#[test]
fn journals() {
    let folder = tempfile::tempdir().unwrap();
    let [path, sound] = ["mutant.jsonl", "sound.jsonl"].map(|name| folder.path().join(name));
    let puzzle = small_puzzle(Game::Wordle);
    let start = puzzle.start();
    let resume = |path, top| Search::new(&start).top(top).journal(&Journal::open(path)?).run();
    let samples = [1, 8].map(|top| {
        resume(&sound, top).unwrap();
        fs::read(&sound).unwrap()
    });
    fuzz("journals", &samples, |bytes| {
        fs::write(&path, bytes).unwrap();
        let merged = [Journal::merge(&[&path], 3), Journal::merge(&[&sound, &path], 3)];
        assert!(merged.iter().flatten().all(|merged| merged.rows.len() <= 3));
        // A search keeps every whole line of a journal, and all of a file that it refuses.
        let kept = match resume(&path, 3) {
            Ok(_) => bytes.iter().rposition(|&byte| byte == b'\n').unwrap_or(0),
            Err(_) => bytes.len(),
        };
        assert!(fs::read(&path).unwrap().starts_with(&bytes[..kept]));
        merged[0].is_ok()
    });
}
