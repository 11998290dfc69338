//! Several boards, from the command line.

use std::fs;

use serde_json::json;

use crate::common::{command, jottle, number, run};
use crate::play::{SMALL, script};

const DORDLE: &str = "--boards 2 --lists original";
const QUORDLE: &str = "--boards 4 --lists original";

#[test]
fn a_turn_reads_the_same_however_it_is_written() {
    let words = |clues: &str| {
        run(command(&format!("words --boards 3 {SMALL} --format json")).arg(clues), "").json()
    };
    let plain = words("crane=BBBBB/GGGGG/BBBBB moist=BGGGG/-/BGGGG");
    assert_eq!(plain["candidates"], json!([3, 0, 3]));
    assert_eq!(plain["puzzle"]["max_guesses"], 8);
    for clues in [
        "crane=BBBBB/GGGGG/BBBBB moist=BGGGG/BGGGG",
        "CRANE bbbbb ggggg bbbbb\r\nMOIST bgggg - bgggg\r\n",
        "\u{feff}crane: 00000 / 22222 / 00000, moist: 02222, -, 02222",
        "crane=⬜⬜⬜⬜⬜/🟩🟩🟩🟩🟩/⬜⬜⬜⬜⬜ moist=⬜🟩🟩🟩🟩/-/⬜🟩🟩🟩🟩",
    ] {
        assert_eq!(words(clues), plain, "{clues}");
    }
}

#[test]
fn quordles_share_text_gives_the_replies() {
    let shared = fs::read_to_string("tests/inputs/share-quordle-whole.txt").unwrap();
    let guesses = "crane moist serve dumpy pudgy";
    let clues = "crane=BBBBB/BYBBG/BBBBB/BBGBB moist=GGGGG/BBBYB/BBBBB/BBBYB \
                 serve=-/GGGGG/BBBBB/GBBBB dumpy=-/-/YGBYG/BBBBG pudgy=-/-/GGGGG/BBBBG";
    let args = format!("words {QUORDLE} --format json");
    let expected = jottle(&format!("{args} {clues}")).json();
    assert_eq!(expected["candidates"][2], 0);
    for text in [shared.clone(), shared.replace('\n', "\r\n"), shared.replace('\n', " ")] {
        assert_eq!(run(&mut command(&format!("{args} {guesses}")), &text).json(), expected);
        let pasted = format!("{guesses}\n{text}");
        assert_eq!(run(&mut command(&format!("{args} -")), pasted).json(), expected);
    }
    run(&mut command(&format!("{args} crane moist")), &shared)
        .fails(2, &["4 boards with 2 guesses"]);
    run(&mut command(&format!("words {DORDLE} {guesses}")), &shared).fails(2, &["2 boards"]);
}

#[test]
fn bad_replies_name_the_board() {
    for (clues, status, phrases) in [
        ("crane=BBBBB", 2, &["board 2 has no reply to crane"][..]),
        ("crane=BBBBB/BBBBB/BBBBB", 2, &["more replies than its 2 open boards"]),
        ("crane=BBBBB/-", 2, &["board 2", "it is open"]),
        ("crane=BBBBB/BBBB", 2, &["board 2", "4 tiles"]),
        ("crane=BBBBB/GGGGY", 2, &["board 2", "no word could ever"]),
        ("crane=BBBBB/BBBYB moist=BGGGG/BGGBG", 1, &["board 2: no answer fits", "crane=BBBGB"]),
        ("crane=GGGGG/GGGGG", 1, &["board 1", "board 2", "the secrets all differ"]),
        ("crnae=BBBBB/BBBBB", 2, &["did you mean \"crane\""]),
        ("crnae BBBBB BBBBB", 2, &["did you mean \"crane\""]),
        ("BBBBB/BBBBB", 2, &["is not a clue"]),
        ("crane=GGGGG/BBBBB moist=-/GGGGG", 2, &["the game is over"]),
    ] {
        jottle(&format!("solve {DORDLE} {clues}")).fails(status, phrases);
    }
}

#[test]
fn what_needs_one_board_is_refused() {
    for (args, phrase) in [
        ("solve --boards 33", "from 2 to 32"),
        ("solve --boards 0", "from 2 to 32"),
        ("solve --boards 11 --answers tests/data/few-answers.txt", "there are 10"),
        ("solve --boards 2 --game jotto", "for Wordle"),
        ("solve --boards 2 --mode hard", "no hard mode"),
        ("solve --boards 2 --weights common", "--weights"),
        ("solve --boards 2 --tree best.json", "--tree"),
        ("solve --boards 2 --minimize worst", "--minimize worst"),
        ("rank --boards 2 --by minimax", "lookahead, entropy"),
        ("sweep --boards 4 --secrets answers", "random:10000"),
        ("sweep --boards 4 --secrets common", "random:N"),
        ("sheet crane --boards 2", "one board"),
        ("review crane moist --boards 2", "one board"),
        ("play --boards 2 --versus killer", "--versus"),
        ("play --boards 2 --secret crane,crane", "comes twice"),
    ] {
        jottle(args).fails(2, &[phrase]);
    }
}

