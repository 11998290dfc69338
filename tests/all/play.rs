//! Scripted games of `jottle assist` and `jottle play`.

use crate::common::{self, Folder, command, jottle, run};

/// Options for a puzzle of ten answers and three more guesses, which is solved in no time.
pub const SMALL: &str = "--answers tests/data/few-answers.txt --guesses tests/data/few-guesses.txt";

/// Plays `lines`, which are split at commas, and checks that `phrases` appear in that order.
#[track_caller]
pub fn script(args: &str, lines: &str, phrases: &[&str]) -> String {
    let transcript = run(&mut command(args), lines.replace(", ", "\n") + "\n").ok().to_owned();
    let mut rest = transcript.as_str();
    for phrase in phrases {
        rest =
            rest.split_once(phrase).unwrap_or_else(|| panic!("no {phrase:?} in\n{transcript}")).1;
    }
    assert!(transcript.lines().all(|line| line.chars().count() <= 80), "{transcript}");
    transcript
}

#[test]
fn assist_suggests_the_proven_best_guess() {
    let phrases =
        ["263 words left", "sloth (proven best, 2.795", "Runners-up", "Solved in 3 guesses"];
    script("assist crane=BBBBB --lists original", "moist=BGGGG, foist ggggg", &phrases);
}

#[test]
fn assist_survives_slips() {
    script(
        &format!("assist {SMALL}"),
        "undo, GGG, xyzzy=BBBBB, crane=GGGGY, , help, crane, bbbbb, words, undo, quit",
        &[
            "nothing to undo",
            "3 tiles, and a reply needs 5",
            "not in the guess list",
            "no word could ever",
            "take back",
            "reply to crane> bbbbb",
            "4 words left: foist hoist joist moist",
            "Undone",
            "10 words left",
        ],
    );
}

#[test]
fn assist_points_to_a_wrong_reply_and_takes_its_correction() {
    script(
        "assist crane=BBBYB moist=BGGBG",
        "slate=BBBBB, crane=BBBGB",
        &["No word fits", "crane=BBBGB", "correct a reply first", "2 words left: joint point"],
    );
}

#[test]
fn assist_widens_and_undo_narrows() {
    let phrases = ["widening to all 13", "2 words left: fjord roist", "Undone", "10 words left"];
    script(&format!("assist {SMALL}"), "crane=BYBBB, undo", &phrases);
}

#[test]
fn assist_keeps_to_the_mode_and_goes_on_past_the_cap() {
    script(
        &format!("assist moist=BGGGG --mode hard --max-guesses 2 {SMALL}"),
        "crane=BBBBB, foist=BGGGG",
        &["no guess is sure to win", "hard mode forbids \"crane\"", "have run out"],
    );
}

#[test]
fn killer_guesses_only_words_that_fit() {
    script(
        &format!("assist --game jotto --strategy killer --nth-letter 1 --bands 1 {SMALL}"),
        "2, 6, 5, 5, win",
        &[
            "crane (by killer)",
            "least (by",
            "not a Jotto reply",
            "slate (by",
            "stale (by",
            "Solved in 4",
        ],
    );
}

#[test]
fn an_anagram_does_not_win() {
    script(
        &format!("play --game jotto --secret stale {SMALL}"),
        "least, stale",
        &[" L  E  A  S  T   5", "another order", "You win in 2 guesses", "luck", "Solved in 2"],
    );
}

#[test]
fn a_refused_word_costs_no_turn() {
    script(
        &format!("play --secret foist --mode hard {SMALL}"),
        "xyzzy, cran, moist, crane, foist",
        &[
            "not in the guess list",
            "4 letters",
            "in: I O S T   out: M",
            "letter 2 must be",
            "You win in 2",
            "Jottle 2/6*\n\n⬛🟩🟩🟩🟩\n🟩🟩🟩🟩🟩",
        ],
    );
}

