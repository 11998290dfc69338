//! `solve` against published totals. They are Alex Selby's (github.com/alex1770/wordle), or come
//! from runs of his solver.

use jottle::search::{Search, Status};
use jottle::{Game, Lists, Puzzle};
use serde_json::json;

use crate::common::{Folder, jottle, number};

/// The rows of a proven result, as "salet 7920, trace impossible".
#[track_caller]
fn proven(args: &str) -> String {
    let result = jottle(&format!("solve {args} --format json")).json();
    assert_eq!(result["proven"], true, "{result}");
    let row = |row: &serde_json::Value| {
        let value = if row["status"] == "exact" {
            row["total"].to_string()
        } else {
            row["status"].as_str().unwrap().to_owned()
        };
        format!("{} {value}", row["word"].as_str().unwrap())
    };
    result["guesses"].as_array().unwrap().iter().map(row).collect::<Vec<_>>().join(", ")
}

#[test]
fn salet_is_the_best_opener() {
    let expected = json!({
        "candidates": 2315, "proven": true, "lower_bound": 7920,
        "guesses": [{ "word": "salet", "total": 7920, "mean": 3.4212, "status": "exact" }],
        "puzzle": { "game": "wordle", "mode": "normal", "max_guesses": 6, "answers": 2315, "guesses": 12972 },
    });
    assert_eq!(jottle("solve --lists original --format json").json(), expected);
}

#[test]
fn single_openers_have_their_published_totals() {
    for (args, rows) in [
        ("original --guess raise,crane", "crane 7930, raise 8014"),
        ("original --max-guesses 5 --guess salet", "salet 7920"),
        (
            "original --mode hard --guess salet,least,trace",
            "salet 8122, least 8127, trace impossible",
        ),
        (
            "original --mode hard --max-guesses 5 --guess palet,salet",
            "palet 8206, salet impossible",
        ),
        ("original --mode strict --guess salet", "salet 8125"),
        ("original --mode strict --max-guesses 7 --guess salet", "salet 8120"),
        ("original --guesses answers --top 3", "slate 7973, trace 7975, crate 7976"),
        ("nyt --guess tarse,stare,adieu", "tarse 7883, stare 7948, adieu 8346"),
        ("nyt --mode hard --guess zoned,salet", "salet 8097, zoned impossible"),
        ("nyt-extended --guess tarse", "tarse 11219"),
        ("mini-nerdle", "4*7=28 544"),
        ("primel --guess 25693,12547", "25693 28858, 12547 28875"),
        ("nyt-extended --mode hard --guess tarse", "tarse 11627"),
    ] {
        assert_eq!(proven(&format!("--lists {args}")), rows, "{args}");
    }
}

#[test]
fn positions_have_their_published_totals() {
    assert_eq!(proven("--lists original parse=BBYBB"), "doing 286");
    assert_eq!(proven("--lists original crane=BBBBB"), "sloth 735");
    assert_eq!(proven("--lists original crane=BBBBB --guess moist"), "moist 757");
    assert_eq!(proven("--lists original --mode hard stage=GBGBG"), "spare 49");
}

#[test]
fn parallel_runs_agree_every_time() {
    let args = "--lists original crane=BBBBB --top 12";
    let alone = proven(&format!("{args} --threads 1 --simd scalar"));
    for threads in (2..=6).cycle().take(15) {
        assert_eq!(proven(&format!("{args} --threads {threads}")), alone);
    }
}

#[test]
fn a_cap_that_cannot_be_met_is_a_proven_no() {
    let run =
        jottle("solve --lists original --mode hard stage=GBGBG --max-guesses 3 --format json");
    run.fails(1, &["No strategy wins every game within 3 guesses"]);
    assert_eq!((&run.json()["guesses"], &run.json()["proven"]), (&json!([]), &json!(true)));
    assert_eq!(jottle("solve --lists original --mode hard --guess trace").status, Some(1));
}

#[test]
fn tight_caps_are_proven_impossible_on_the_full_lists() {
    assert_eq!(proven("--lists original --max-guesses 4"), "");
    assert_eq!(proven("--lists original --answers all --max-guesses 5"), "");
    assert_eq!(proven("--lists original --answers all --guess tares"), "tares impossible");
}

#[test]
fn minimizing_the_worst_game_reports_it() {
    let result =
        jottle("solve --lists original --guess salet --minimize worst --format json").json();
    assert_eq!(
        (&result["guesses"][0]["worst"], &result["guesses"][0]["total"]),
        (&json!(5), &json!(7920))
    );
}

