//! Word lists and counts as people bring them.

use jottle::{ErrorKind, Reader};

use crate::common::{command, gives, jottle, piped, run, sample};

const EIGHT: &str = "bumpy crane crate jumpy least slate stale trace";
const SPANISH: &str = "dueño niños señor sueño árbol";

/// The counts that a file gives to `words`, and the remarks on it.
fn counts(file: impl AsRef<[u8]>, words: &str) -> jottle::Result<(Vec<f64>, String)> {
    let read = Reader::new().length(5).parse_frequencies("file", file.as_ref())?;
    let counts = words.split(' ').map(|word| read.value.count(word)).collect();
    Ok((counts, read.remarks.iter().map(ToString::to_string).collect()))
}

#[test]
fn every_way_of_saving_the_eight_words_gives_them() {
    let names = "clean.txt notepad.txt powershell.txt typed.txt one-line.txt array.json \
                 counts.csv counts.json ranked.tsv spreadsheet.csv";
    for name in names.split(' ') {
        gives(&sample(name), EIGHT, &[]);
        gives(&piped("", std::fs::read(format!("tests/inputs/{name}")).unwrap()), EIGHT, &[]);
    }
}

#[test]
fn a_dictionary_gives_five_letters_unless_told_otherwise() {
    gives(&sample("dictionary.txt"), EIGHT, &["words of 5 letters", "--length", "ant's"]);
    gives(&sample("dictionary.txt --length 6"), "craned cranes slated", &[]);
    sample("dictionary.txt --length 9").fails(2, &["dictionary.txt", "no word has 9 letters"]);
    piped("", "a\nan\nant\nants\n").fails(2, &["--length"]);
}

#[test]
fn a_dictionary_keeps_its_names_only_on_request() {
    let dictionary = "a\nAaron\nan\ncrane\nCrane\nslate\nzoo\n";
    gives(&piped("", dictionary), "crane slate", &["Aaron", "--keep-capitalized"]);
    gives(&piped("--keep-capitalized", dictionary), "aaron crane slate", &[]);
    gives(&piped("", dictionary.to_uppercase()), "aaron crane slate", &[]);
}

#[test]
fn a_typo_is_refused_unless_a_length_is_given() {
    sample("typo.txt").fails(2, &["typo.txt, line 4: \"cran\" has 4 letters", "--length"]);
    for (file, line) in [
        ("cran\nslate\ntrace\n", "line 1"),
        ("crane slate\ntrace\nleast\nstale\n", "line 1"),
        ("crane (a bird)\ntrace\nleast\nstale\n", "line 1"),
        ("date,word\n2021-06-19,crane\nslate\n2021-06-21,trace\n", "line 3"),
        ("crane:\nslate:\ntrace:\n", "line 1"),
        ("crane\nsl ate\ntrace\nleast\n", "line 2"),
        ("crane,5\nslate,4\ntrac3,2\nleast,1\n", "line 3"),
        ("crane\nslate\ntrace\nThe end\n", "line 4"),
        ("[\"cran\", \"slate\", \"trace\"]", "item 1"),
        ("W = [\n'crane',\n'slat',\n'trace']", "line 3"),
    ] {
        piped("", file).fails(2, &[line, "--length"]);
    }
    gives(
        &sample("typo.txt --length 5"),
        EIGHT,
        &["warning", "typo.txt, line 4: \"cran\" has 4 letters"],
    );
    let many = format!("{}{}", "crane\n".repeat(500), "cran\n".repeat(100));
    let run = piped("--length 5", many);
    gives(&run, "crane", &["line 501", "99 more"]);
    assert_eq!(run.stderr.lines().count(), 2);
}

#[test]
fn a_typo_in_any_other_list_is_refused_too() {
    for option in ["words --guesses", "words --exclude", "sweep --secrets"] {
        let args = format!("{option} tests/inputs/typo.txt --answers data/isograms.txt");
        jottle(&args).fails(2, &["typo.txt, line 4", "--length"]);
    }
    let skipping = sample("clean.txt --guesses tests/inputs/typo.txt --length 5");
    gives(&skipping, EIGHT, &["warning", "typo.txt, line 4"]);
    let weighted = "solve --answers tests/inputs/clean.txt --weights -";
    run(&mut command(weighted), "crate,3\ncran,5\nslate,4\n").fails(2, &["line 2", "--length"]);
}

