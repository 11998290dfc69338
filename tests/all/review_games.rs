//! `review --games`, and the stored totals of all openers.

use jottle::review::Measure;
use jottle::search::Search;
use jottle::{Lists, Puzzle};
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg64;
use serde_json::{Value, json};

use crate::common::{Folder, Run, jottle};

fn review(options: &str, log: &str) -> Run {
    let folder = Folder::new();
    folder.write("log", log);
    folder.jottle(&format!("review --games log {options}"))
}

/// The reviews of a log, without what is said of their records.
fn games(options: &str, log: &str) -> Vec<Value> {
    let result = review(&format!("{options} --format json"), log).json();
    assert_eq!(result["unread"], json!([]), "{log}");
    let mut games = result["games"].as_array().unwrap().clone();
    for game in &mut games {
        game.as_object_mut().unwrap().retain(|name, _| name != "line" && name != "record");
    }
    games
}

#[test]
fn a_batch_gives_each_game_what_it_gets_alone() {
    let puzzle = Puzzle::builtin(Lists::NytExtended).build().unwrap();
    let rng = &mut Pcg64::seed_from_u64(1);
    let mut played = Vec::new();
    for opener in ["crane", "audio", "crane", "light"].repeat(4) {
        let secret = *puzzle.answers().collect::<Vec<_>>().choose(rng).unwrap();
        let (mut position, mut guess, mut guesses) =
            (puzzle.start(), puzzle.word(opener).unwrap(), Vec::new());
        while !position.is_won() && guesses.len() < 6 {
            guesses.push(puzzle.spell(guess));
            position =
                position.after(jottle::Clue { guess, reply: puzzle.reply(guess, secret) }).unwrap();
            guess = *position.candidates().collect::<Vec<_>>().choose(rng).unwrap();
        }
        played.push((guesses, puzzle.spell(secret)));
    }
    played.push((vec!["stare", "light", "might", "night", "fight", "sight"], "wight"));
    let alone = |(guesses, answer): &(Vec<&str>, &str)| {
        jottle(&format!("review {} --answer {answer} --format json", guesses.join(" "))).json()
    };
    let mut played: Vec<_> = played.into_iter().map(|game| (alone(&game), game)).collect();
    for threads in [1, 3] {
        played.shuffle(rng);
        let line = |(_, (guesses, answer)): &(_, _)| {
            format!("{}\n", json!({"guesses": guesses, "answer": answer}))
        };
        let batch =
            games(&format!("--threads {threads}"), &played.iter().map(line).collect::<String>());
        assert!(batch.iter().eq(played.iter().map(|(alone, _)| alone)));
    }
}