#[test]
fn a_bound_dismisses_only_what_cannot_reach_it() {
    let result =
        jottle("solve --lists original --guess crane,salet --bound 7920 --format json").json();
    let rows = json!([
        { "word": "salet", "total": 7920, "mean": 3.4212, "status": "exact" },
        { "word": "crane", "total": 7920, "mean": 3.4212, "status": "at-least" },
    ]);
    assert_eq!((&result["guesses"], &result["proven"]), (&rows, &json!(false)));
}

#[test]
fn hard_mode_refuses_a_guess_with_the_reason() {
    jottle("solve --mode hard alley=BYYBB --guess slows").fails(2, &["slows", "2 copies of \"l\""]);
    jottle("solve --mode strict tarse=BGBBY --guess pagle")
        .fails(2, &["pagle", "cannot be the answer"]);
    jottle("solve --mode hard tarse=BGBBY --guess pagle").ok();
    jottle("solve --mode hard --game jotto").fails(2, &["no hard mode"]);
}

#[test]
fn bad_input_gets_one_message() {
    jottle("solve --guess crxne").fails(2, &["crxne", "not in the guess list"]);
    jottle("solve crane=GGGGG").fails(2, &["the game is over"]);
    jottle("solve --memory 1MiB").fails(2, &["--memory", "MiB"]);
    jottle("solve --shard 0/3").fails(2, &["0/3"]);
    jottle("solve --tree no/such/folder/tree.json").fails(2, &["no/such/folder"]);
    jottle("solve --minimize worst --bound 8000").fails(2, &["--max-guesses"]);
}

#[test]
fn a_tree_never_replaces_an_input() {
    let folder = tempfile::tempdir().unwrap();
    let list = folder.path().join("words.csv");
    std::fs::write(&list, "bumpy\ndumpy\n").unwrap();
    for command in ["solve", "sweep"] {
        jottle(&format!("{command} --answers {0} --tree {0}", list.display()))
            .fails(2, &["named twice"]);
    }
    let both = folder.path().join("new.json");
    jottle(&format!("solve --journal {0} --tree {0}", both.display())).fails(2, &["named twice"]);
    assert_eq!(std::fs::read_to_string(list).unwrap(), "bumpy\ndumpy\n");
}

/// Solves with a tree in each readable form, and returns what `solve` and `verify` say.
fn solve_and_verify(solve: &str, puzzle: &str) -> (serde_json::Value, serde_json::Value) {
    let folder = tempfile::tempdir().unwrap();
    let mut results = ["json", "csv", "tree"].map(|form| {
        let path = folder.path().join(format!("tree.{form}"));
        let solved =
            jottle(&format!("solve {solve} {puzzle} --tree {} --format json", path.display()))
                .json();
        let verified = jottle(&format!("verify {} {puzzle} --format json", path.display())).json();
        assert_eq!(number(&verified["total"]), number(&solved["guesses"][0]["total"]));
        (solved, verified)
    });
    std::mem::take(&mut results[0])
}

#[test]
fn a_tree_has_the_shortest_longest_game_of_its_total() {
    let (_, salet) = solve_and_verify("--guess salet", "--lists original");
    assert_eq!((&salet["total"], &salet["worst"]), (&json!(7920), &json!(5)));

    let folder = tempfile::tempdir().unwrap();
    let [answers, guesses] = ["answers", "guesses"].map(|name| folder.path().join(name));
    std::fs::write(&answers, "bumpy\ndumpy\njumpy\n").unwrap();
    std::fs::write(&guesses, "jibed\n").unwrap();
    let (solved, tree) = solve_and_verify(
        "",
        &format!("--answers {} --guesses {}", answers.display(), guesses.display()),
    );
    assert_eq!(
        (&solved["guesses"][0]["word"], &tree["total"], &tree["worst"]),
        (&json!("bumpy"), &json!(6), &json!(2))
    );
}

#[test]
fn a_narrow_beam_beats_the_best_greedy_jotto_strategy() {
    let (solved, tree) =
        solve_and_verify("--beam 2 --time-limit none", "--game jotto --lists isograms");
    assert_eq!(
        (&solved["guesses"][0]["status"], &solved["proven"]),
        (&json!("at-most"), &json!(false))
    );
    assert!((number(&solved["lower_bound"]) + 1..8432).contains(&number(&tree["total"])));
}