#[test]
fn a_first_word_that_may_be_a_heading_is_refused() {
    let sorted = "abbey acorn bloom brick cloud crane maple plant ridge stone";
    for heading in ["Words", "guess"] {
        let file = format!("{heading} {sorted}").replace(' ', "\n");
        piped("", &file).fails(2, &["line 1", "may be a heading"]);
        gives(&piped(&format!("--column {heading}"), &file), sorted, &[]);
        assert_eq!(piped("--column 1", &file).ok().lines().count(), 11);
    }
    let table = "crane,many\nslate,4\ntrace,2\n";
    piped("", table).fails(2, &["line 1", "may be a heading", "--column crane"]);
    gives(&piped("--column crane", table), "slate trace", &[]);
}

#[test]
fn accents_are_part_of_a_letter() {
    gives(&sample("spanish-utf8.txt"), SPANISH, &[]);
    gives(&sample("spanish-mac.txt"), SPANISH, &[]);
    sample("spanish-windows.txt")
        .fails(2, &["spanish-windows.txt, line ", "not UTF-8", "--encoding"]);
    gives(&sample("spanish-windows.txt --encoding latin-1"), SPANISH, &[]);
    gives(&sample("spanish-mac.txt señor=GYYYB"), "sueño", &[]);
    assert_eq!(jottle("score senor señor").ok(), "GGBGG\n");
}

#[test]
fn other_encodings_are_read_by_name_or_by_their_marks() {
    let words = "книга\nслово\n";
    let koi8 = encoding_rs::KOI8_R.encode(words).0;
    gives(&piped("--encoding koi8-r", &koi8), "книга слово", &[]);
    gives(&piped("--encoding koi8-r", words), "книга слово", &[]);
    piped("", encoding_rs::WINDOWS_1251.encode(words).0).fails(2, &["line 1", "--encoding"]);
    let unmarked: Vec<_> = words.encode_utf16().flat_map(u16::to_le_bytes).collect();
    piped("", &unmarked).fails(2, &["line 1", "--encoding"]);
    gives(&piped("--encoding utf-16le", &unmarked), "книга слово", &[]);
    gives(&piped("--encoding utf-16le", words), "книга слово", &[]);
    gives(&piped("--encoding koi8-r", [b"\xff\xfe", &unmarked[..]].concat()), "книга слово", &[]);
    piped("--encoding klingon", words).fails(2, &["klingon", "koi8-r"]);
    piped("", [words.as_bytes(), b"se\xf1or\n"].concat())
        .fails(2, &["line 3", "UTF-8", "--encoding"]);
}

#[test]
fn a_first_word_is_not_a_header() {
    for first in ["count", "guess", "title", "words"] {
        let both = format!("about {first}");
        gives(&piped("", format!("{first}\nabout\n")), &both, &[]);
        gives(&piped("", format!("{first},7\nabout,9\n")), &both, &[]);
        gives(&piped("", format!("{first}, about")), &both, &[]);
    }
    let glossary = "about,near to\nguess,a try\nslate,a rock\n";
    gives(&piped("", glossary), "about guess slate", &[]);
    gives(&piped("", "words count\ncrane slate\n"), "count crane slate words", &[]);
}

