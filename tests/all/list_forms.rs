//! Lists kept as source code, several in a file, as dictionaries, and as jottle writes them.

use jottle::commands::{Json, Report, Setup, words};
use jottle::{Reader, WordList};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::common::{Folder, gives, jottle, piped, sample};

const SIX: &str = "brick cloud maple plant ridge stone";
const THREE: &str = "cloud maple ridge";

#[test]
fn the_words_of_a_program_are_in_its_literals() {
    gives(&sample("py-docstring.py"), SIX, &[]);
    gives(&sample("js-template.ts"), SIX, &[]);
    gives(&sample("js-export-default.js"), THREE, &[]);
    gives(&sample("ts-import-and-code.ts"), "cloud maple ridge stone", &[]);
    for program in [
        "module.exports = ['maple', 'ridge', /* 'stone', */ 'cloud'];",
        "/*\n * Don't edit: [plant]\n */\n'use strict';\nconst W: readonly string[] = [\n'maple', // 'brick'\n`ridge`,\"cloud\",] as const",
        "export const isWord = (w) => /^[a-z'\"\\]]+$/.test(w) && w !== 'xxxxx';\nexport const W = new Set(['maple','ridge','cloud'])",
        "var a=1,W=\"maple.ridge.cloud\".split(\".\"),n=W[\"index\"]/2;console.log(\"hello\",\"world\")",
        "const W =\n  Object.freeze(['m\\u0061ple', 'ri\\x64ge', 'clou\\u{64}'])\nif (x) { alert('wrong'); return 'error' }",
        "function words() {\n  return ['maple', 'ridge', 'cloud']\n}",
        "from os import path\nTITLE = 'Great words'\nW: list[str] = (u'maple', u'ridge',\n 'cloud')  # 'plant'\nprint(len(W) // 2)\n",
        "W = '''\nmaple ridge\ncloud\n'''.strip().split()\ndef pick():\n    \"\"\"Picks every third entry\"\"\"\n    return [w for w in W if w != 'xxxxx']\n",
        "W = (\"maple ridge \"\n  \"cloud\").split()",
        "W = {'maple', 'ridge'} | {'cloud'}",
        "W = \"maple, ridge, cloud\"",
        "COUNTS = {'maple': 1_000, 'ridge': 2, 'cloud': 0.5}",
        "export const W = [{ word: 'maple', day: 1 }, { word: 'ridge', day: 2 }, { word: 'cloud', day: 3 }]",
        "words = [maple, ridge, cloud]",
        "[“maple”, “ridge”, “cloud”]",
        "{\"title\": \"Great words\", \"meta\": {\"count\": 3}, \"data\": [\"maple\", \"ridge\", \"cloud\"]}",
    ] {
        gives(&piped("", program), THREE, &[]);
    }
}

#[test]
fn a_list_that_is_built_from_pieces_is_read_whole() {
    for source in [
        "const WORDS = \"brick cloud \" +\n  \"maple ridge\";",
        "const WORDS = (\n  \"brick \"\n  + \"cloud maple \"+\"ridge\"\n);",
        "const WORDS = ['brick', 'cloud'];\nlet tries = 6;\nWORDS.push('maple', 'ridge');",
        "const WORDS = ['brick', 'cloud'].concat(['maple'], ['ridge']);",
        "const W = JSON.parse('[\"brick\", \"cloud\", \"maple\", \"ridge\"]');",
        "WORDS = ['brick']\nWORDS.append('cloud')\nWORDS.extend(['maple'])\nWORDS += ['ridge']",
        "WORDS=['brick','cloud']\nWORDS+=['maple']+['ridge']\nWORDS.append(typed)",
    ] {
        gives(&piped("", source), "brick cloud maple ridge", &[]);
    }
    for sum in
        ["SOME + ['maple', 'ridge']", "['maple', 'ridge'] + SOME", "SOME.concat('maple', 'ridge')"]
    {
        let source = format!("SOME = ['brick', 'cloud']\nALL = {sum}\n");
        gives(&piped("--column ALL", source), "maple ridge", &["warning", "SOME"]);
    }
}