#[test]
fn wordle_has_a_cap_and_jotto_has_none() {
    let lines = "crane, moist, hoist, joist, least, slate, foist";
    script(
        &format!("play --secret foist {SMALL}"),
        lines,
        &["Out of guesses. My word was foist", "X/6"],
    );
    script(&format!("play --secret foist --game jotto {SMALL}"), lines, &["You win in 7"]);
}

#[test]
fn hints_give_away_more_and_more_unless_bare() {
    let args = format!("play --secret foist {SMALL}");
    let phrases = ["letter F", "proven best", "foist hoist joist moist", "My word was foist"];
    script(&args, "crane, hint, hint, /hint, give up", &phrases);
    let bare = script(&format!("{args} --bare"), "crane, hint, quit", &["BBBBB", "hides all help"]);
    assert!(!bare.contains("open:") && !bare.contains("foist"));
}

#[test]
fn jotto_marks_are_the_players_own_until_deduced() {
    script(
        "play --game jotto --secret foist",
        "crane, in c, out 7, deduce, open a",
        &[
            "   0\nout: A C E N R",
            "in: C ",
            "no word has '7'",
            "mark on C went against",
            "out: A C E N R",
            "out: C E N R",
        ],
    );
}

#[test]
fn versus_gives_both_the_same_number_of_guesses() {
    let args = format!(
        "play --game jotto --secret foist --versus killer --nth-letter 1 --bands 1 {SMALL}"
    );
    script(&args, "moist, win", &["I guess crane", "I win in 1 guess. My word was foist"]);
    script(&args, "foist, win", &["A draw"]);
    script(&args, "moist, Give up", &["I guess crane", "My word was foist"]);
    script(
        &args,
        "moist, slate=1, 4, undo, 2, foist, 5",
        &["not guessed slate", "No word fits", "I guess least", "You win in 2"],
    );
}

#[test]
fn a_seed_decides_the_word_and_no_seed_varies_it() {
    let word = |args: &str| script(args, "give up", &["My word was"]);
    assert_eq!(word("play --seed 7"), word("play --seed 7"));
    assert!((8..12).any(|seed| word(&format!("play --seed {seed}")) != word("play --seed 7")));
    assert!((0..4).any(|_| word("play") != word("play")));
    jottle("play --secret salet").fails(2, &["--answers all"]);
}