#[test]
fn headers_titles_and_totals_are_not_words() {
    for file in [
        "word\ncrane\nslate\n",
        "words,count\ncrane,5\nslate,4\n",
        "motto;count\ncrane;5\nslate;4\n",
        "Great words\nword count\ncrane 5\nslate 4\n",
        "date,answer,class\n2021-06-19,crane,birds\n2021-06-20,slate,rocks\n",
        "word,count\ncrane,5\nword,count\nslate,4\n",
        "rank,word\n#N/A,crane\n2,slate\n",
        "word,count\n1,crane,5\n2,slate,4\n",
        "```csv\nword,count\ncrane,5\nslate,4\n```\n",
        "crane,NA\nslate,4\n",
        "1.crane\n2.slate\n",
        "WORDLE\nCRANE\nSLATE\n",
        "[{\"words\": \"crane\"}, {\"words\": \"slate\"}]",
    ] {
        gives(&piped("", file), "crane slate", &[]);
    }
    gives(&piped("", "My words\ncrane\nslate\n"), "crane slate", &["line 1"]);
    gives(&piped("", "My words\ncrane slate\nleast trace\n"), "crane least slate trace", &["word"]);
    gives(&piped("", "Words\ncrane,5\nslate,4\n"), "crane slate", &["line 1"]);
    piped("", "crane,5\nslate,4\n\nNotes\n").fails(2, &["line 4: \"Notes\" has no number"]);
    gives(&piped("", "trace\ncrane,5\nslate,4\n"), "crane slate trace", &[]);
    gives(&piped("", "Animals\n=======\ncrane\nhorse\n"), "crane horse", &["line 1"]);
    gives(&piped("", "| word | n |\n|---|---|\n| crane | 5 |\n| slate | 4 |"), "crane slate", &[]);
    for header in ["word,date,note\n", "Past games\ndate;answer\n;\n", "word\twhen\tmood\tday\n"] {
        piped("", header).fails(2, &["a header, but no words"]);
    }
    sample("header-only.csv").fails(2, &["a header, but no words"]);
    gives(&piped("", "{\"word\": \"crane\", \"count\": 5}"), "crane", &[]);
    gives(
        &piped("", "crane a tall bird\nslate a grey rock\ntrace small amount"),
        "crane slate trace",
        &["column 1"],
    );
    gives(&piped("", "{\"crane\": NaN, \"slate\": 4}"), "crane slate", &[]);
    gives(&piped("", "{\"crane\": null, \"slate\": 4}"), "crane slate", &[]);
    let rows = "crane,5\nslate,4\ntrace,2\n";
    gives(&piped("", format!("{rows}Total,11\n")), "crane slate trace", &["line 4"]);
    gives(&piped("", format!("{rows}total,12\n")), "crane slate total trace", &[]);
}

#[test]
fn primes_and_sums_are_words() {
    gives(&piped("", "10009\n10007\n10037\n"), "10007 10009 10037", &[]);
    gives(&piped("", "10009,10007\n10037,10039\n"), "10007 10009 10037 10039", &[]);
    gives(&piped("", "[10009, 10007]"), "10007 10009", &[]);
    gives(&piped("", "prime\n10009\n10007\n"), "10007 10009", &["line 1"]);
    gives(&piped("", "word,count\n10009,20000\n10007,30000\n"), "10007 10009", &[]);
    gives(&piped("", "4*7=28\n9+8=17\n36/6=6\n"), "36/6=6 4*7=28 9+8=17", &[]);
    gives(&piped("4*7=28=BBYGBY", "4*7=28\n9+8=17\n3*6=18\n"), "9+8=17", &[]);
}

#[test]
fn what_is_not_a_list_is_refused_with_its_name_and_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let refused = |name: &str, cause: &str| {
        let path = folder.path().join(name);
        let run = run(command("words --answers").arg(&path), "");
        run.fails(2, &[path.to_str().unwrap(), cause]);
    };
    let files: [(&str, &[u8], &str); _] = [
        ("empty.txt", b"", "empty; write a word"),
        ("comments.txt", b"# none yet\n\n", "empty; write a word"),
        ("program", b"\x7fELF\x02\x01\x01\0\0\0\x03", "binary"),
        ("words.xlsx", b"PK\x03\x04\x14\0\x06\0", "as CSV"),
        ("page.html", b"<!DOCTYPE html\n  PUBLIC>\ncrane\nslate\n", "a web page"),
        ("marked.html", b"\xef\xbb\xbf\r\n<html\tlang=en>\ncrane\nslate\n", "a web page"),
        ("utf-32le.txt", b"\xff\xfe\0\0a\0\0\0t\0\0\0\n\0\0\0", "in UTF-8"),
        ("utf-32be.txt", b"\0\0\xfe\xff\0\0\0a\0\0\0t\0\0\0\n", "in UTF-8"),
        ("counts.csv", b"count\n21000\n96000\n900\n", "none of words"),
        ("header.csv", b"word,count\n", "no words"),
        ("cut.json", b"[\"crane\", \"sla", "JSON"),
        ("two.json", b"{\"answers\": [\"crane\"], \"guesses\": [\"slate\"]}", "several lists"),
        ("quote.csv", b"word,note\ncrane,\"a bird\nslate,rock\n", "line 2: a quotation mark"),
        ("columns.csv", b"crane,1,birds\nslate,2,rocks\n", "which has the words is unclear"),
    ];
    for (name, bytes, cause) in files {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        refused(name, cause);
    }
    refused("", "a folder");
    refused("missing.txt", "no such file");
}