#[test]
fn what_a_program_leaves_in_doubt_is_said() {
    gives(&piped("", "W = ['maple', ...MORE, 'ridge', 'cloud']"), THREE, &["item 2", "MORE"]);
    let keys = "KEYS = ['up', 'down']\nW = ['maple', 'ridge', 'cloud']";
    gives(&piped("", keys), THREE, &["took the list \"W\", and not \"KEYS\"", "--column"]);
    piped("", "x = 1\nW = ['maple',\n'ridge'").fails(2, &["line 2", "cut short"]);
    piped("", "W = `maple\nridge").fails(2, &["line 1", "cut short"]);
    let joined = format!("W = '{}'\nDATE = {{month: 1}}", "mapleridgecloud".repeat(9));
    gives(&piped("", joined), THREE, &["cut", "5 letters"]);
    gives(&piped("", "DATE = {month: 1}"), "month", &["took the list \"DATE\""]);
    piped("", "W = ['m a p le']").fails(2, &["\"m a p le\" is not one word"]);
    piped("", "W5 = ['maple']\nW6 = ['maples']").fails(2, &["\"W5\" and \"W6\""]);
    piped("", "W = ['maple']\nW = ['ridge']").fails(2, &["number 1 and number 2"]);
    piped("", "[".repeat(100_000)).fails(2, &["too deep"]);
    gives(
        &piped("", "maple = \"a tree\"\nridge = \"a crest\"\ncloud = \"in the sky\"\n"),
        THREE,
        &[""],
    );
}