#[test]
fn a_log_reads_the_same_however_it_is_saved() {
    let expected = games("", "crane moist foist\nslate least\n");
    assert_eq!(expected.len(), 2);
    let grids = ["⬛⬛⬛⬛⬛\n⬛🟩🟩🟩🟩\n🟩🟩🟩🟩🟩", "🟨🟨🟩🟨🟨\n🟩🟩🟩🟩🟩"];
    for log in [
        r#"{"guesses": ["crane", "moist", "foist"], "answer": "foist"}
           {"guesses": "SLATE LEAST", "replies": ["YYGYY", "GGGGG"]}"#,
        r#"[{"guesses": ["crane", "moist", "foist"], "secret": "foist"},
            {"guesses": ["slate", "least"]}]"#,
        r#"{"guesses": ["[crane]", "[moist]", "[foist]"], "replies": ["C R A N E\nX X X X X", "M O I S T\nX G G G G", "F O I S T\nG G G G G"]}
           {"guesses": ["guess: slate", "guess: least"], "replies": ["guess_feedback: s<yellow> l<yellow> a<green> t<yellow> e<yellow>"], "answer": "least"}"#,
        "answer,guesses\nfoist,crane moist foist\nleast,\"slate,least\"\n",
        "\u{feff}sep=;\r\nAnswer;Guess 1;Guess 2;Guess 3\r\nFOIST;CRANE;MOIST;FOIST\r\nLEAST;SLATE;LEAST;\r\n;;;\r\n",
        ",guesses,answer\n0,\"['crane', 'moist', 'foist']\",foist\n1,\"['slate', 'least']\",least\n",
        "guesses\treplies\ncrane moist foist\tBBBBB BGGGG GGGGG\nslate least\tYYGYY GGGGG",
        "# January\ncrane\nmoist\nfoist\n\n\nslate\nleast",
        "My games\n\nanswer,guesses\nfoist,crane moist foist\nleast,slate least\n",
        "```jsonl\n// mine\n{\"guesses\": \"crane moist foist\"},\n{\"guesses\": \"slate least\"}\n```",
        "crane,moist,foist\r\nslate,least,\r\n",
        "crane=BBBBB\nmoist BGGGG\nfoist: GGGGG\nslate=YYGYY\nleast=GGGGG\n",
        "C R A N E\nX X X X X\nM O I S T\nX G G G G\nF O I S T\nG G G G G\n\
         s<yellow> l<yellow> a<green> t<yellow> e<yellow>\nl<green> e<green> a<green> s<green> t<green>",
        &format!(
            "crane moist foist\nWordle 1,000 3/6\n\n{}\n\nslate least\nWordle 1,001 2/6\n\n{}",
            grids[0], grids[1]
        ),
        &format!(
            "Wordle 1,000 3/6\n\n{}\ncrane moist foist\nWordle 1,001 2/6\n{}\n\nslate least\n",
            grids[0], grids[1]
        ),
    ] {
        assert_eq!(games("", log), expected, "{log}");
    }
}

#[test]
fn mastermind_logs_are_read() {
    let options = "--game mastermind --distinct";
    let expected = games(options, "1234=1,2 1356=1,1 1425=win");
    for log in [
        r#"{"guesses": [1234, [1, 3, 5, 6], "[1 4 2 5]"], "answer": 1425}"#,
        r#"{"guesses": ["1234", "1356", "1425"], "replies": ["1 black peg(s), 2 white peg(s)", [1, 1], "4,0"]}"#,
        "guesses,replies\n1234 1356 1425,\"1,2 1,1 4,0\"",
    ] {
        assert_eq!(games(options, log), expected, "{log}");
    }
}

#[test]
fn an_invalid_guess_is_a_flagged_turn() {
    let clean = &games("", "crane moist foist")[0];
    let log = r#"{"guesses": ["crane", "xyzzy", "moist", "foists", "foist"], "replies": ["BBBBB", "BGGGG", "GGGGG"]}"#;
    let free = &games("", log)[0];
    assert!(free["turns"][1]["invalid"].as_str().unwrap().contains("not in the guess list"));
    assert!(free["turns"][3]["invalid"].as_str().unwrap().contains("6 letters"));
    assert!(
        free["turns"][2] == clean["turns"][1]
            && free["guesses"] == 3
            && free["loss"] == clean["loss"]
    );

    // Of foist, hoist and joist, two can be found in the two guesses that are left, and one in one.
    let costly = &games("--lists isograms --invalid turn --max-guesses 5", log)[0];
    assert!(costly["guesses"] == 5 && costly["outcome"] == "won");
    let turn = &costly["turns"][3];
    assert!(turn["loss"] == 1.0 && turn["skill_score"] == 0 && turn["risk"] == 0.6667, "{turn}");
    assert_eq!(games("--lists isograms --invalid turn --max-guesses 4", log)[0]["outcome"], "lost");

    let hard = &games("--mode hard --lists original", "crane moist slate foist")[0];
    assert!(hard["turns"][2]["invalid"].as_str().unwrap().contains("hard mode forbids"));
}

