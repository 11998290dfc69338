//! Absurdle, from the command line. The figures are those of m1el/absurdle-solver and qntm.

use jottle::{Game, Lists, Puzzle, absurdle};

use crate::common::jottle;
use crate::play::{SMALL, script};

#[test]
fn the_host_answers_as_the_real_one() {
    let puzzle = Puzzle::builtin(Lists::Original).game(Game::Absurdle).build().unwrap();
    for (line, last, left) in [
        ("terns", "BBBBB", 256),
        ("exits", "YBBBB", 427),
        ("pleat", "BBYBB", 263),
        ("aesir yauld tench whoop", "GGGGG", 1),
    ] {
        let end = line.split(' ').fold(puzzle.start(), |position, word| {
            position.after(absurdle::clue(&position, puzzle.word(word).unwrap())).unwrap()
        });
        let reply = end.clues().last().unwrap().reply.to_string();
        assert_eq!((reply.as_str(), end.candidate_count()), (last, left));
    }
}

#[test]
fn the_shortest_win_is_four() {
    for mode in ["normal", "hard"] {
        let solved = jottle(&format!("solve --game absurdle --mode {mode} --format json")).json();
        assert!(solved["proven"] == true && solved["line"].as_array().unwrap().len() == 4);
    }
    let none = jottle("solve --game absurdle --max-guesses 3");
    assert!(
        none.status == Some(1) && none.stdout.contains("No line wins within 3 guesses: proven")
    );
}

#[test]
fn every_word_gets_its_shortest_line() {
    let solve = |args| jottle(&format!("solve --game absurdle aesir=BBBBB yauld=BBBBB {args}"));
    let all = solve("--all --format json").json();
    let targets = all["targets"].as_array().unwrap();
    assert!(all["proven"] == true && targets.len() == 15 && all["line"] == targets[0]["line"]);
    for target in [&targets[0], &targets[14]] {
        let word = target["word"].as_str().unwrap();
        let alone = jottle(&format!(
            "solve --game absurdle aesir=BBBBB yauld=BBBBB --target {word} --format json"
        ));
        let length = |line: &serde_json::Value| line["line"].as_array().unwrap().len();
        assert_eq!(length(target), length(&alone.json()));
    }
    assert!(solve("--all").ok().contains("Shortest, proven: 2 guesses for "));
    solve("--all --target whoop").fails(2, &["--all", "--target"]);
}

#[test]
fn what_needs_a_secret_is_refused() {
    for (args, phrase) in [
        ("sweep", "stays put"),
        ("sheet crane", "stays put"),
        ("review crane moist", "stays put"),
        ("rank --by optimal", "stays put"),
        ("solve --top 2", "--top"),
        ("solve --target aahed", "not one of the answers"),
        ("solve --target crane crane=BBBBB", "the clues rule it out"),
        ("play --secret crane", "--secret"),
    ] {
        jottle(&format!("{args} --game absurdle")).fails(2, &[phrase]);
    }
    jottle("solve --target crane").fails(2, &["--game absurdle"]);
}

#[test]
fn play_is_the_host() {
    let phrases = ["BBBBB", "wins in 3 guesses, proven shortest", "You win in 4 guesses"];
    script("play --game absurdle", "aesir, /hint, yauld, tench, whoop", &phrases);
    script("play --game absurdle --target crane", "terns", &["You lose. That rules out crane"]);
}

#[test]
fn assist_goes_on_if_the_host_answers_otherwise() {
    script(
        &format!("assist --game absurdle {SMALL} --target joist"),
        "crane=BBBBB, moist=GGGGG",
        &["proven shortest", "The line: ", "joist=GGGGG", "Solved in 2"],
    );
    script(
        "assist --game absurdle aesir=BBBBB --target whoop",
        "yauld=BBGBB, quit",
        &["wins in 3", "does not answer as I expected", "no way to force whoop", "Guess 3"],
    );
}

mod long {
    use super::*;

    #[test]
    #[ignore = "takes half a minute in a release build"]
    fn arose_and_slate_take_five() {
        for word in ["arose", "slate"] {
            let args =
                format!("solve --game absurdle --target {word} --time-limit none --format json");
            let solved = jottle(&args).json();
            assert!(solved["proven"] == true && solved["line"][4] == word);
        }
    }
}
