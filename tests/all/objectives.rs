//! `solve` for the fewest losses, after an opening, and for the best pair; and its histogram.

use serde_json::{Value, json};

use crate::common::{Folder, jottle, number};

/// The lists of Alex Selby's table of pairs.
const SELBYS: &str = "--answers data/nyt-answers.txt --lists original --format json";

fn column(result: &Value, field: &str) -> Value {
    result["guesses"].as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

#[test]
fn the_fewest_losses_are_the_known_ones() {
    let solve = |args| {
        jottle(&format!("solve --lists original --minimize losses {args} --format json")).json()
    };
    let in_three = solve("--max-guesses 3 --guess salet,slate,trace");
    assert_eq!(column(&in_three, "losses"), json!([927, 928, 946]));
    let row = json!({"word": "trace", "total": null, "mean": null, "status": "exact", "losses": 927, "win_rate": 0.599568});
    assert_eq!((&in_three["guesses"][0], number(&in_three["lower_bound"])), (&row, 927));
    // Jonathan Olson's tree loses as many.
    assert_eq!(column(&solve("--max-guesses 4 --guess rance"), "losses"), json!([18]));
}

#[test]
#[ignore = "a proof over all openers"]
fn trace_wins_most_in_three() {
    let result =
        jottle("solve --lists original --minimize losses --max-guesses 3 --top 2 --format json")
            .json();
    assert_eq!(
        (column(&result, "word"), &result["proven"]),
        (json!(["trace", "slate"]), &json!(true))
    );
}

#[test]
fn a_tree_for_losses_plays_every_game_out() {
    let folder = Folder::new();
    let solve = format!("solve {} --minimize losses --max-guesses 2", Folder::BIGHT);
    assert!(
        folder
            .jottle(&format!("{solve} --tree t.json"))
            .ok()
            .contains("films       1  83.33%  exact")
    );
    let verified = folder.jottle(&format!("verify t.json {}", Folder::BIGHT));
    assert!(verified.ok().contains("It wins 5 of 6 games within 2 guesses: 83.33%."));

    folder.jottle(&format!("{solve} --tree t.csv")).ok();
    let verify = format!("verify t.csv {} --max-guesses 2", Folder::BIGHT);
    folder.jottle(&verify).fails(1, &["takes 3 guesses", "--allow-losses"]);
    let counted = folder.jottle(&format!("{verify} --allow-losses --format json")).json();
    assert_eq!((number(&counted["games"]), number(&counted["wins"])), (6, 5));
    let csv = folder.jottle(&format!("{solve} --format csv"));
    assert_eq!(csv.ok(), "word,total,mean,losses,status\nfilms,,,1,exact\n");
}

#[test]
fn losses_need_a_cap() {
    jottle("solve --game jotto --minimize losses")
        .fails(2, &["no game is lost without a cap", "--max-guesses"]);
}

#[test]
fn openings_have_selbys_totals() {
    for (opening, total) in [("parse,clint", 8267), ("spilt,crane", 8275), ("roast,cline", 8301)] {
        let result = jottle(&format!("solve {SELBYS} --opening {opening}")).json();
        let words: Vec<_> = opening.split(',').collect();
        let row = &result["guesses"][0];
        assert_eq!((&row["word"], &row["opening"]), (&json!(words[0]), &json!(words)));
        assert_eq!(
            (number(&row["total"]), &result["conditions"]),
            (total, &json!(["after-opening"]))
        );
    }
    let pairs =
        jottle(&format!("solve {SELBYS} --fixed 2 --guess parse,spilt,roast --top 2")).json();
    assert_eq!(column(&pairs, "opening"), json!([["parse", "clint"], ["spilt", "crane"]]));
    assert_eq!((column(&pairs, "total"), &pairs["proven"]), (json!([8267, 8275]), &json!(true)));
}

#[test]
#[ignore = "a proof over all pairs"]
fn parse_and_clint_are_the_best_pair() {
    let result = jottle(&format!("solve {SELBYS} --fixed 2")).json();
    assert_eq!(
        (column(&result, "opening"), &result["proven"]),
        (json!([["parse", "clint"]]), &json!(true))
    );
}

#[test]
fn an_opening_is_played_as_in_a_sweep() {
    for mode in ["normal", "hard"] {
        let args = format!(
            "--lists original --guesses answers --mode {mode} --max-guesses none \
             --opening crane,spilt,dough --format json"
        );
        let solved = jottle(&format!("solve {args}")).json();
        let swept = jottle(&format!("sweep --strategy optimal {args}")).json();
        assert_eq!(number(&solved["guesses"][0]["total"]), number(&swept["results"][0]["total"]));
    }
}

#[test]
fn an_opening_may_spell_out_the_clues() {
    let solve = |opening| {
        jottle(&format!("solve --lists original crane=BBBBB --opening {opening} --format json"))
    };
    let rest = solve("moist").json();
    assert_eq!((number(&rest["guesses"][0]["total"]), &solve("crane,moist").json()), (757, &rest));
    let over = solve("crane");
    assert!(over.stderr.contains("the opening is over"));
    assert_eq!(over.json()["guesses"][0]["total"], 735);
    let left = jottle("solve crane=BBBBB moist=BGGGG --opening crane,spilt");
    assert!(left.stderr.contains("the opening is over") && left.ok().contains("no other guess"));
    let last = jottle("solve crane=BBBBB moist=BGGGG fjord=GBYBB --fixed 2 --guess salet");
    assert!(last.ok().contains("foist") && last.stdout.contains("no other guess does better"));
}

#[test]
fn pairs_are_refused_where_they_make_no_sense() {
    jottle("solve --fixed 3").fails(2, &["only pairs"]);
    jottle("solve --fixed 2 --mode hard").fails(2, &["normal mode"]);
    jottle("solve --fixed 2 --all").fails(2, &["at most 1,000,000 rows"]);
    jottle("solve --fixed 2 --opening crane").fails(2, &["cannot be used with"]);
    jottle("solve --opening crane,zzzzz").fails(2, &["--opening", "zzzzz"]);
    let folder = Folder::new();
    let lost = folder.jottle(&format!("solve {} --fixed 2 --max-guesses 2", Folder::BIGHT));
    assert!(lost.status == Some(1) && lost.stdout.contains("No pair wins every game"), "{lost:?}");
}

#[test]
fn the_histogram_has_shares_and_a_running_total() {
    let folder = Folder::new();
    let solve = format!("solve {} --histogram", Folder::BIGHT);
    let table = "guesses  games   share   so far\n      2      5  83.33%   83.33%\n      3      1  16.67%  100.00%\n";
    assert!(folder.jottle(&solve).ok().ends_with(table));
    assert_eq!(
        folder.jottle(&format!("{solve} --format json")).json()["histogram"],
        json!({"2": 5, "3": 1})
    );
}
