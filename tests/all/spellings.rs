//! Every language's words: what is one letter, what takes one tile, and how words are shown.

use std::process::Command;

use jottle::{Frequencies, Game, Puzzle, Tiling, WordList};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::{Value, json};

use crate::common::{self, Folder, command, gives, jottle, piped, run, sample};

const WELSH: &str = "afal chwil llawn llwyd llygad rhŵyf bach llong cacen chwant";

#[test]
fn turkish_has_two_letters_i() {
    gives(&sample("turkish-upper.txt SINIF=GBBBB"), "silgi", &["Turkish"]);
    gives(&sample("turkish-upper.txt"), "balık deniz kitap silgi sınıf yılan", &[]);
    gives(&piped("SINIF=GBBBB", "sınıf\nsilgi\n"), "silgi", &[]);
    gives(&piped("", "SI\u{307}LGI\u{307}\nSINIF\nki\u{307}tap\n"), "kitap silgi sınıf", &[]);
    gives(&sample("turkish-upper.txt --fold ı=i sinif=GGBYB"), "silgi", &[]);
    assert_eq!(jottle("score SINIF SİLGİ").ok(), "GBBBB\n");

    let english = format!("{}İZMIR\n", common::anagrams("IDEAS", 120));
    assert!(piped("", english).ok().contains("aside\n"));
}

#[test]
fn the_other_files_of_a_turkish_list_are_turkish() {
    let folder = Folder::new();
    folder.write("answers.txt", "sınıf\nsilgi\n");
    folder.write("guesses.txt", "BALIK\nYILAN\n");
    folder.write("weights.txt", "SINIF 7\nsilgi 2\n");
    let lists = "--answers answers.txt --guesses guesses.txt --weights weights.txt";
    let json = folder.jottle(&format!("solve --guess balık --format json {lists}")).json();
    assert_eq!([&json["weight"], &json["guesses"][0]["total"]], [9, 18]);
}

#[test]
fn sigma_is_one_letter_with_two_spellings() {
    gives(&sample("greek.txt"), "ήλιος κήπος λόγος σοφία", &[]);
    gives(&sample("greek.txt ΣΟΦΊΑ=YYBBB"), "ήλιος κήπος λόγος", &[]);
    gives(&piped("", "ΛΟΓΟΣ\nΣΟΦΙΑ\n"), "λογος σοφια", &[]);
    gives(&sample("greek.txt --fold accents ΛΟΓΟΣ=GGGGG"), "λόγος", &[]);
}

#[test]
fn hebrew_finals_fold_on_request() {
    sample("hebrew.txt ילדים=BBBBY").fails(1, &["final letters", "--fold finals"]);
    for fold in ["finals", "ם=מ", "ך=כ,ם=מ,ן=נ,ף=פ,ץ=צ"] {
        let run = sample(&format!("hebrew.txt ילדים=BBBBY --fold {fold}"));
        gives(&run, "מחברת", &[]);
        assert!(!run.stderr.contains("final"), "{run:?}");
    }
}

#[test]
fn accents_fold_and_words_keep_them() {
    for clue in ["limão=YBBGB", "limao=YBBGB", "LIMA\u{303}O=YBBGB"] {
        gives(&sample(&format!("portuguese.txt --fold accents {clue}")), "balas", &[]);
    }
    gives(&sample("portuguese.txt --fold accents"), "balas barão limão mamão termo", &[]);
    gives(&piped("--fold accents coeur=GGGGG", "cœur\nélève\nfaçon\n"), "cœur", &[]);
    gives(&piped("--fold ß=ss,ё=е", "groß\nstadt\nактёр\n"), "groß stadt актёр", &[]);
    assert_eq!(jottle("score senor señor --fold accents").ok(), "GGGGG\n");
    assert_eq!(jottle("score senor señór --fold accents,ñ=ñ").ok(), "GGBGG\n");
    assert_eq!(jottle("words crâne=GGGGG --fold accents").ok(), "crane\n");
}

#[test]
fn marks_that_make_a_letter_are_not_accents() {
    for (words, reply) in [
        ("мой мои", "GGB"),
        ("їж іж", "BG"),
        ("かぎ かき", "GB"),
        ("パン ハン", "BG"),
        ("ปูน ปน", "BG"),
        ("ёж еж", "GG"),
        ("мои\u{301} мои", "GGG"),
    ] {
        assert_eq!(jottle(&format!("score --fold accents {words}")).ok().trim(), reply, "{words}");
    }
    assert_eq!(jottle("score --fold accents,й=и мой мои").ok(), "GGG\n");
    assert_eq!(jottle("score --fold accents,code-points かぎ かき").ok(), "GG\n");
}

