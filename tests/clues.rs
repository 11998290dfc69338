//! Clues as people write them, and what is said when nothing fits.

#![cfg(feature = "cli")]

mod common;

use common::{command, jottle, run};

const GRID: &str = "Wordle 1,000 3/6*\n\n⬜⬜⬜⬜⬜\n⬜🟧🟧🟧🟧\n🟧🟧🟧🟧🟧\n";

#[test]
fn every_spelling_is_the_same_clue() {
    let plain = jottle("words salet=BBYBG");
    assert!(plain.ok().contains("flint"));
    for clue in [
        "SALET=bbybg",
        "salet:00102",
        "salet=..Y.G",
        "salet=--y-g",
        "salet=⬛⬛🟨⬛🟩",
        "salet=⬜⬜🟦⬜🟧",
        "salet=⬛\u{fe0f}⬛\u{fe0f}🟨⬛\u{fe0f}🟩",
        "salet.BBYBG",
    ] {
        assert_eq!(jottle(&format!("words {clue}")).ok(), plain.ok(), "{clue}");
    }
    let chain = jottle("words salet.BBYBG.drone.BBBBB");
    assert_eq!(chain.ok(), jottle("words salet=BBYBG drone=BBBBB").ok());
}

#[test]
fn a_sum_splits_at_its_last_equals_sign() {
    let sums = jottle::WordList::new(["4*7=28", "4*6=24"]).unwrap();
    let puzzle = jottle::Puzzle::builder(sums).build().unwrap();
    let position = puzzle.position(&puzzle.parse_clues("4*7=28=GGBGGB").unwrap()).unwrap();
    assert_eq!(
        position.candidates().map(|word| puzzle.spell(word)).collect::<Vec<_>>(),
        ["4*6=24"]
    );
}

#[test]
fn a_wrong_tile_or_jot_is_pointed_out() {
    jottle("words crane=BBBYB moist=BGGBG")
        .fails(1, &["no answer fits", "one tile", "crane=BBBGB, not BBBYB, leaves joint, point"]);
    jottle("words least=5 stale=4 --game jotto").fails(1, &["one jot", "least=4", "stale=5"]);
    jottle("words crane=GGGGB moist=GGGGB").fails(1, &["No change of one tile"]);
}

#[test]
fn a_word_outside_the_answers_names_the_option() {
    jottle("words salet=GGGGG").fails(1, &["--answers all lets in salet"]);
    assert!(!jottle("words crane=GGGGB moist=GGGGB").stderr.contains("--answers"));
}

#[test]
fn bad_clues_are_bad_input() {
    jottle("words crane=GGGGY").fails(2, &["no word could ever give"]);
    jottle("words crane").fails(2, &["crane", "salet=BBYBG"]);
    jottle("words crane -").fails(2, &["no share grid on stdin"]);
}

#[test]
fn a_share_grid_supplies_the_replies() {
    let quoted = run(command("words crane moist").arg(GRID), "");
    assert_eq!(quoted.ok(), "foist\nhoist\njoist\n");
    assert!(quoted.stderr.contains("--mode hard"));
    assert_eq!(jottle(&format!("words crane moist {GRID}")).ok(), quoted.ok());
    assert_eq!(run(&mut command("words crane moist"), GRID).ok(), quoted.ok());
    assert_eq!(run(&mut command("words crane moist foist -"), GRID).ok(), "foist\n");
}

#[test]
fn a_share_grid_must_match_the_guesses() {
    run(&mut command("words crane"), GRID).fails(2, &["a guess for each row: 3, not 1"]);
    run(command("words crane=BBBBB moist").arg(GRID), "").fails(2, &["give bare guesses"]);
    run(command("words crane moist --game jotto").arg(GRID), "").fails(2, &["no share grid"]);
}
