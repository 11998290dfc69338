//! Clues as people write them, and what is said when nothing fits.

use crate::common::{Run, command, jottle, run};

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
    jottle("words salet=GGGGG").fails(1, &["leave salet; --answers all"]);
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

fn pasted(name: &str) -> String {
    std::fs::read_to_string(format!("tests/inputs/share-{name}.txt")).unwrap()
}

/// Runs with `text` pasted in each way: in quotes, on stdin and without quotes.
fn each_way(args: &str, text: &str) -> [Run; 3] {
    [
        run(command(args).arg(text), ""),
        run(command(args).arg("-"), text),
        run(command(args).args(text.split_whitespace()), ""),
    ]
}

#[test]
fn purple_is_yellow_and_no_row_is_dropped() {
    let sums = "words --answers tests/inputs/sums.txt 4*7=28";
    for run in each_way(sums, &pasted("purple")) {
        assert_eq!(run.ok(), "2*7=14\n6*7=42\n");
    }
    for row in
        ["🟥🟩🟩🟩🟥⬛", "🟥🟥🟥🟥🟥🟥", "💜🟩🟩🟩💜⬛", ":red_square:🟩🟩🟩🟪⬛", "🟩🟩🟩🟪⬛"]
    {
        for run in each_way(sums, &format!("sums 2/6\n{row}\n🟩🟩🟩🟩🟩🟩")) {
            run.fails(2, &["row 1 of the share grid"]);
        }
    }
    let hearts = run(command(sums).arg("💜💚💚💚💜🖤\n🟩🟩🟩🟩🟩🟩"), "");
    hearts.fails(2, &["row 1", "not a tile"]);
}

#[test]
fn chatter_around_a_grid_is_passed_over() {
    let rows = "⬛⬛⬛⬛⬛\n⬛🟩🟩🟩🟩\n🟩🟩🟩🟩🟩";
    for (text, is_hard) in [
        (pasted("slack"), false),
        (pasted("slack").replace("large_green", "green").replace('_', "\\_"), false),
        (pasted("chat-square"), false),
        (pasted("bold"), false),
        (pasted("escaped-star"), true),
        (format!("**Wordle 900 3/6***\n{rows}"), true),
        (format!("*Wordle 900 3/6*\n{rows}"), false),
        (format!("* Wordle 900 3/6*\n{rows}🎉 🟩 yes"), true),
        (format!("12/26 Wordle 1,000 3/6*\n{rows}\n\nWordleBot\nSkill 85/99\nLuck 50/99"), true),
        (
            format!("[26.12.2026 09:14] Kim: Wordle 900 3/6*\n{rows}\nhttps://example.com/a?b=c"),
            true,
        ),
        (rows.replace('⬛', "⬛ ").replace('🟩', "🟩 "), false),
        (rows.replace('\n', ""), false),
    ] {
        // The first two rows of the bold one are of another game.
        let text = text.replace("⬛⬛⬛⬛🟩\n⬛🟨⬛🟨⬛", "⬛⬛⬛⬛⬛\n⬛🟩🟩🟩🟩");
        for run in each_way("words crane moist", &text) {
            assert_eq!(run.ok(), "foist\nhoist\njoist\n", "{text}");
            assert_eq!(run.stderr.contains("--mode hard"), is_hard, "{text}");
        }
    }
    each_way("words crane moisy", GRID)
        .iter()
        .for_each(|run| run.fails(2, &["\"moisy\" is not in"]));
    each_way("words crane moist joint", GRID)
        .iter()
        .for_each(|run| run.fails(1, &["no answer fits"]));
}

#[test]
fn the_guesses_may_be_pasted_with_the_grid() {
    let review = "review --answers tests/data/few-answers.txt --lists nyt --format csv";
    let typed = jottle(&format!("{review} crane moist foist"));
    for text in [
        &pasted("with-words"),
        "Wordle 900 3/6\n⬛⬛⬛⬛⬛ ||crane||\n⬛🟩🟩🟩🟩 ||moist||\n🟩🟩🟩🟩🟩 ||foist||\nSkill 85/99",
        "quite lucky\nCRANE ⬛⬛⬛⬛⬛\nMOIST ⬛🟩🟩🟩🟩\nFOIST 🟩🟩🟩🟩🟩\ngreat",
        "⬛⬛⬛⬛⬛>!`CRANE`!<\n⬛🟩🟩🟩🟩>!`MOIST`!<\n🟩🟩🟩🟩🟩>!`FOIST`!<",
        "Wordle 900 3/6\n⬛⬛⬛⬛⬛\n⬛🟩🟩🟩🟩\n🟩🟩🟩🟩🟩\nMine were: crane, moist, foist",
    ] {
        for run in each_way(review, text) {
            assert_eq!(run.ok(), typed.ok(), "{text}");
        }
    }
    for run in each_way("words", "⬛⬛⬛⬛⬛ CRANE\n⬛🟩🟩🟩🟩 MOIST\n🟩🟩🟩🟩🟩\nSkill 85/99")
    {
        assert_eq!(run.ok(), "foist\nhoist\njoist\n");
    }
}

#[test]
fn a_remark_beside_a_row_is_not_its_guess() {
    let words = |text: &str| run(command("words").arg(text), "");
    for text in [
        "⬛⬛⬛⬛⬛ yikes >!crane!<\n⬛🟩🟩🟩🟩 close ||moist||",
        "⬛⬛⬛⬛⬛ great start CRANE\n⬛🟩🟩🟩🟩 3 words left moist",
    ] {
        assert_eq!(words(text).ok(), "foist\nhoist\njoist\n", "{text}");
    }
    words("⬛⬛⬛⬛⬛ 263 words left").fails(2, &["guess"]);
}

#[test]
fn a_reply_that_cannot_be_is_explained() {
    let tile = "tile 1, \"r\", is yellow";
    jottle("words rigor=YGGGG").fails(2, &[tile, "rigor=BGGGG, not YGGGG, leaves vigor"]);
    jottle("words crane=2").fails(2, &["--game jotto"]);
    jottle("words crane=BBYBG --game jotto").fails(2, &["--game wordle"]);
}