#[test]
fn a_record_that_cannot_be_read_is_reported_with_its_line() {
    let log = r#"{"guesses": ["crane", "moist"], "answer": "moist", "model": "=a"}
{"guesses": ["crane", "moi

{"answer": "moist"}
{"guesses": ["crane"], "replies": ["GGGGB"], "answer": "moist"}
{"guesses": ["crane", "aahed"]}
{"guesses": ["crane", "crane"], "answer": "crane"}
{"guesses": ["slate"], "answer": "least"}"#;
    let run = review("--format json", log);
    let result = run.json();
    let reasons = [
        (2, "not a JSON object"),
        (4, "no guesses"),
        (5, "gets BBBBB"),
        (6, "not one of the answers"),
        (7, "after the guess that won"),
    ];
    assert_eq!(result["unread"].as_array().unwrap().len(), reasons.len());
    for (unread, (line, reason)) in result["unread"].as_array().unwrap().iter().zip(reasons) {
        assert!(
            unread["line"] == line && unread["reason"].as_str().unwrap().contains(reason),
            "{unread}"
        );
        assert!(run.stderr.contains(&format!("log, line {line}: ")));
    }
    assert!(
        result["games"][0]["record"] == json!({"model": "=a"}) && result["games"][1]["line"] == 8
    );
    let summary = &result["summary"];
    assert!(summary["games"] == 2 && summary["wins"] == 1 && summary["unfinished"] == 1);
    assert_eq!(review("--format csv", log).ok().lines().count(), 4);

    review("", "model,answer\nalpha,foist").fails(2, &["a column \"guesses\""]);
    review("", "My log").fails(2, &["this is no game"]);
    review("", "").fails(2, &["no game to review"]);
    review("", "game,guess,reply\n1,crane,BBBBB").fails(2, &["a row for each game"]);
    review("", "{\n \"guesses\": []\n}").fails(2, &["on one line"]);
}

#[test]
fn the_report_keeps_text_as_text() {
    let folder = Folder::new();
    folder.write("words.txt", "ab&c\n<b>x\n<i>y\n");
    folder.write("log.jsonl", r#"{"guesses": ["<b>x", "<i>y"]}"#);
    let run = folder.jottle("review --games log.jsonl --answers words.txt --report games.html");
    assert!(run.ok().contains("Won 1 of 1 game"));
    assert!(
        folder.read("games.html").contains("&#60;b&#62;x")
            && !folder.read("games.html").contains("<b>x")
    );
}

#[test]
fn a_sample_of_the_stored_totals_is_found_again() {
    for (lists, best, total) in [(Lists::Nyt, "tarse", 7883), (Lists::NytExtended, "tarse", 11219)]
    {
        let puzzle = Puzzle::builtin(lists).build().unwrap();
        let start = puzzle.start();
        let means = Measure::Mean.at_once(&start).unwrap();
        let stored = |word: jottle::WordId| {
            (means[word.index()] * puzzle.answers().len() as f64).round() as u64
        };
        assert_eq!(puzzle.guesses().map(stored).min(), Some(total));
        assert_eq!(stored(puzzle.word(best).unwrap()), total);

        let sample = puzzle.guesses().skip(1000).step_by(5000);
        for row in Search::new(&start).without_cap().guesses(sample).run().unwrap().rows {
            assert_eq!(Some(stored(row.guess)), row.total);
            let word = puzzle.spell(row.guess);
            let solved =
                jottle(&format!("solve --lists {lists} --guess {word} --format json")).json();
            let reviewed =
                jottle(&format!("review {word} --answer least --lists {lists} --format json"))
                    .json();
            let loss = (solved["guesses"][0]["total"].as_u64().unwrap() - total) as f64
                / puzzle.answers().len() as f64;
            assert!((reviewed["turns"][0]["loss"].as_f64().unwrap() - loss).abs() < 1e-4);
        }
    }
}

#[test]
fn the_stored_figures_of_hard_mode_are_those_of_a_search() {
    let solved = |options: &str| {
        jottle(&format!("solve --mode hard --guess crane {options} --format json")).json()
    };
    let (free, lost) = (solved("--max-guesses none"), solved("--minimize losses"));
    let (total, losses) = (&free["guesses"][0]["total"], &lost["guesses"][0]["losses"]);
    let stored = include_str!("../../data/hard-openers.csv");
    assert!(stored.lines().any(|line| line == format!("crane,,{total},{losses}")));

    let review = jottle("review crane moist foist --mode hard --format json").json();
    assert!(review["exact"] == true && review["turns"][0]["risk"] == 0.0003);
}