#[test]
fn solve_says_just_what_is_proven() {
    // Two of foist, hoist and joist are left, and nothing else here tells them apart.
    let twins =
        "--boards 2 --answers tests/data/few-answers.txt crane=BBBBB/BBBBB moist=BGGGG/BGGGG";
    let solved = jottle(&format!("solve {twins} --format json")).json();
    assert!(solved["proven"] == true && solved["ways"] == 6 && solved["guesses"][0]["total"] == 16);
    assert_eq!(solved["lower_bound"], 16);
    let lost = jottle(&format!("solve {twins} --max-guesses 4"));
    assert!(
        lost.status == Some(1) && lost.stdout.contains("4  33.33%  impossible"),
        "{}",
        lost.stdout
    );

    let start = jottle(&format!("solve {QUORDLE} --format json")).json();
    assert!(start["proven"] == false && start["guesses"][0]["status"] == "unknown");

    // Only crank fits the first board. It is the best guess, but a beam does not prove its total.
    let sure = "solve --boards 3 --lists original crane=GGGGB/BYBBG/BBBBB --beam 1";
    let beam = jottle(&format!("{sure} --format json")).json();
    assert!(beam["proven"] == false && beam["lower_bound"].is_null());
    assert!(beam["guesses"][0]["word"] == "crank" && beam["guesses"][0]["status"] == "at-most");
    assert!(jottle(sure).stdout.contains("sure to win a board"));

    // A last board is the puzzle of one board, with what is left of the cap.
    let last = jottle(&format!("solve {DORDLE} crane=GGGGG/BBBBB --format json")).json();
    assert!(last["proven"] == true && last["guesses"][0]["total"] == 735);
}

#[test]
fn the_stored_openers_have_their_totals() {
    let table = fs::read_to_string("data/boards-openers.csv").unwrap();
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|line| line.split(',').collect()).collect();
    assert_eq!(rows.len(), 6);
    for row in rows {
        let puzzle = format!("--lists {} --boards {} --format json", row[0], row[1]);
        let swept = jottle(&format!("sweep {puzzle} --secrets random:40 --seed 1000")).json();
        assert_eq!(swept["results"][0]["total"].to_string(), row[3]);
        assert_eq!(jottle(&format!("rank {puzzle}")).json()["guesses"][0]["word"], row[2]);
    }
}

#[test]
fn assist_asks_for_the_open_boards_and_takes_corrections() {
    script(
        &format!("assist {QUORDLE} --opening crane,moist"),
        "bbbbb, bybbg bbbbb bbgbb bbbbb, undo, bbbbb bybbg bbbbb bbbyb, ggggg, bbbyb bbbbb, \
         ggggy, bggbg, board 4 crane=BBGBB, bbbyb, serve ggggg bbbbb gbbbb, words, undo, quit",
        &[
            "Guess 1: crane (your opening)",
            "on board 2> ",
            "more replies than its 4 open boards",
            "Undone.",
            "1: 263 left",
            "Not taken: board 4: no word could",
            "Not taken: no word fits board 4",
            "1: won",
            "on board 2> serve",
            "Board 3: ",
            "Undone: every reply to serve",
        ],
    );
    let phrases = ["widening it to all 13", "sure to win a board, proven best", "Solved in 3"];
    script(
        &format!("assist --boards 2 {SMALL} crane=GGGGG/BYBBB"),
        "roist=GGGGG, quit",
        &phrases[..1],
    );
    let clues = "crane=GGGGG/BBBBB moist=-/BGGGG foist=-/BGGGG hoist=-/BGGGG";
    script(&format!("assist --boards 2 {SMALL} {clues}"), "ggggg", &[phrases[1], "Solved in 5"]);
}

#[test]
fn play_shows_the_boards_side_by_side() {
    script(
        &format!("play {QUORDLE} --secret moist,serve,pudgy,shaky"),
        "crane, xxxxx, moist, serve, pudgy, /hint, /hint, shaky",
        &[
            "guess 1 of 9",
            "CRANE  BBBBB   CRANE  BYBBG   CRANE  BBBBB   CRANE  BBGBB",
            "Not taken",
            "That wins board 1, with 3 boards to go",
            "proven best",
            "Board 4: ",
            "You win in 5 guesses",
        ],
    );
    let lost = ["You lose. My words were moist crane"];
    script(
        &format!("play --boards 2 {SMALL} --secret moist,crane --max-guesses 2"),
        "foist, crane",
        &lost,
    );
    let drawn =
        |seed| script(&format!("play --boards 32 --seed {seed}"), "crane, give up", &["My words"]);
    assert!(drawn(1) == drawn(1) && drawn(1) != drawn(2));
}

#[test]
#[ignore = "takes a release build"]
fn dordle_is_always_won() {
    let swept = jottle(&format!("sweep {DORDLE} --format json")).json();
    let result = &swept["results"][0];
    assert!(number(&result["games"]) == 2315 * 2314 && number(&result["worst"]) == 7);
    assert!(result["mean"].as_f64().unwrap() < 4.72);
}
