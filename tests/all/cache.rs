//! Whatever happens to the cache, the answer is right.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

use tempfile::{TempDir, tempdir};

use crate::common::{self, Run, command, run};

/// A command that reads the sizes in a matrix file of 2 MB.
const RANK: &str = "rank --lists isograms --top 1391 --format csv";

static RIGHT: LazyLock<String> =
    LazyLock::new(|| common::jottle(&format!("{RANK} --no-cache")).ok().to_owned());

fn in_cache(folder: &Path, args: &str) -> Run {
    run(command(args).env("JOTTLE_CACHE_DIR", folder), "")
}

#[track_caller]
fn is_right(run: &Run) {
    assert!(run.ok() == *RIGHT, "a wrong ranking; {}", run.stderr);
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> =
        fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect();
    files.sort();
    files
}

/// A cache that holds the matrix, and the matrix's file.
fn filled() -> (TempDir, PathBuf) {
    let cache = tempdir().unwrap();
    is_right(&in_cache(cache.path(), RANK));
    let [file] = files(cache.path()).try_into().unwrap();
    (cache, file)
}

fn set_age(file: &Path, seconds: u64) {
    let file = fs::File::options().append(true).open(file).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(seconds)).unwrap();
}

/// Ranks under a file size limit that the matrix passes, after some shell commands.
#[cfg(unix)]
fn with_little_room(folder: &Path, setup: &str) -> Run {
    let script = format!("{setup}; ulimit -c 0; ulimit -f 200; exec \"$0\" {RANK}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_jottle")]).env("JOTTLE_CACHE_DIR", folder);
    run(&mut shell, "")
}

#[cfg(unix)]
#[test]
fn a_sound_file_is_used_and_not_written_again() {
    use std::os::unix::fs::MetadataExt;
    let (cache, file) = filled();
    let before = file.metadata().unwrap().ino();
    is_right(&in_cache(cache.path(), RANK));
    assert_eq!(file.metadata().unwrap().ino(), before);
}

#[test]
fn a_damaged_file_is_replaced() {
    const VERSION_AT: usize = 8;
    let (cache, file) = filled();
    let sound = fs::read(&file).unwrap();
    let flipped = |at: usize| {
        let mut bytes = sound.clone();
        bytes[at] ^= 2;
        bytes
    };
    let truncated = [0, 10, sound.len() / 2, sound.len() - 1].map(|end| sound[..end].to_vec());
    let flipped = [0, VERSION_AT, 20, 33, 70, sound.len() - 5000, sound.len() - 1].map(flipped);
    let others = [[&sound[..], b"more"].concat(), vec![0; sound.len()]];
    for damaged in truncated.iter().chain(&flipped).chain(&others) {
        fs::write(&file, damaged).unwrap();
        is_right(&in_cache(cache.path(), RANK));
        assert!(fs::read(&file).unwrap() == sound);
    }
}

#[test]
fn damaged_cells_are_replaced_by_the_first_run_that_needs_them() {
    let sweep = "sweep --lists isograms --format json";
    let right = common::jottle(&format!("{sweep} --no-cache"));
    let (cache, file) = filled();
    let sound = fs::read(&file).unwrap();
    for at in [50, 128, sound.len() / 2] {
        let mut damaged = sound.clone();
        damaged[at] ^= 2;
        fs::write(&file, damaged).unwrap();
        is_right(&in_cache(cache.path(), RANK));
        assert_eq!(in_cache(cache.path(), sweep).ok(), right.ok());
        assert!(fs::read(&file).unwrap() == sound);
    }
}

#[test]
fn the_matrix_of_other_words_is_not_taken_for_this_one() {
    let (cache, file) = filled();
    let other = tempdir().unwrap();
    let words = include_str!("../../data/isograms.txt").replace('e', "é");
    run(command("rank --answers -").env("JOTTLE_CACHE_DIR", other.path()), words).ok();
    fs::copy(&files(other.path())[0], file).unwrap();
    is_right(&in_cache(cache.path(), RANK));
}

#[test]
fn processes_that_start_at_once_leave_one_sound_file() {
    let cache = tempdir().unwrap();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| is_right(&in_cache(&cache.path().join("new"), RANK)));
        }
    });
    let [file] = files(&cache.path().join("new")).try_into().unwrap();
    let (_other, sound) = filled();
    assert!(fs::read(file).unwrap() == fs::read(sound).unwrap());
}

/// Were they to differ, one machine would replace the file that another has mapped.
#[test]
fn every_vector_level_writes_the_same_file() {
    let (_cache, file) = filled();
    let other = tempdir().unwrap();
    is_right(&in_cache(other.path(), &format!("{RANK} --simd scalar")));
    assert!(fs::read(&files(other.path())[0]).unwrap() == fs::read(file).unwrap());
}

