//! Journals, shards and `merge`.

#![cfg(feature = "cli")]

mod common;

use std::fs;
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::Duration;

use common::jottle;
use jottle::search::Journal;
use proptest::prelude::*;
use rand::{RngExt, SeedableRng};

/// A position with 2,315 openers that take a few seconds in all.
const LONG: &str = "--lists original --guesses answers crane=BBBBB --format json";
const SHORT: &str = "--lists original --guesses answers crane=BBGBB --format json";
const STORED: &str = include_str!("formats/journal-v1.jsonl");

fn solve(args: &str, journal: &Path) -> common::Run {
    jottle(&format!("solve {args} --journal {}", journal.display()))
}

fn merge(journals: &[&Path], args: &str) -> common::Run {
    let paths: Vec<_> = journals.iter().map(|path| path.display().to_string()).collect();
    jottle(&format!("merge {} {args} --format json", paths.join(" ")))
}

fn lines(journal: &Path) -> usize {
    fs::read(journal).unwrap_or_default().iter().filter(|&&byte| byte == b'\n').count()
}

/// Starts a search and waits until its journal has `count` lines.
fn start(args: &str, journal: &Path, count: usize) -> Child {
    let mut command = common::command(&format!("solve {args} --journal {}", journal.display()));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    while lines(journal) < count && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(2));
    }
    child
}

#[test]
fn a_run_that_is_killed_again_and_again_gives_the_unbroken_result() {
    let (folder, args) = (tempfile::tempdir().unwrap(), format!("{LONG} --all"));
    let journal = folder.path().join("journal");
    let mut rng = rand_pcg::Pcg64::seed_from_u64(1);
    for _ in 0..8 {
        let mut child = start(&args, &journal, lines(&journal) + rng.random_range(1..250));
        child.kill().unwrap();
        child.wait().unwrap();
        // As if the last write had been cut short.
        let bytes = fs::read(&journal).unwrap();
        fs::write(&journal, &bytes[..bytes.len() - rng.random_range(0..40)]).unwrap();
    }
    assert!(lines(&journal) < 2316, "the last run should have work left");
    let unbroken = jottle(&format!("solve {args}"));
    assert_eq!(solve(&args, &journal).ok(), unbroken.ok());
    assert_eq!(lines(&journal), 2316, "no guess is searched twice");
    assert_eq!(merge(&[&journal], "--all").ok(), unbroken.ok());
}

#[test]
#[cfg(unix)]
fn a_busy_journal_is_refused_and_ctrl_c_prints_the_best_so_far() {
    let folder = tempfile::tempdir().unwrap();
    let (journal, args) =
        (folder.path().join("journal"), "--lists original --top 5000 --format json");
    let child = start(args, &journal, 2);
    solve(args, &journal).fails(2, &["another process is writing it"]);

    let interrupt = format!("kill -INT {}", child.id());
    assert!(std::process::Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    let output = child.wait_with_output().unwrap();
    let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), result["proven"].as_bool()), (Some(130), Some(false)));
    assert_eq!(result["guesses"][0]["status"], "at-most");
    assert!(
        result["lower_bound"].as_u64() <= Some(7920)
            && result["guesses"][0]["total"].as_u64() >= Some(7920)
    );
}

#[test]
#[cfg(unix)]
fn a_full_disk_stops_the_search_and_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let journal = folder.path().join("journal");
    let binary = env!("CARGO_BIN_EXE_jottle");
    let script = format!(
        "trap '' XFSZ; ulimit -f 8; exec {binary} solve {SHORT} --no-cache --journal {}",
        journal.display()
    );
    common::run(std::process::Command::new("sh").args(["-c", &script]), "")
        .fails(2, &["cannot write the journal"]);
    assert!(lines(&journal) > 10);
    assert_eq!(solve(SHORT, &journal).ok(), jottle(&format!("solve {SHORT}")).ok());
}

#[test]
fn shards_merge_into_what_one_solve_prints() {
    let folder = tempfile::tempdir().unwrap();
    let [one, two, three] = ["1", "2", "3"].map(|name| folder.path().join(name));
    for (shard, journal) in [(1, &one), (3, &three)] {
        let run = solve(&format!("{SHORT} --shard {shard}/3"), journal);
        assert_eq!((run.status, run.json()["proven"].as_bool()), (Some(0), Some(false)));
    }
    let incomplete = merge(&[&one, &three], "");
    incomplete.fails(1, &["not proven", "--shard 2/3"]);
    assert_eq!(incomplete.json()["proven"], false);

    solve(&format!("{SHORT} --shard 2/3"), &two).ok();
    assert_eq!(merge(&[&three, &one, &two, &one], "").ok(), jottle(&format!("solve {SHORT}")).ok());
    merge(&[&one, &two, &three], "--top 200").fails(1, &["dismissed too early"]);

    // Shards are dealt alphabetically: aback, abase, abate, abbey, ...
    let has = |journal, word| fs::read_to_string(journal).unwrap().contains(word);
    assert!(has(&one, "aback") && has(&two, "abase") && has(&three, "abate") && has(&one, "abbey"));
}

