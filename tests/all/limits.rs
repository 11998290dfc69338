//! Deep games, scarce memory and a machine that says no.

use jottle::search::Optimal;
use jottle::strategy::{OneStep, Strategy};
use jottle::sweep::Sweep;
use jottle::{Game, Puzzle, WordList};

use crate::common::{Folder, anagrams, command, jottle, number, run};

/// Each of 500 anagrams rules out only itself.
const TOTAL: u64 = 500 * 501 / 2;

const JOTTO: &str = "--game jotto --answers words.txt";

fn folder_of_anagrams() -> Folder {
    let folder = Folder::new();
    folder.write("words.txt", &anagrams("abcdef", 500));
    folder
}

#[test]
fn every_command_plays_hundreds_of_anagrams() {
    let folder = folder_of_anagrams();
    let json = |args: &str| folder.jottle(&format!("{args} {JOTTO} --format json")).json();
    assert_eq!(number(&json("solve")["guesses"][0]["total"]), TOTAL);
    assert_eq!(json("review abcdef bacdef")["optimal_mean"], 250.5);
    let swept = json("sweep --strategy optimal,entropy,random --report page.html");
    for strategy in 0..3 {
        assert_eq!(number(&swept["results"][strategy]["games"]), 500);
    }
    assert_eq!(number(&swept["results"][0]["total"]), TOTAL);
    let advice = folder.jottle(&format!("assist {JOTTO}"));
    assert!(advice.ok().contains("proven best, 250.500"), "{advice:?}");
}

#[test]
fn every_tree_format_holds_hundreds_of_anagrams() {
    let folder = folder_of_anagrams();
    for form in ["json", "csv", "tree", "dot", "html"] {
        folder.jottle(&format!("solve {JOTTO} --tree deep.{form}")).ok();
        assert!(folder.read(&format!("deep.{form}")).contains("fabcde"));
    }
    for form in ["json", "csv", "tree"] {
        let verified = folder.jottle(&format!("verify deep.{form} {JOTTO} --format json"));
        assert_eq!(number(&verified.json()["total"]), TOTAL);
    }
}

#[test]
fn a_sweep_needs_little_of_a_callers_stacks() {
    let words = WordList::new(anagrams("abcdef", 500).lines()).unwrap();
    let puzzle = Puzzle::builder(words).game(Game::Jotto).build().unwrap();
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(4).stack_size(128 << 10).build().unwrap();
    for strategy in [&OneStep::Entropy as &dyn Strategy, &Optimal::default()] {
        let outcome = pool.install(|| Sweep::new(&puzzle.start()).run(strategy)).unwrap();
        assert_eq!(outcome.statistics().total(), TOTAL);
    }
}

#[test]
fn the_matrix_leaves_room_for_a_search() {
    // The matrix of these lists takes 1.9 MiB, and their search 2.2.
    let sweep = "sweep --lists isograms --strategy entropy,optimal --beam 1 --format json";
    assert_eq!(jottle(&format!("{sweep} --memory 3MiB")).ok(), jottle(sweep).ok());
    let play = "play --lists isograms --versus entropy --secret beast --memory 3MiB";
    let game = run(&mut command(play), "beast\nwin\n");
    assert!(game.ok().contains("Perfect play"), "{game:?}");
}

#[test]
fn scarce_memory_changes_no_result() {
    for args in [
        "solve crane=BBBBB moist=BGGGG",
        "rank --threads 4",
        "sweep --strategy optimal,weighted-entropy --opening tarse --secrets random:20",
    ] {
        let scarce = jottle(&format!("{args} --memory 8MiB"));
        assert_eq!(scarce.ok(), jottle(args).ok());
    }
    assert_eq!(jottle("rank --memory 0").ok(), jottle("rank").ok());
}

#[test]
fn an_oversized_tree_is_refused_by_its_size() {
    let folder = Folder::new();
    // A sparse file, which no machine could hold if it were read.
    let file = std::fs::File::create(folder.0.path().join("huge.json")).unwrap();
    file.set_len(if cfg!(unix) { 1 << 40 } else { 2 << 30 }).unwrap();
    folder.jottle("verify huge.json").fails(2, &["past the limit of 1 GiB"]);
}

#[cfg(target_os = "linux")]
#[test]
fn threads_that_cannot_start_are_an_error_where_they_are_needed() {
    let without_threads =
        |args| run(command(args).env("RUST_MIN_STACK", (1_u64 << 60).to_string()), "");
    for args in ["rank", "solve", "sweep", "assist", "play", "review crane", "bench"] {
        without_threads(args).fails(2, &["cannot start threads"]);
    }
    assert_eq!(without_threads("score error elder").ok(), "GBBBG\n");
}

#[test]
fn an_empty_cache_limit_is_no_limit_given() {
    let with_limit =
        |limit| run(command("cache --format json").env("JOTTLE_CACHE_LIMIT", limit), "");
    assert_eq!(number(&with_limit("").json()["limit"]), 1 << 30);
    assert_eq!(number(&with_limit("2KiB").json()["limit"]), 2048);
    with_limit("lots").fails(2, &["lots"]);
}
