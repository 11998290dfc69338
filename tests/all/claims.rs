//! A result says what is proven, or why it is not.

use serde_json::{Value, json};

use crate::common::{Folder, jottle};

const BIGHT: &str = Folder::BIGHT;

/// The fields `proven`, `reason` and `conditions`.
fn claim(result: &Value) -> Value {
    json!([result["proven"], result["reason"], result["conditions"]])
}

#[test]
fn solve_gives_the_reason_that_stopped_it() {
    let folder = Folder::new();
    folder.write("four.txt", "bumpy\ncrane\nmoist\nslate\n");
    for (args, reason, phrase) in [
        ("--answers four.txt --top 3 --time-limit 0s", "time-limit", "--time-limit ran out"),
        ("crane=BBBBB --beam 1", "beam", "--beam leaves"),
        (&format!("{BIGHT} --bound 12"), "bound", "--bound cut"),
        (&format!("{BIGHT} --shard 1/2"), "shard", "shard 1/2 is done"),
    ] {
        let run = folder.jottle(&format!("solve {args} --format json"));
        run.fails(0, &[phrase]);
        assert_eq!(claim(&run.json()), json!([false, reason, null]), "{args}");
    }
}

#[test]
fn solve_says_what_its_proof_and_its_bound_are_about() {
    let folder = Folder::new();
    let named = folder.jottle(&format!("solve {BIGHT} --guess blimp --format json"));
    assert_eq!(claim(&named.json()), json!([true, null, ["named-guesses"]]));
    for (args, phrase) in [
        ("--guess blimp --bound 13", "No total of these guesses is under 14"),
        ("--minimize worst", "proven: the shortest longest game"),
    ] {
        let run = folder.jottle(&format!("solve {BIGHT} {args}"));
        assert!(run.ok().contains(phrase), "{run:?}");
    }
}

#[test]
fn merge_gives_the_reason_for_a_gap() {
    let folder = Folder::new();
    for (number, (args, reason)) in
        [("--shard 1/2", "shard"), ("--bound 12", "bound")].into_iter().enumerate()
    {
        folder.jottle(&format!("solve {BIGHT} {args} --journal {number}.jsonl")).ok();
        let merged = folder.jottle(&format!("merge {number}.jsonl --format json"));
        assert_eq!(claim(&merged.json()), json!([false, reason, null]));
    }
}

#[test]
fn a_sweep_says_what_was_proven_in_every_form() {
    let folder = Folder::new();
    for (args, condition, phrase) in [
        ("--opening blimp", "after-opening", "proven best only after the given opening"),
        ("--secrets random:2", "all-answers", "proven best only over all the answers"),
        ("--max-guesses 2", "cap-lifted", "proven best only with the cap lifted"),
    ] {
        let sweep = format!("sweep {BIGHT} --strategy optimal {args}");
        let run = folder.jottle(&format!("{sweep} --format json --report page.html"));
        run.fails(0, &[phrase]);
        assert_eq!(claim(&run.json()["results"][0]), json!([true, null, [condition]]));
        assert!(folder.read("page.html").contains(phrase));
        let csv = folder.jottle(&format!("{sweep} --format csv"));
        assert!(csv.ok().ends_with(&format!(",,{condition}\n")), "{csv:?}");
    }
    let whole = folder.jottle(&format!("sweep {BIGHT} --strategy optimal --format json"));
    assert_eq!(claim(&whole.json()["results"][0]), json!([true, null, null]));
    assert!(!whole.stderr.contains("proven"), "{whole:?}");
}

#[test]
fn optimal_gives_its_reason_in_a_ranking_and_a_sweep() {
    for (effort, reason) in [("--beam 1", "beam"), ("--time-limit 0s", "time-limit")] {
        let args = format!("optimal --lists isograms --game jotto {effort} --format json");
        let ranked = jottle(&format!("rank --top 1 --by {args}"));
        ranked.fails(0, &[&format!("not proven best: --{reason}")]);
        assert_eq!(claim(&ranked.json()), json!([false, reason, null]));
        let swept = jottle(&format!("sweep --strategy {args}")).json();
        assert_eq!(claim(&swept["results"][0]), json!([false, reason, null]));
    }
}

#[test]
fn a_ranking_says_when_it_lifts_the_cap() {
    let run =
        Folder::new().jottle(&format!("rank {BIGHT} --by optimal --max-guesses 2 --format json"));
    run.fails(0, &["with the cap lifted"]);
    assert_eq!(claim(&run.json()), json!([true, null, ["cap-lifted"]]));
}
