//! What a front end without flags or files needs: typed remedies, and lists from memory.

use std::sync::{Arc, Mutex};

use jottle::strategy::{OneStep, Strategy};
use jottle::tree::TreeFile;
use jottle::{
    AnswerChoice, Cache, Frequencies, GuessChoice, ListChoice, Lists, Message, Notice, Puzzle,
    Reader, Remedy, Source, WordList,
};

fn words(name: &str, words: &str) -> Source<WordList> {
    Source::Value { name: name.to_owned(), value: WordList::new(words.split(' ')).unwrap() }
}

#[test]
fn an_error_keeps_its_remedy_behind_a_file_and_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("t.csv");
    std::fs::write(&path, "crane\ncrane,crate\n").unwrap();
    let answers = WordList::new(["crane", "crate"]).unwrap();
    let puzzle = Puzzle::builder(answers).max_guesses(Some(1)).build().unwrap();

    let error = TreeFile::open(&path).unwrap().verify(&puzzle.start()).unwrap_err();
    let cause = "line 2: the game for \"crate\" takes 2 guesses, and the cap is 1";
    assert_eq!(error.message().cause(), format!("{}, {cause}", path.display()));
    assert_eq!(error.message().remedy(), Some(&Remedy::SetAnotherCap));
    assert!(error.to_string().ends_with("; set another cap to allow it"), "{error}");
}

#[test]
fn remarks_name_no_flag() {
    let read = Reader::new().parse_words("file", b"a\nAaron\nan\nse\xf1or\nslate\nzoo\n").unwrap();
    let remedies = read.notices.iter().map(|notice| {
        let (Notice::Note(message) | Notice::Warning(message)) = notice;
        message.remedy().unwrap().clone()
    });
    let capitalized = Remedy::KeepCapitalizedSuchAs("\"Aaron\"".to_owned());
    assert!(remedies.eq([Remedy::NameEncoding, Remedy::PickAnotherLength, capitalized]));
    assert_eq!(read.remarks.len(), 3);
    assert!(read.remarks.iter().all(|remark| !remark.to_string().contains("--")), "{read:?}");
}

#[test]
fn a_warning_reaches_a_rust_caller_in_words() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    let warnings = Arc::new(Mutex::new(String::new()));
    let heard = Arc::clone(&warnings);
    let puzzle = Puzzle::builtin(Lists::Isograms)
        .cache(Cache::new(not_a_folder.path()))
        .on_warning(move |warning| heard.lock().unwrap().push_str(warning))
        .build()
        .unwrap();
    OneStep::Entropy.rank(&puzzle.start(), 1).unwrap();
    let warnings = warnings.lock().unwrap();
    assert!(warnings.ends_with("in another folder, or do without one"), "{warnings}");
}

#[test]
fn lists_combine_in_memory() {
    let counts = Frequencies::new([("crane", 7.0)]).unwrap();
    let choice = ListChoice {
        lists: Some(Lists::Isograms),
        answers: AnswerChoice::From(words("mine", "crane qqqqq")),
        guesses: GuessChoice::From(Source::Bytes { name: "upload".into(), bytes: b"ZZZZZ".into() }),
        frequencies: Some(Source::Value { name: "counts".to_owned(), value: counts }),
        ..ListChoice::default()
    };
    let mut notices = Vec::new();
    let builder = choice.builder(&mut |notice| notices.push(notice.clone())).unwrap();
    let puzzle = builder.build().unwrap();

    assert_eq!(puzzle.answers().len(), 2);
    assert!(Lists::Isograms.guesses().iter().chain(["zzzzz"]).all(|w| puzzle.word(w).is_ok()));
    assert_eq!(puzzle.count(puzzle.word("crane").unwrap()), 7.0);
    let notes = [
        "mine: 2 answers; the guesses of the built-in lists isograms and upload are legal too",
        "counts: the count is 0 for 1 answer, such as qqqqq",
    ];
    assert_eq!(notices, notes.map(|note| Notice::Note(Message::new(note))));
}

#[test]
fn words_in_memory_must_have_the_answers_length() {
    let guesses = GuessChoice::From(words("mine", "cranes"));
    let error = ListChoice { guesses, ..ListChoice::default() }.builder(&mut |_| {}).err().unwrap();
    assert_eq!(error.to_string(), "mine: its words have 6 letters, not 5");
}

#[test]
fn any_encoding_of_pasted_text_decodes_alike() {
    let typed = "señor\r\n";
    let little: Vec<_> = typed.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let marked: Vec<_> = "\u{feff}señor\r".encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [typed.as_bytes(), &little, &marked, b"se\xf1or\n"] {
        assert_eq!(jottle::decode(bytes), "señor\n", "{bytes:?}");
    }
}

#[test]
fn a_word_is_not_taken_for_a_magic_number() {
    for first in ["MZEES", "BMXER", "FLVOR"] {
        let list = Reader::new().parse_words("file", format!("{first}\nCRANE\n").as_bytes());
        assert_eq!(list.unwrap().value.len(), 2, "{first}");
    }
}