#[test]
fn the_end_of_input_and_stray_bytes_end_cleanly() {
    for args in [format!("assist {SMALL}"), format!("play {SMALL}")] {
        assert!(jottle(&args).ok().ends_with("> \n"));
        assert!(run(&mut command(&args), b"\xff\x00\x1b[2J\r\n").ok().contains("Not taken"));
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_exits_with_130() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    for args in [format!("assist {SMALL}"), format!("play {SMALL}")] {
        let piped = || Stdio::piped();
        let mut game =
            command(&args).stdin(piped()).stdout(piped()).stderr(Stdio::null()).spawn().unwrap();
        // Both pipes stay open, so that only the signal can end the game.
        let (_stdin, mut stdout) = (game.stdin.take(), BufReader::new(game.stdout.take().unwrap()));
        stdout.read_until(b'>', &mut Vec::new()).unwrap();
        Command::new("sh").args(["-c", &format!("kill -INT {}", game.id())]).status().unwrap();
        assert_eq!(crate::common::shell_status(game.wait().unwrap()), Some(130), "{args}");
    }
}

#[test]
fn assist_widens_in_steps() {
    let phrases = ["widening to the 3158 likely", "today's Wordle", "geode"];
    script("assist crane=BBBBG moist=BYBBB --lists nyt", "dodge=YYBYG", &phrases);
    let phrases = ["widening to all 14855 words", "Guess 3: loris"];
    script("assist slate=YYBBB", "round=YGBBB", &phrases);
}

#[test]
fn assist_plays_the_opening_that_it_is_given() {
    let args = format!("assist --opening crane,fjord,point {SMALL}");
    script(
        &args,
        "bbbbb, gbybb",
        &["crane (your opening)", "fjord (your opening)", "foist (the only word"],
    );
    script(&args, "least=BBBGG", &["crane (your opening)", "(proven best"]);
    let twice = format!("assist --opening crane,crane {SMALL}");
    script(&twice, "bbbbb", &["crane (your opening)", "(proven best"]);
    jottle("assist --opening crnae").fails(2, &["--opening", "crane"]);
}

#[test]
fn a_common_word_is_named_beside_an_obscure_one() {
    let said =
        script("assist tarse=BBBYB", "quit", &["pinol (proven best, 2.620", "A commoner word: "]);
    let advice: Vec<_> = said.split("A commoner word: ").nth(1).unwrap().split(' ').collect();
    let own = jottle(&format!("solve tarse=BBBYB --guess {} --format json", advice[0])).json();
    let cost = (own["guesses"][0]["total"].as_f64().unwrap() - 283.0) / 108.0;
    assert_eq!(advice[1..3], ["takes", &format!("{cost:.3}")]);

    script("assist crane=BBBBB moist=BGGGG", "quit", &["Guess 3: hoist"]);
    assert!(!script("assist crane=BBBBB", "quit", &["sloth"]).contains("commoner"));
}

#[test]
fn a_long_opening_gets_a_quick_pick_and_is_proven_while_the_player_thinks() {
    let folder = Folder::new();
    let answers: Vec<_> = include_str!("../../data/nyt-answers.txt").lines().step_by(6).collect();
    folder.write("answers.txt", &answers.join("\n"));
    let assist = || folder.command("assist --answers answers.txt --cache-dir cache");
    assert!(
        run(&mut assist(), "")
            .ok()
            .contains("(a quick pick that splits the answers well, not proven")
    );

    let thinking = common::start(&mut assist());
    let is_proven = (0..600).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        run(&mut assist(), "").ok().contains("(proven best")
    });
    assert!(is_proven && common::finish(thinking).ok().contains("quick pick"));
}

#[test]
fn any_word_may_be_a_jotto_secret() {
    let said = script(
        "play --game jotto --secret birds --no-review",
        "chant, birds",
        &[
            "House rules",
            "repeated letter",
            "anagram scores 5",
            "T   0\nout: A C H N T ",
            "You win in 2",
        ],
    );
    assert!(!said.contains("outside"));

    let clues = "chant=0 birds=5 --strategy killer";
    let said = script(&format!("assist --game jotto {clues}"), "quit", &["House rules", "dribs"]);
    assert!(!said.contains("slip"), "{said}");
    assert!(
        !jottle(&format!("review --game jotto crane=1 slate=0 {SMALL}")).stderr.contains("slip")
    );
}

#[test]
fn versus_keeps_both_halves_of_the_sheet_and_can_score_itself() {
    let args = format!(
        "play --game jotto --secret foist --versus killer --nth-letter 1 --bands 1 --no-review {SMALL}"
    );
    let sheet = "Your guesses         My guesses\n 1   M  O  I  S  T   4    C  R  A  N  E   2\n";
    script(&args, "moist, 2, show", &[sheet, sheet]);

    let ending = ["I guess least", "That gets 5", "I guess slate", "That gets win", "I win in 3"];
    let told = script(&format!("{args} --my-word slate"), "moist, hoist, joist", &ending);
    assert!(told.contains(sheet) && !told.contains("reply to"));
    script(
        &args,
        "moist, 1, hoist, mine slate, joist, fjord",
        &["score my own", sheet, "I win in"],
    );
    script(&args, "moist, 0, mine slate", &["Then crane gets 2, not 0."]);
    script(&args, "mine xyzzy", &["not in the guess list"]);

    let unlisted = "play --game jotto --versus killer --my-word birds --secret foist --no-review";
    let said = script(unlisted, &["crane"; 20].join(", "), &["I guess birds", "I win in"]);
    assert!(!said.contains("slip"));
}