#[test]
fn one_of_several_lists_is_chosen_by_name_or_number() {
    for (file, secrets) in [
        ("py-two-lists-import.py", "brick frost grape maple plant ridge"),
        ("ts-object.ts", "maple ridge"),
    ] {
        sample(file).fails(2, &["\"secrets\" and \"extras\"", "--column"]);
        sample(&format!("{file} --column secret")).fails(2, &["\"secrets\" and \"extras\""]);
        gives(&sample(&format!("{file} --column SECRETS")), secrets, &[]);
        gives(&sample(&format!("{file} --column 1")), secrets, &[]);
    }
    let both = "ts-object.ts --guesses tests/inputs/ts-object.ts --column secrets,extras";
    let puzzle = &sample(&format!("{both} --format json")).json()["puzzle"];
    assert_eq!([&puzzle["answers"], &puzzle["guesses"]], [2, 4]);

    let languages = r#"{"en": {"words": ["maple"]}, "fr": {"words": ["nuage"]}}"#;
    piped("", languages).fails(2, &["\"en.words\" and \"fr.words\""]);
    gives(&piped("--column fr.words", languages), "nuage", &[]);
    gives(&piped("--column fr", languages), "nuage", &[]);
    gives(&piped("--length 4", r#"{"4": ["able"], "5": ["maple"]}"#), "able", &[]);
    gives(&piped("--column secrets", "maple\nridge\n"), "maple ridge", &["no list or column"]);
}

#[test]
fn one_of_several_columns_is_chosen_by_name_or_number() {
    let table = "easy,hard\nmaple,aahed\nridge,zymic\n,qajaq\n,xylyl\n,crwth\n";
    gives(&piped("--column easy", table), "maple ridge", &[]);
    gives(&piped("--column Hard", table), "aahed crwth qajaq xylyl zymic", &[]);
    gives(&piped("--column 2", table), "aahed crwth qajaq xylyl zymic", &["line 1"]);
    gives(&piped("--column 3", "crane,1,birds\nslate,2,rocks\n"), "birds rocks", &[]);
    let records = r#"[{"en": "maple", "fr": "nuage"}, {"en": "ridge", "fr": "crête"}]"#;
    gives(&piped("--column fr", records), "crête nuage", &[]);

    let counts = b"word,books,films\ncrane,5,70\nslate,9,20\n";
    let read = Reader::new().column("films").parse_frequencies("counts", counts).unwrap();
    assert_eq!((read.value.count("crane"), read.remarks.len()), (70.0, 0));
}

#[test]
fn a_hunspell_dictionary_gives_its_stems() {
    gives(&sample("hunspell.dic"), "brick cloud maple ridge", &["stems", "Paris"]);
    let fields = "4 # about\n\tA licence / notice\nmaple po:noun\nridge/12,7\tst:ridge\ncloud/A.() is:x\nNew York/M\n";
    gives(&piped("", fields), THREE, &[]);
    gives(&piped("", "123456\n36/6=6\n"), "123456 36/6=6", &[]);
}

#[test]
fn a_stray_quotation_mark_swallows_no_rows() {
    let four = "crane foist moist slate";
    gives(&sample("stray-quote.tsv"), four, &["line 2", "quotation mark"]);
    for separator in ["\t", ";", ","] {
        for end in ["5\" wet", "5\""] {
            let file = format!("word|gloss\ncrane|\"big bird\nslate|rock\nmoist|{end}\nfoist|x\n");
            gives(&piped("", file.replace('|', separator)), four, &["line 2"]);
        }
        let proper = "word|gloss\ncrane|\"a bird,\nlong, and \"\"tall\"\"\"\nslate|rock\n";
        gives(&piped("", proper.replace('|', separator)), "crane slate", &[]);
    }
    gives(&piped("", "word\tgloss\ncrane\t\"bird\nslate\trock\n"), "crane slate", &["line 2"]);
}

#[test]
fn a_list_in_order_of_frequency_gives_ranks() {
    let lists = "--answers tests/inputs/by-rank.txt --frequencies tests/inputs/by-rank.txt";
    let ranked = jottle(&format!("words --ranks --format csv {lists}"));
    let ranks = "word,rank,percentile\ncrane,1,33.33\nmoist,3,100.00\nslate,2,66.67\n";
    assert_eq!(ranked.ok(), ranks);
    assert!(ranked.stderr.contains("the order of the lines is the rank"), "{ranked:?}");

    for file in [
        "the\nCrane\nslate\nmoist\ncrane\n",
        "1. crane\n2. slate\n3. moist\n",
        "['crane','slate','moist']",
        ranks,
    ] {
        let counts = Reader::new().length(5).parse_frequencies("file", file.as_bytes()).unwrap();
        let counts = ["crane", "slate", "moist", "foist"].map(|word| counts.value.count(word));
        assert!(counts.is_sorted_by(|a, b| a > b), "{file}: {counts:?}");
    }
    jottle("words --ranks --frequencies data/nyt-answers.txt").fails(2, &["alphabetical order"]);
    jottle("solve --weights tests/inputs/by-rank.txt").fails(2, &["no column of weights"]);
}

#[test]
fn the_heading_of_a_list_of_four_letters_is_not_a_word() {
    let folder = Folder::new();
    for words in ["able bake", "able word zoom", "word work", "yarn zoom", "кіно мова"] {
        folder.write("in.txt", &words.replace(' ', "\n"));
        for (format, name) in [("csv", "out.csv"), ("json", "out"), ("table", "out")] {
            folder.write(
                name,
                folder.jottle(&format!("words --answers in.txt --format {format}")).ok(),
            );
            gives(&folder.jottle(&format!("words --answers {name}")), words, &[]);
        }
    }
    gives(&piped("", "word\nable\nbake\n"), "able bake", &["heading"]);
    gives(&piped("", "word\nкіно\nмова\n"), "кіно мова", &["heading"]);
    gives(&piped("", "word\nplay\ngame\n"), "game play word", &[]);
}

#[test]
fn whatever_words_writes_reads_back_the_same() {
    let pool: Vec<_> = "abdorwñ01\"',;:#=+-@/\\[{<|“”".chars().collect();
    for seed in 0..3000 {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let (count, length) = (rng.random_range(2..12), rng.random_range(2..12));
        let symbols: Vec<_> = pool.sample(rng, count).copied().collect();
        let size = rng.random_range(1..40);
        let mut word = || (0..length).map(|_| symbols.choose(rng).unwrap()).collect::<String>();
        let list = WordList::new((0..size).map(|_| word())).unwrap();
        let words: Vec<_> = list.iter().collect();
        // Without counts of their own, the words would be looked up in every built-in list.
        let options = serde_json::json!({
            "answers": { "items": words },
            "frequencies": { "items": [[words[0], 1.0]] },
        });
        let setup = Setup::new(serde_json::from_value(options).unwrap(), std::sync::Arc::new(()));
        let request = words::WordsRequest { ranks: seed % 2 == 0, ..Default::default() };
        let report = words::run(&setup.unwrap(), &request, &()).unwrap();
        for (name, text) in [("words.csv", report.csv()), ("words", report.json())] {
            let read = Reader::new().parse_words(name, text.as_bytes());
            let read = read.unwrap_or_else(|error| panic!("seed {seed}: {error}\n{text}"));
            assert_eq!(read.value, list, "seed {seed}\n{text}");
        }
    }
}

#[test]
fn plain_lines_of_signs_read_back_too() {
    let words = "\"ab\" #abc -abc //ab a,bc a;b| abcd";
    gives(&piped("", words.replace(' ', "\n")), words, &[]);
    gives(&piped("", "#todo\ncrane\nslate\n"), "crane slate", &[]);
    gives(&piped("", "'crane'\n'slate'\n"), "crane slate", &[]);
}