#[test]
fn a_letter_is_a_character_with_its_marks() {
    assert_eq!(sample("tamil.txt --length 4").ok().lines().count(), 6);
    gives(&sample("tamil.txt பட்டம்=BGGG"), "சட்டம்", &[]);
    assert_eq!(jottle("score किताब कताब").ok(), "BGG\n");
    assert_eq!(jottle("score ẹ\u{300}kọ ẹkọ").ok(), "BGG\n");
    assert_eq!(sample("tamil.txt --fold code-points --length 6").ok().lines().count(), 5);
    piped("", format!("a{}b", "\u{316}".repeat(8))).fails(2, &["8 characters"]);

    let counts = Frequencies::new([("பட்டம்", 7.0)]).unwrap();
    for fold in ["accents", "code-points"] {
        let words = WordList::tiled(["பட்டம்"], &Tiling::new([fold], [""; 0]).unwrap()).unwrap();
        let puzzle = Puzzle::builder(words).frequencies(counts.clone()).build().unwrap();
        assert_eq!(puzzle.count(puzzle.word("பட்டம்").unwrap()), 7.0);
    }
}

#[test]
fn files_whose_letters_have_marks_open() {
    let folder = Folder::new();
    // The last list has a word of five letters only by code points, which its tree lacks.
    for list in [include_str!("../inputs/tamil.txt"), "a\nan\ncrane\nslate\nẹ\u{300}kọn\n"] {
        folder.write("list.txt", list);
        folder.write("j.jsonl", "");
        let solve = "solve --answers list.txt --all --format json --journal j.jsonl";
        let solved = folder.jottle(&format!("{solve} --tree t.json --certificate c.cert")).json();
        let total = &solved["guesses"][0]["total"];
        for command in [solve, "merge j.jsonl --format json"] {
            assert_eq!(&folder.jottle(command).json()["guesses"][0]["total"], total);
        }
        let verified = folder.jottle("verify t.json --answers list.txt --format json").json();
        assert_eq!(&verified["total"], total);
        let mut check = Command::new(env!("CARGO_BIN_EXE_jottle-check"));
        run(check.arg("c.cert").current_dir(&folder.0), "").ok();
    }
}

#[test]
fn spellings_that_become_one_word_are_named_and_their_counts_add_up() {
    for file in ["sábia\nsabiá\ntermo\n", "termo\nsabiá\nsábia\n"] {
        gives(&piped("--fold accents", file), "sabiá termo", &["is one word with", "sábia"]);
    }
    let accents = Tiling::new(["accents"], [""; 0]).unwrap();
    let puzzle = Puzzle::builder(WordList::tiled(["sábia"], &accents).unwrap())
        .guesses(WordList::new(["sabia", "termo"]).unwrap())
        .frequencies(Frequencies::new([("sabia", 1.0), ("SABIÁ", 2.0)]).unwrap())
        .build()
        .unwrap();
    let word = puzzle.word("sabiá").unwrap();
    assert_eq!((puzzle.spell(word), puzzle.count(word), puzzle.guesses().len()), ("sábia", 3.0, 2));
}

#[test]
fn a_tile_may_have_two_characters() {
    gives(&sample("welsh.txt --tiles ll,ng,ch --length 4"), "afal chwil llawn", &[]);
    gives(&sample("welsh.txt --tiles ll,ng,ch --length 4 afal=BBBG"), "chwil", &[]);
    gives(&piped("--tiles IJ --fold ĳ=ij", "blijft\nkrĳgt\nIJsjes\n"), "blijft ijsjes krĳgt", &[]);
    assert_eq!(jottle("score llawn chwil --tiles ll,ch").ok(), "BBYB\n");
    assert_eq!(jottle("score llawn afal --tiles ll --game jotto").ok(), "1\n");
    jottle("words --tiles ll").fails(2, &["built-in", "--answers of your own"]);
    piped("--tiles ll --mode hard llawn=GBBB afal=BBBB", "llawn\nafal\nlloer\n")
        .fails(2, &["must be \"ll\""]);
}