#[test]
fn a_time_limit_leaves_a_strategy_or_a_proof() {
    let stopped = jottle("solve --game jotto --lists isograms --time-limit 0s --format json");
    assert_eq!(
        (stopped.status, &stopped.json()["guesses"][0]["status"]),
        (Some(0), &json!("at-most"))
    );
    assert_eq!(proven("--lists original parse=BBYBB --time-limit 1h"), "doing 286");
}

#[test]
fn widening_meets_a_cap_that_the_narrowest_beam_misses() {
    let puzzle = Puzzle::builtin(Lists::Isograms).game(Game::Jotto).max_guesses(Some(6));
    let puzzle = puzzle.build().unwrap();
    let position = puzzle.position(&puzzle.parse_clues("haste=0").unwrap()).unwrap();
    let search = Search::new(&position).with_tree();
    assert_eq!(search.clone().beam(1).run().unwrap().rows[0].status, Status::Unknown);
    let solution = search.node_limit(60_000).run().unwrap();
    let tree = solution.tree.unwrap();
    assert_eq!((solution.rows[0].total, tree.worst()), (Some(tree.total()), 5));
}

#[test]
#[ignore = "each takes seconds in a release build"]
fn the_best_openers_are_proven_over_all_guesses() {
    for (args, rows) in [
        (
            "original --top 10",
            "salet 7920, reast 7923, trace 7926, crate 7926, slate 7928, crane 7930, carle 7937, \
             slane 7943, carte 7949, torse 7950",
        ),
        ("original --max-guesses 5", "salet 7920"),
        ("original --mode hard --top 4", "salet 8122, least 8127, reast 8134, crate 8143"),
        ("original --mode hard --max-guesses 5", "palet 8206"),
        ("nyt --top 3", "tarse 7883, salet 7894, reast 7896"),
        ("nyt --guess qajaq", "qajaq 9468"),
        ("nyt --mode hard --top 2", "salet 8097, least 8104"),
        ("nyt-extended --top 3", "tarse 11219, salet 11235, caret 11252"),
    ] {
        assert_eq!(proven(&format!("--lists {args}")), rows, "{args}");
    }
}

mod long {
    use super::proven;

    #[test]
    #[ignore = "they take minutes in a release build"]
    fn the_largest_lists_have_their_published_totals() {
        for (args, rows) in [
            ("nerdle --guess 54-36=18,54-38=16", "54-36=18 53512, 54-38=16 53519"),
            ("nyt-extended --mode hard --top 2", "tarse 11627, plast 11653"),
            ("original --answers all --max-guesses none --guess tares", "tares 52602"),
            ("original --answers all --guess lants", "lants 52896"),
            ("original --answers all --mode hard --max-guesses 7 --guess thump", "thump 58715"),
            ("primel --top 2", "25693 28858, 12547 28875"),
        ] {
            assert_eq!(proven(&format!("--lists {args}")), rows, "{args}");
        }
    }
}

#[test]
fn a_search_with_no_sure_win_has_something_to_play() {
    let folder = Folder::new();
    let args = "solve --lists original --max-guesses 4 --beam 1";
    let solved = folder.jottle(&format!("{args} --tree few.json --format json")).json();
    assert_eq!(solved["guesses"][0]["status"], "unknown");
    let (word, losses) =
        (&solved["fallback"]["word"], solved["fallback"]["losses"].as_u64().unwrap());
    // No strategy loses fewer than 17.
    assert!((17..200).contains(&losses), "{losses}");

    let replayed = folder.jottle("verify few.json --lists original --format json").json();
    let won: u64 =
        (1..=4).map(|turn| replayed["histogram"][turn.to_string()].as_u64().unwrap_or(0)).sum();
    assert_eq!(won + losses, 2315);
    let text = folder.jottle(args);
    assert!(text.ok().contains(&format!(
        "opens with {}: it loses {losses} of 2315 games",
        word.as_str().unwrap()
    )));
}

#[test]
fn a_lost_puzzle_names_the_family_that_is_to_blame() {
    let run = jottle("solve --lists original --answers all --max-guesses 5 --format json");
    let solved: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    let lost = solved["lost"].as_array().unwrap();
    assert!(lost.len() == 19 && lost.iter().all(|word| word.as_str().unwrap().ends_with("ills")));
}