#[test]
fn a_resumed_search_redoes_only_what_is_open() {
    let folder = tempfile::tempdir().unwrap();
    let journal = folder.path().join("journal");
    solve(SHORT, &journal).ok();
    let first = fs::read_to_string(&journal).unwrap();
    solve(SHORT, &journal).ok();
    assert_eq!(fs::read_to_string(&journal).unwrap(), first);
    let args = format!("{SHORT} --top 20");
    assert_eq!(solve(&args, &journal).ok(), jottle(&format!("solve {args}")).ok());
    assert!(fs::read_to_string(&journal).unwrap().starts_with(&first));
}

#[test]
fn other_files_are_refused_and_left_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let [path, other] = ["journal", "other"].map(|name| folder.path().join(name));
    let torn = &STORED[..STORED.len() - 9];
    for (contents, phrase) in [
        (torn, "another puzzle"),
        (&STORED.replace('\n', "\r"), "not a jottle journal"),
        ("my notes", "not a jottle journal"),
        ("{}\n", "not a jottle journal"),
        (&STORED.replace("\"version\":1", "\"version\":2"), "version 2"),
        (&STORED.replacen("\"place\"", "\"plac", 1), "line 2"),
    ] {
        fs::write(&path, contents).unwrap();
        solve(SHORT, &path).fails(2, &[phrase]);
        assert_eq!(fs::read_to_string(&path).unwrap(), contents);
    }

    fs::write(&path, STORED).unwrap();
    fs::write(&other, STORED.replace("\"total\":49", "\"total\":48")).unwrap();
    merge(&[&other], "").fails(2, &["damaged"]);
    let check = xxhash_rust::xxh3::xxh3_64(b"spare 48 exact 30 true") as u32;
    let rival = serde_json::json!({
        "word": "spare", "total": 48, "status": "exact", "place": 30, "candidate": true,
        "check": format!("{check:08x}"),
    });
    fs::write(&other, format!("{}\n{rival}\n", STORED.lines().next().unwrap())).unwrap();
    merge(&[&path, &other], "").fails(2, &["conflicts"]);
    fs::write(&other, STORED.replace("\"hard\"", "\"strict\"")).unwrap();
    merge(&[&path, &other], "").fails(2, &["another puzzle", "strict"]);
}

#[test]
fn a_version_1_journal_opens() {
    let folder = tempfile::tempdir().unwrap();
    let journal = folder.path().join("journal");
    fs::write(&journal, STORED).unwrap();
    let merged = merge(&[&journal], "");
    assert_eq!(
        (&merged.json()["guesses"][0]["word"], &merged.json()["lower_bound"]),
        (&"spare".into(), &49.into())
    );
    assert_eq!(
        solve("--lists original --mode hard stage=GBGBG --format json", &journal).ok(),
        merged.ok()
    );
    assert_eq!(fs::read_to_string(&journal).unwrap(), STORED, "nothing was left to search");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// Wherever a journal is cut, what is left opens, and is proven only if no guess is missing.
    #[test]
    fn a_cut_journal_keeps_its_whole_lines(end in STORED.find('\n').unwrap()..=STORED.len()) {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, &STORED[..end]).unwrap();
        let merged = Journal::merge(&[file.path()], 1).unwrap();
        let missing = STORED[end..].matches('}').count();
        prop_assert_eq!((merged.missing, merged.rerun.is_empty()), (missing, missing == 0));
    }

    /// A damaged journal is refused by name, or else accounts for every guess.
    #[test]
    fn a_damaged_journal_never_panics(damage in prop::collection::vec((0..STORED.len(), any::<u8>()), 1..4)) {
        let (file, mut bytes) = (tempfile::NamedTempFile::new().unwrap(), STORED.as_bytes().to_vec());
        damage.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        fs::write(&file, bytes).unwrap();
        match Journal::merge(&[file.path()], 1) {
            Ok(merged) => prop_assert_eq!(merged.rerun.is_empty(), merged.missing + merged.unsettled == 0),
            Err(error) => prop_assert_eq!(error.kind(), jottle::ErrorKind::BadInput),
        }
    }
}