#[cfg(unix)]
#[test]
fn a_killed_writer_leaves_nothing_that_is_read_or_kept() {
    let cache = tempdir().unwrap();
    // The system kills a process at the write that passes its limit.
    assert_eq!(with_little_room(cache.path(), ":").status, Some(128 + libc::SIGXFSZ));
    let [partial] = files(cache.path()).try_into().unwrap();
    set_age(&partial, 3600);
    is_right(&in_cache(cache.path(), RANK));
    assert!(!partial.exists());
    assert_eq!(files(cache.path()).len(), 1);
}

#[cfg(unix)]
#[test]
fn a_full_disk_costs_a_warning() {
    let cache = tempdir().unwrap();
    let run = with_little_room(cache.path(), "trap '' XFSZ");
    is_right(&run);
    assert!(run.stderr.contains("--no-cache"), "{}", run.stderr);
    assert!(files(cache.path()).is_empty());
}

#[cfg(unix)]
#[test]
fn a_home_that_cannot_be_written_costs_a_warning() {
    let in_home = |home: &Path| {
        let mut rank = command(RANK);
        run(rank.env_remove("JOTTLE_CACHE_DIR").env_remove("XDG_CACHE_HOME").env("HOME", home), "")
    };
    // Permissions do not stop root, but nobody can make a folder inside a file.
    let file = tempfile::NamedTempFile::new().unwrap();
    let run = in_home(file.path());
    is_right(&run);
    assert!(run.stderr.contains("--cache-dir"), "{}", run.stderr);

    is_right(&in_home(&tempdir().unwrap().path().join("missing")));
}

#[test]
fn the_file_unused_the_longest_makes_room() {
    let (cache, wordle) = filled();
    let limit = format!("--cache-limit {}", wordle.metadata().unwrap().len() * 5 / 2);
    in_cache(cache.path(), &format!("{RANK} --game jotto {limit}")).ok();
    files(cache.path()).iter().for_each(|file| set_age(file, 60));
    let jotto = files(cache.path()).into_iter().find(|file| *file != wordle).unwrap();
    set_age(&wordle, 120);
    is_right(&in_cache(cache.path(), RANK));

    let words = include_str!("../../data/isograms.txt").replace('e', "é");
    let mut third = command(&format!("rank --answers - {limit}"));
    run(third.env("JOTTLE_CACHE_DIR", cache.path()), words).ok();
    assert_eq!((files(cache.path()).len(), wordle.exists(), jotto.exists()), (2, true, false));
}

#[test]
fn some_runs_leave_no_file() {
    let cache = tempdir().unwrap();
    for args in [
        "rank --answers tests/inputs/clean.txt",
        "solve --answers tests/inputs/clean.txt",
        "solve --lists isograms --guess crane",
        "words crane=BBBGB",
        "score crane slate",
        "rank --lists isograms --no-cache",
        "rank --lists isograms --cache-limit 1MiB",
    ] {
        in_cache(cache.path(), args).ok();
        assert!(files(cache.path()).is_empty(), "{args}");
    }
}

#[test]
fn a_matrix_past_the_ceiling_stops_only_the_commands_that_need_it() {
    let cache = tempdir().unwrap();
    is_right(&in_cache(cache.path(), &format!("{RANK} --memory 1MiB")));
    in_cache(cache.path(), "words crane=BBBGB --memory 1MiB").ok();
    in_cache(cache.path(), "score crane slate --memory 1MiB").ok();
    in_cache(cache.path(), "solve --memory 1MiB").fails(2, &["MiB", "--memory"]);
}

#[test]
fn clear_touches_only_the_files_that_jottle_wrote() {
    let (cache, file) = filled();
    let name = file.file_name().unwrap().to_str().unwrap();
    let others = ["notes.txt", "mine.matrix", "jottle-words.matrix", &format!("{name}.bak")];
    others.iter().for_each(|name| fs::write(cache.path().join(name), "mine").unwrap());
    fs::create_dir(file.with_extension("proofs")).unwrap();

    let shown = in_cache(cache.path(), "cache --format json").json();
    assert_eq!(shown["files"].as_array().unwrap().len(), 1);
    assert_eq!(shown["files"][0]["file"], name);
    assert_eq!(shown["bytes"], file.metadata().unwrap().len());
    assert!(in_cache(cache.path(), "cache clear").ok().contains("removed 1 file"));
    assert_eq!((file.exists(), files(cache.path()).len()), (false, others.len() + 1));
    assert!(in_cache(&cache.path().join("missing"), "cache clear").ok().contains("0 files"));
}

#[cfg(unix)]
#[test]
fn a_file_has_the_permissions_that_the_umask_gives() {
    use std::os::unix::fs::PermissionsExt;

    for (umask, mode) in [("002", 0o664), ("077", 0o600)] {
        let cache = tempdir().unwrap();
        let mut shell = Command::new("sh");
        let script = format!("umask {umask}; exec \"$0\" {RANK}");
        common::isolate(&mut shell).args(["-c", &script, env!("CARGO_BIN_EXE_jottle")]);
        is_right(&run(shell.env("JOTTLE_CACHE_DIR", cache.path()), ""));
        let [file] = files(cache.path()).try_into().unwrap();
        assert_eq!(fs::metadata(file).unwrap().permissions().mode() & 0o777, mode);
    }
}
