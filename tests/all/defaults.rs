//! With no options, every command is about the puzzle that is played today.

use std::fs;

use jottle::review::{Basis, Coach, Openers};
use jottle::search::Search;
use jottle::{Game, Lists, Mode, Puzzle};
use serde_json::{Value, json};

use crate::common::{Folder, command, jottle, number, run};

#[test]
fn wordle_has_one_default_list_and_jotto_another() {
    let folder = Folder::new();
    let of = |args: &str| folder.jottle(&format!("{args} --format json")).json();
    for args in [
        "words",
        "rank tarse=BBYBG",
        "solve tarse=BBYBG",
        "sheet music tarse=BBYBG",
        "sweep --strategy word-frequency",
        "review tarse=BBYBG",
    ] {
        assert_eq!(number(&of(args)["puzzle"]["answers"]), 3158, "{args}");
    }
    assert_eq!(number(&of("words --game jotto")["puzzle"]["answers"]), 2309);

    let checksum = &of("matrix --out replies.npy")["checksum"];
    assert!(
        checksum.is_string() && *checksum == of("bench --filter narrow --repeats 1")["checksum"]
    );
}

#[test]
fn of_equally_good_guesses_the_commoner_is_played() {
    let folder = Folder::new();
    let answers = "--answers bight.txt --max-guesses none";
    for command in ["solve", "rank", "rank --by optimal"] {
        let best = |options: &str| {
            let result = folder.jottle(&format!("{command} {answers} {options} --format json"));
            result.json()["guesses"][0]["word"].clone()
        };
        assert_eq!([best(""), best("--ties alphabetical")], ["night", "bight"], "{command}");
    }
    for strategy in ["entropy", "optimal"] {
        folder.jottle(&format!("sweep {answers} --strategy {strategy} --tree tree.csv")).ok();
        assert!(folder.read("tree.csv").contains("night,light,might,fight,sight,bight"));
    }
}

#[test]
fn the_last_answer_that_fits_is_only_the_likely_one() {
    let said = |clues: &str| jottle(&format!("assist {clues}")).ok().replace('\n', " ");
    let unsure = said("junky=BGGGG funky=BGGGG punky=BGGGG --lists nyt");
    assert!(unsure.contains("hunky (the only likely word; 2 other legal words fit)"), "{unsure}");
    assert!(
        said("moist=BGGGG hoist=BGGGG joist=BGGGG roist=BGGGG zoist=BGGGG")
            .contains("(the only word that fits)")
    );
}

#[test]
fn the_first_advice_and_review_need_no_cache() {
    for (mode, mean) in [("normal", "3.553"), ("hard", "3.682")] {
        let said = run(&mut command(&format!("assist --mode {mode} --no-cache")), "");
        assert!(said.ok().contains(&format!("Guess 1: tarse (proven best, {mean}")), "{said:?}");
    }
    let review = jottle("review crane moist foist --no-cache --format json").json();
    assert_eq!(json!([review["exact"], review["turns"][0]["best"]]), json!([true, "tarse"]));
}

#[test]
fn every_built_in_puzzle_has_its_openers() {
    for &lists in Lists::ALL {
        for &mode in Mode::ALL {
            let puzzle = Puzzle::builtin(lists).mode(mode).build().unwrap();
            assert!(Coach::new(&puzzle).knows_opening(), "{puzzle}");
        }
    }
    let jotto = Puzzle::builtin(Lists::Nyt).game(Game::Jotto).build().unwrap();
    assert!(Coach::new(&jotto).knows_opening());
}

/// Proves the best openers again, and compares them with the line of the stored file.
#[track_caller]
fn assert_stored_openers_are_found(lists: Lists, mode: Mode) {
    let puzzle = Puzzle::builtin(lists).mode(mode).build().unwrap();
    let proof = Search::new(&puzzle.start()).top(Openers::ROWS).run().unwrap();
    let found = json!(Openers::search(&puzzle, Some(&proof)).unwrap());
    let file = fs::read_to_string("data/openers.jsonl").unwrap();
    let mut lines = file.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    assert!(lines.any(|line| line == found), "{found}");
}

#[test]
fn a_sample_of_the_stored_openers_is_found_again() {
    assert_stored_openers_are_found(Lists::MiniNerdle, Mode::Hard);
    assert_stored_openers_are_found(Lists::Isograms, Mode::Strict);

    let puzzle = Puzzle::builtin(Lists::NytExtended).build().unwrap();
    let advice = Coach::new(&puzzle).advise(&puzzle.start()).unwrap();
    let stored = advice.suggestions.iter().map(|each| (each.guess, each.total));
    let guesses = stored.clone().map(|(guess, _)| guess);
    let rows = Search::new(&puzzle.start()).guesses(guesses).run().unwrap().rows;
    assert!(rows.iter().map(|row| (row.guess, row.total)).eq(stored));
}

/// The guesses that advice takes for all the candidates together. It must win each within the cap.
fn play_out(coach: &Coach, position: &jottle::Position) -> usize {
    let advice = coach.advise(position).unwrap();
    let clues = position.puzzle().spell_clues(position.clues());
    let is_sure = !matches!(advice.basis, Basis::NoSureWin | Basis::NoSureWinFound);
    assert!(is_sure && position.guesses_left() > Some(0), "{clues:?}");
    let parts = position.split(advice.best().guess).into_iter().map(|(_, part)| part);
    let later = parts.filter(|part| !part.is_won()).map(|part| play_out(coach, &part));
    position.candidate_count() + later.sum::<usize>()
}

#[test]
fn advice_wins_every_game_within_six_and_as_quickly_as_can_be() {
    for (mode, total) in [(Mode::Normal, 11219), (Mode::Hard, 11627)] {
        let puzzle = Puzzle::builtin(Lists::NytExtended).mode(mode).build().unwrap();
        assert_eq!(play_out(&Coach::new(&puzzle), &puzzle.start()), total);
    }
}

#[test]
fn the_advice_after_a_common_opener_is_proven() {
    // This position is small, but its words are much alike.
    let advice = jottle("assist audio=YBYBB").stdout;
    assert!(advice.contains("(proven best"), "{advice}");
}