#[test]
fn a_sign_may_be_a_letter() {
    let nine = "brick cloud frost ghoti maple plant qapla ridge stone";
    sample("apostrophe.txt").fails(2, &["line 10: \"la'ma\"", "--tiles \"'\"", "--length"]);
    gives(&sample("apostrophe.txt --length 5"), nine, &["warning", "la'ma"]);
    let all = "al·là brick cloud frost ghoti la'ma maple plant qapla ridge stone";
    gives(&sample("apostrophe.txt --tiles ',·"), all, &[]);
    gives(&piped("--tiles ',#", "maple\n'tis'\n#ahit\n"), "#ahit 'tis' maple", &[]);
}

#[test]
fn bad_folds_and_tiles_are_refused() {
    for (options, cause) in [
        ("--fold accent", "not a fold"),
        ("--fold ue=ü", "not a fold"),
        ("--fold a=", "not a fold"),
        ("--fold a=b,a=c", "disagree"),
        ("--fold a=b,b=c", "write a=c"),
        ("--fold accents,ø=ö", "write ø=o"),
        ("--tiles ll,,ch", "not a tile"),
        ("--tiles abcdefghi", "1 to 8"),
        ("--fold x=ks", "built-in"),
    ] {
        jottle(&format!("words {options}")).fails(2, &[cause]);
    }
}

#[test]
fn a_game_shows_each_tile_in_its_own_spelling() {
    let folder = Folder::new();
    folder.write("cy.txt", "llŵyd\nchwil\nllawn\n");
    let play = "play --answers cy.txt --tiles ll,ch --fold accents --secret llawn --no-review";
    let said = run(&mut folder.command(play), "llwyd\nout ch l\nllawn\n");
    assert!(
        said.ok().contains(" LL  Ŵ  Y  D   GYBB\nin: LL W   out: D Y   open: A CH I L N\n"),
        "{said:?}"
    );
    assert!(said.ok().contains("out: CH D L Y") && said.ok().contains("You win in 2"), "{said:?}");

    let turkish = "play --answers tests/inputs/turkish-upper.txt --secret kitap --no-review";
    let said = run(&mut command(turkish), "SINIF\nsilgi\n");
    assert!(
        said.ok().contains(" S  I  N  I  F ") && said.ok().contains(" S  İ  L  G  İ "),
        "{said:?}"
    );
}

#[test]
fn trees_journals_and_certificates_record_the_letters() {
    let folder = Folder::new();
    folder.write("cy.txt", &WELSH.replace(' ', "\n"));
    let (list, letters) = ("--answers cy.txt --length 4", "--tiles ll,ch,rh,ng --fold accents");
    let solve = format!("solve {list} --all --journal j.jsonl --format json");
    let solved = folder.jottle(&format!("{solve} {letters} --tree t.json --certificate c.cert"));
    let total = solved.json()["guesses"][0]["total"].clone();
    assert!(solved.ok().contains("rhŵyf") && folder.read("j.jsonl").contains("rhŵyf"));

    let tree: Value = serde_json::from_str(&folder.read("t.json")).unwrap();
    assert_eq!([&tree["version"], &tree["puzzle"]["fold"]], [&json!(2), &json!(["accents"])]);
    assert_eq!(tree["puzzle"]["tiles"], json!(["ch", "ll", "ng", "rh"]));
    assert_eq!(
        folder.jottle(&format!("verify t.json {list} --format json")).json()["total"],
        total
    );
    folder.jottle(&format!("verify t.json {list} --tiles ll")).fails(2, &["folding is accents"]);

    folder.jottle(&format!("{solve} --fold accents")).fails(2, &["set of tiles is ch,ll,ng,rh"]);
    assert_eq!(folder.jottle("merge j.jsonl --format json").json()["guesses"][0]["total"], total);

    let check = |args: &[&str]| {
        run(Command::new(env!("CARGO_BIN_EXE_jottle-check")).args(args).current_dir(&folder.0), "")
    };
    assert!(check(&["c.cert"]).ok().contains(&format!("in {total} guesses")));
    assert_eq!(check(&["--answers", "c.cert"]).ok(), "afal\n[ch]wil\n[ll]awn\n[ll]wyd\n[rh]wyf\n");
}