#[test]
fn json_is_read_in_the_order_of_the_file() {
    let slip = r#"{"slate": 3, "trace": 2, "cran": 1, "stale": 1, "least": 1}"#;
    gives(&piped("--length 5", slip), "least slate stale trace", &["item 3"]);
    piped("", r#"{"z": ["crane"], "a": ["slate"]}"#).fails(2, &[r#"1. "z""#, r#"2. "a""#]);

    // A program that uses the library keeps the order of its own JSON objects.
    let own: serde_json::Value = serde_json::from_str(r#"{"z":1,"a":2}"#).unwrap();
    assert_eq!(own.to_string(), r#"{"a":2,"z":1}"#);
}

#[test]
fn each_limit_is_named() {
    piped("", "abcdefghijkl\n").fails(2, &["2 to 11 letters"]);
    piped("--length 12", "crane\n").fails(2, &["--length", "11"]);
    let symbols: String = ('一'..).take(20_001).flat_map(|symbol| [symbol, symbol, '\n']).collect();
    piped("", symbols).fails(2, &["20,000 different symbols"]);

    piped("", ",".repeat(3_000_000)).fails(2, &["1,000,000 words"]);
    assert!(piped("", "a".repeat(100_000)).stderr.len() < 200);

    let huge = tempfile::NamedTempFile::new().unwrap();
    huge.as_file().set_len((256 << 20) + 1).unwrap();
    run(command("words --answers").arg(huge.path()), "").fails(2, &["256 MiB"]);

    let numbers: String = (1_000_000..=2_000_000).map(|number| format!("{number}\n")).collect();
    let error = Reader::new().parse_words("numbers", numbers.as_bytes()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge);
    assert!(error.to_string().contains("1,000,000 words"), "{error}");
}

#[test]
fn the_options_choose_both_lists_and_a_note_says_how() {
    let (clean, spanish) = ("tests/inputs/clean.txt", "tests/inputs/spanish-utf8.txt");
    for (options, answers, guesses, note) in [
        (format!("--answers {clean}"), 8, 8, "also the only guesses"),
        (format!("--answers {clean} --lists original"), 8, 12972, "lists original are legal"),
        (format!("--answers {clean} --guesses {spanish}"), 8, 13, "spanish-utf8.txt are legal"),
        (format!("--answers {clean} --lists nyt --guesses answers"), 8, 8, "the only guesses"),
        (format!("--answers all --guesses {spanish}"), 5, 5, ""),
        (format!("--guesses {spanish}"), 3158, 3163, ""),
        ("--answers all --lists original".to_owned(), 12972, 12972, ""),
        ("--guesses answers --length 5".to_owned(), 3158, 3158, ""),
    ] {
        let run = jottle(&format!("words --format json {options}"));
        let puzzle = &run.json()["puzzle"];
        assert_eq!([&puzzle["answers"], &puzzle["guesses"]], [answers, guesses], "{options}");
        assert!(run.stderr.contains(note), "{run:?}");
    }
    jottle("words --length 6").fails(2, &["--answers of your own"]);
    piped("--lists nyt", "cranes\n").fails(2, &["6 letters", "lists nyt"]);
    piped(&format!("--guesses {clean}"), "cranes\n").fails(2, &["clean.txt", "6 letters"]);
    piped("--guesses -", "crane\n").fails(2, &["only one list"]);
}

#[cfg(unix)]
#[test]
fn a_pipe_serves_as_a_file() {
    gives(&run(&mut command("words --answers /dev/stdin"), "slate\ncrane\n"), "crane slate", &[]);
}

#[test]
fn every_way_of_saving_the_counts_gives_their_order() {
    for name in ["counts.csv", "counts.json", "ranked.tsv", "spreadsheet.csv"] {
        let lists = format!("--answers tests/inputs/clean.txt --frequencies tests/inputs/{name}");
        let ranked = jottle(&format!("rank --by word-frequency --format json {lists}")).json();
        let words = ranked["guesses"].as_array().unwrap().iter().map(|row| &row["word"]);
        let expected = "least trace crane slate crate stale bumpy jumpy";
        assert_eq!(words.collect::<Vec<_>>(), expected.split(' ').collect::<Vec<_>>(), "{name}");
    }
}

#[test]
fn numbers_are_read_in_the_notation_of_their_file() {
    for (file, expected, remark) in [
        ("crane 1,234,567\nslate 5,200\n", [1_234_567.0, 5200.0], ""),
        ("crane;1.234,5\nslate;5.200\n", [1234.5, 5200.0], ""),
        ("crane\t0.25\nslate\t5.200\n", [0.25, 5.2], ""),
        ("crane;1\u{202f}234\nslate;5'200\n", [1234.0, 5200.0], ""),
        ("crane,2.5e-7\nslate,50%\n", [2.5e-7, 0.5], ""),
        ("{\"crane\": 1.234, \"slate\": 5}", [1.234, 5.0], ""),
        ("crane,2\nCrane,3\nan,9\nto,8\nslate,4\n", [5.0, 4.0], ""),
        ("crane,2\nslat,3\ntrace,4\n", [2.0, 0.0], "line 2: \"slat\""),
        ("word,count\ncrane,\"5,200\"\nslate,900\n", [5200.0, 900.0], ""),
        ("word;count\ncrane;5.200\nslate;900\n", [5200.0, 900.0], ""),
        ("crane;5,200\nslate;1,300\n", [5200.0, 1300.0], ""),
        (
            "W = [{day: 1, word: 'crane', count: 7}, {count: 4, word: 'slate', day: 2}]",
            [7.0, 4.0],
            "",
        ),
        ("crane,7\nslate,n/a\n", [7.0, 0.0], "line 2: \"slate\" has no count"),
    ] {
        let (counts, remarks) = counts(file, "crane slate").unwrap();
        assert_eq!(counts, expected, "{file}");
        assert!(remarks.contains(remark) && remarks.is_empty() == remark.is_empty(), "{remarks}");
    }
}

#[test]
fn counts_that_are_in_doubt_are_refused() {
    for (file, cause) in [
        ("an\nto\n", "no column of counts"),
        ("crane,5,70\nslate,9,20\n", "several columns of numbers"),
        ("word,count,freq\ncrane,5,70\nslate,9,20\n", "2. \"count\", 3. \"freq\""),
        ("word,count\ncrane,5,200\nslate,900\n", "line 2: this row has more cells"),
        ("crane,5\nslate,4\ntrace,many\n", "line 3: the count of \"trace\""),
        ("crane,5\nslate,-4\n", "line 2: the count of \"slate\""),
        ("crane;5,5\nslate;4.5\n", "different decimal marks"),
        ("crane,\"5,200\"\nslate,900\n", "line 1: \"5,200\" may have thousands"),
        ("word,weight\ncrane,1.125\nslate,2\n", "line 2: \"1.125\" may have thousands"),
        ("an,5\nto,4\n", "no word of 5 letters"),
    ] {
        let error = counts(file, "crane").unwrap_err().to_string();
        assert!(error.contains(cause), "{file}: {error}");
    }
}

#[test]
fn answers_without_a_count_are_noted() {
    let run = sample("spanish-utf8.txt --frequencies tests/inputs/counts.csv");
    gives(&run, SPANISH, &["counts.csv: the count is 0 for 5 answers"]);
}
