//! The trees and journals in `data/results` say what docs/results.md says of them.

use std::fs::{self, File};
use std::io;
use std::ops::RangeInclusive;

use flate2::read::GzDecoder;
use jottle::{Game, Lists, Puzzle, absurdle};
use serde_json::Value;

use crate::common::{Run, jottle, number};

fn unpacked(name: &str) -> String {
    let packed = File::open(format!("data/results/{name}.gz")).unwrap();
    io::read_to_string(GzDecoder::new(packed)).unwrap()
}

fn run_on(command: &str, name: &str) -> Run {
    jottle(&format!("{command} data/results/{name}.gz --format json"))
}

/// Each tree, with its answers, its total and the most guesses that a game may take.
const TREES: [(&str, u64, u64, u64); 12] = [
    ("all-nyt-words.json", 14855, 61037, 6),
    ("all-words.json", 12972, 52762, 6),
    ("jotto.json", 1391, 8269, 9),
    ("mastermind-4-10.json", 10000, 55632, 8),
    ("mastermind-5-7.json", 16807, 85645, 7),
    ("mastermind-5-7-in-six.json", 16807, 85666, 6),
    ("mastermind-5-8.json", 32768, 178380, 8),
    ("mastermind-6-5.json", 15625, 73795, 7),
    ("mastermind-6-5-in-six.json", 15625, 73916, 6),
    ("nerdle.json", 17723, 53512, 6),
    ("primel.json", 8363, 28858, 6),
    ("word500.json", 2315, 10531, 8),
];

/// Each finished journal, with its best opener and that opener's total.
const PROOFS: [(&str, &str, u64); 8] = [
    ("all-nyt-words.jsonl", "parte", 61037),
    ("all-words.jsonl", "tarns", 52762),
    ("mastermind-4-10.jsonl", "0123", 55632),
    ("mastermind-5-7.jsonl", "11223", 85645),
    ("mastermind-6-5.jsonl", "111223", 73795),
    ("nerdle.jsonl", "54-36=18", 53512),
    ("primel.jsonl", "25693", 28858),
    ("word500.jsonl", "stale", 10531),
];

/// Each journal of a puzzle whose best total is open, and the lower bound that it proves.
const BOUNDS: [(&str, u64); 2] = [("jotto.jsonl", 8001), ("mastermind-5-8.jsonl", 174001)];

/// The journal of a puzzle that no opener wins within its cap.
const LOST: &str = "mastermind-6-5-in-five.jsonl";

#[test]
fn each_tree_has_its_total() {
    for (name, answers, total, cap) in TREES {
        let run = run_on("verify", name);
        run.ok();
        let result = run.json();
        assert_eq!((number(&result["games"]), number(&result["total"])), (answers, total));
        assert!(number(&result["worst"]) <= cap, "{name}");
    }
}

#[test]
fn each_finished_journal_proves_its_opener() {
    for (name, word, total) in PROOFS {
        let result = run_on("merge", name).json();
        assert_eq!(result["proven"], true, "{name}");
        assert_eq!(result["guesses"][0]["word"], word);
        assert_eq!(number(&result["guesses"][0]["total"]), total);
    }
}

#[test]
fn no_opener_ties_tarns_on_all_words() {
    let as_good: Vec<_> = (unpacked("all-words.jsonl").lines())
        .map(|line| serde_json::from_str::<Value>(line).unwrap())
        .filter(|line| line["total"].as_u64().is_some_and(|total| total <= 52762))
        .map(|line| line["word"].clone())
        .collect();
    assert_eq!(as_good, ["tarns"]);
}

#[test]
fn each_open_puzzle_has_its_lower_bound() {
    for (name, bound) in BOUNDS {
        let result = run_on("merge", name).json();
        assert_eq!(result["reason"], "bound", "every opener must have a line");
        assert_eq!(number(&result["lower_bound"]), bound);
    }
}

#[test]
fn the_lost_puzzle_is_proven_lost() {
    let result = run_on("merge", LOST).json();
    assert!(result["proven"] == true && result["lower_bound"].is_null());
    assert_eq!(result["puzzle"]["max_guesses"], 5);
}

/// Searches again for the cells of Mastermind's table that have so many `codes`. Returns their number.
fn check_mastermind(codes: RangeInclusive<u64>) -> usize {
    let page = fs::read_to_string("docs/results.md").unwrap().replace('*', "");
    let rows = page.lines().skip_while(|line| !line.starts_with("| Colours |")).skip(2);
    let mut checked = 0;
    for row in rows.take_while(|row| !row.is_empty()) {
        let mut cells = row.split('|').skip(1).map(str::trim);
        let colours: u64 = cells.next().unwrap().parse().unwrap();
        for (cell, pegs) in cells.zip(2..).filter(|(_, pegs)| codes.contains(&colours.pow(*pegs))) {
            let best = |objective: &str, field: &str| {
                let size = format!("--game mastermind --length {pegs} --colors {colours}");
                let solve = format!("solve {size} --minimize {objective} --time-limit none");
                number(&jottle(&format!("{solve} --format json")).json()["guesses"][0][field])
            };
            if !cell.is_empty() {
                assert_eq!(
                    cell,
                    format!("{} ({})", best("total", "total"), best("worst", "worst"))
                );
                checked += 1;
            }
        }
    }
    checked
}

#[test]
fn masterminds_table_has_the_small_sizes_right() {
    assert_eq!(check_mastermind(1..=750), 25);
}

mod long {
    #[test]
    #[ignore = "it takes minutes in a release build"]
    fn masterminds_table_has_the_middle_sizes_right() {
        assert_eq!(super::check_mastermind(751..=7000), 8);
    }
}

#[test]
fn each_line_of_absurdle_forces_its_word() {
    let puzzle = Puzzle::builtin(Lists::Original).game(Game::Absurdle).build().unwrap();
    let (mut forced, mut lengths) = (Vec::new(), [0; 6]);
    for row in unpacked("absurdle.csv").lines().skip(1) {
        let line: Vec<_> = row.rsplit(',').next().unwrap().split(' ').collect();
        let end = line.iter().fold(puzzle.start(), |position, word| {
            position.after(absurdle::clue(&position, puzzle.word(word).unwrap())).unwrap()
        });
        assert!(end.is_won() && row.starts_with(line[line.len() - 1]), "{row}");
        forced.extend(end.candidates());
        lengths[line.len()] += 1;
    }
    forced.sort();
    assert!(forced.into_iter().eq(puzzle.answers()));
    assert_eq!(lengths, [0, 0, 0, 0, 330, 1985]);
}

#[test]
fn no_file_goes_unchecked() {
    let names = (TREES.map(|tree| tree.0).into_iter())
        .chain(PROOFS.map(|proof| proof.0))
        .chain(BOUNDS.map(|bound| bound.0))
        .chain([LOST, "absurdle.csv"]);
    let checked: Vec<_> = names.map(|name| format!("{name}.gz")).collect();
    for file in fs::read_dir("data/results").unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        assert!(name == "README.md" || checked.contains(&name), "{name}");
    }
}
