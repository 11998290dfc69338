//! The matrix as a file, its checksum, the bench's options, and other scorers against jottle's.

use jottle::{Game, Lists, Puzzle, WordList, bench};

use crate::common::{Folder, jottle, number};

/// Wordle's reply in base 3, written apart from the library.
fn reply_number(guess: &str, answer: &str) -> u32 {
    let pairs = || guess.chars().zip(answer.chars());
    let mut unmatched: Vec<_> = pairs().filter(|(g, a)| g != a).map(|(_, a)| a).collect();
    pairs().fold(0, |number, (g, a)| {
        let tile = match unmatched.iter().position(|&letter| letter == g) {
            _ if g == a => 2,
            Some(place) => {
                unmatched.remove(place);
                1
            }
            None => 0,
        };
        3 * number + tile
    })
}

/// The cells of a file of three rows and two columns, whose cells have `size` bytes. The Python
/// tests have numpy itself read one.
fn read_npy(folder: &Folder, size: usize) -> Vec<u32> {
    let bytes = std::fs::read(folder.0.path().join("m.npy")).unwrap();
    let rest = bytes.strip_prefix(b"\x93NUMPY\x01\x00").unwrap();
    let (header, cells) = rest[2..].split_at(u16::from_le_bytes([rest[0], rest[1]]).into());
    let expected = format!("{{'descr': '<u{size}', 'fortran_order': False, 'shape': (3, 2)}}");
    assert_eq!(str::from_utf8(header).unwrap().trim_end(), expected);
    let number = |cell: &[u8]| cell.iter().rev().fold(0, |sum, &byte| sum << 8 | u32::from(byte));
    cells.chunks(size).map(number).collect()
}

#[test]
fn the_file_has_a_row_for_each_guess_and_the_checksum_follows_its_rule() {
    for (length, size) in [(5, 1), (6, 2), (11, 4)] {
        let folder = Folder::new();
        let words = ["abracadabra", "masterpiece", "mathematics"].map(|word| &word[..length]);
        folder.write("a.txt", &words[1..].join("\n"));
        folder.write("g.txt", words[0]);
        let run = folder.jottle("matrix --answers a.txt --guesses g.txt --out m.npy");

        let cells = words.iter().flat_map(|g| words[1..].iter().map(|a| reply_number(g, a)));
        let cells: Vec<_> = cells.collect();
        let checksum: u32 = (1..).zip(&cells).map(|(place, cell)| place * cell).sum();
        assert!(run.ok().contains(&format!("checksum {checksum}\n")), "{run:?}");
        assert_eq!(read_npy(&folder, size), cells);
        assert_eq!(folder.read("m.guesses.txt").lines().collect::<Vec<_>>(), words);
        assert_eq!(folder.read("m.answers.txt").lines().collect::<Vec<_>>(), words[1..]);

        let run = folder.jottle("bench --answers a.txt --guesses g.txt --repeats 1 --format json");
        assert_eq!(run.json()["checksum"], checksum.to_string());
    }
}

#[test]
fn a_matrix_that_cannot_be_written_is_refused_and_leaves_nothing() {
    let folder = Folder::new();
    folder.write("m.answers.txt", "crane\n");
    let before = folder.names();
    folder.jottle("matrix --out m.csv").fails(2, &["must end in .npy"]);
    folder.jottle("matrix --out m.npy --answers m.answers.txt").fails(2, &["named twice"]);
    folder.jottle("matrix --out n.npy --memory 1MiB").fails(2, &["--memory"]);
    assert_eq!((folder.names(), folder.read("m.answers.txt")), (before, "crane\n".to_owned()));
}

#[test]
fn the_bench_takes_a_game_a_filter_and_repeats() {
    let options = "bench --game jotto --lists isograms --filter score --repeats 3";
    let report = jottle(&format!("{options} --format json")).json();
    assert_eq!(report["puzzle"]["answers"], 1391);
    assert_ne!(report["processor"], "");
    let jobs = report["benchmarks"].as_array().unwrap();
    assert_eq!(number(&jobs[1]["pairs"]), 1391 * 1391);
    for job in jobs {
        assert!(job["name"].as_str().unwrap().starts_with("score jotto"));
        assert_eq!(job["runs"], 3);
        let spread = ["seconds", "median_seconds", "slowest_seconds"];
        assert!(spread.map(|field| job[field].as_f64().unwrap()).is_sorted());
    }
    assert!(jottle(options).ok().contains("fills the matrix"));
    jottle("bench --lists isograms --filter nothing").fails(2, &["no job", "rank entropy"]);
}

fn score_row(guess: &str, answers: &[&str], replies: &mut [u32]) {
    for (answer, reply) in answers.iter().zip(replies) {
        *reply = reply_number(guess, answer);
    }
}

#[test]
fn a_right_scorer_agrees_on_every_pair() {
    let puzzle = Puzzle::builtin(Lists::MiniNerdle).build().unwrap();
    let comparison = bench::check_scorer(&puzzle, score_row).unwrap();
    assert_eq!(comparison.mismatch, None);
    assert_eq!(comparison.pairs as usize, puzzle.answers().len() * puzzle.guesses().len());
}

#[test]
fn the_first_pair_that_differs_is_named_even_if_its_reply_was_never_written() {
    let builder = Puzzle::builder(WordList::new(["least", "slate", "spite"]).unwrap());
    let lazy = |guess: &str, answers: &[&str], replies: &mut [u32]| {
        score_row(guess, &answers[..if guess == "least" { 3 } else { 2 }], replies);
    };
    let found = bench::check_scorer(&builder.clone().build().unwrap(), lazy).unwrap().mismatch;
    let found = found.unwrap();
    assert_eq!((&*found.guess, &*found.answer), ("slate", "spite"));

    let jotto = builder.game(Game::Jotto).build().unwrap();
    let found = bench::check_scorer(&jotto, score_row).unwrap().mismatch.unwrap();
    assert_eq!((found.expected.number(), found.found), (6, 242));
}