#[test]
fn a_journal_resumes_however_the_same_words_are_spelt() {
    let folder = Folder::new();
    folder.write("accented.txt", "barão\nlimão\nmamão\nbalas\ntermo\n");
    folder.write("bare.txt", "barao\nlimao\nmamao\nbalas\ntermo\n");
    let solve = "solve termo=BBBYG --all --format json --journal";
    folder
        .jottle(&format!("{solve} a.jsonl --answers accented.txt --fold accents --shard 1/2"))
        .json();
    folder.jottle(&format!("{solve} b.jsonl --answers bare.txt")).ok();
    folder.jottle(&format!("{solve} a.jsonl --answers bare.txt")).ok();
    for journals in ["a.jsonl", "a.jsonl b.jsonl"] {
        assert_eq!(
            folder.jottle(&format!("merge {journals} --format json")).json()["proven"],
            true
        );
    }
}

#[test]
fn released_files_of_greek_words_open() {
    let folder = Folder::new();
    folder.write("el.txt", include_str!("../inputs/greek.txt"));
    folder.write("t.json", include_str!("../formats/tree-v1-greek.json"));
    folder.write("j.jsonl", include_str!("../formats/journal-v2-greek.jsonl"));
    assert_eq!(folder.jottle("verify t.json --answers el.txt --format json").json()["games"], 1);
    let resumed = folder.jottle("solve ήλιος=YBBGG --answers el.txt --all --journal j.jsonl");
    assert!(resumed.ok().contains("κήπος") && folder.read("j.jsonl").contains("λόγοσ"));
    folder.jottle("merge j.jsonl").ok();
}

/// A puzzle with long tiles and folds is the puzzle that has one plain letter for each tile.
#[test]
fn tiles_play_as_plain_letters_do() {
    // Each letter's spellings, in the letters' order. No two side by side make a third.
    let letters: [&[&str]; 7] =
        [&["'"], &["a", "á", "Â"], &["c"], &["dd", "DD"], &["e", "ё", "È"], &["ngh"], &["ñ", "Ñ"]];
    let tiling = Tiling::new(["accents", "ñ=ñ", "ё=e"], ["dd", "ngh", "'"]).unwrap();
    for seed in 0..200 {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let length = rng.random_range(2..=11);
        let (mut spelt, mut plain) = (Vec::<String>::new(), Vec::<String>::new());
        for _ in 0..20 {
            let word: Vec<_> = (0..length).map(|_| rng.random_range(0..letters.len())).collect();
            spelt.push(word.iter().map(|&letter| *letters[letter].choose(rng).unwrap()).collect());
            plain.push(word.iter().map(|&letter| char::from(b'a' + letter as u8)).collect());
        }
        let game = *Game::ALL.choose(rng).unwrap();
        let build = |list| Puzzle::builder(list).game(game).build().unwrap();
        let tiled = build(WordList::tiled(&spelt, &tiling).unwrap());
        let simple = build(WordList::new(&plain).unwrap());
        for (own, other) in spelt.iter().zip(&plain) {
            let word = tiled.word(own).unwrap();
            assert_eq!(word, simple.word(other).unwrap(), "seed {seed}");
            assert_eq!(tiled.word(tiled.spell(word)).unwrap(), word, "seed {seed}");
            assert!(
                tiled
                    .answers()
                    .all(|answer| tiled.reply(word, answer) == simple.reply(word, answer))
            );
        }
        let list = WordList::tiled(&spelt, &tiling).unwrap();
        spelt.shuffle(rng);
        assert_eq!(WordList::tiled(&spelt, &tiling).unwrap(), list, "seed {seed}");
    }
}

#[test]
fn a_list_of_over_64_symbols_plays() {
    let katakana = "--answers tests/inputs/katakana.txt --mode hard";
    let solved = jottle(&format!("solve {katakana} --format json")).json();
    assert!(solved["proven"] == true && solved["puzzle"]["answers"] == 14);

    // The first syllables of these words are 256 apart in their alphabet, and so share a byte.
    let syllable = |number: usize| ('가'..).nth(number).unwrap();
    let words: String =
        (0..600).map(|own| format!("{}{}\n", syllable(own), syllable(own / 20))).collect();
    let clue = format!("{}{}=BG", syllable(256), syllable(12));
    let left = piped(&clue, &words);
    assert_eq!(left.ok().lines().count(), 19);
    assert!(piped(&clue.replace("BG", "GG"), &words).ok().lines().eq([&clue[..6]]));
}
