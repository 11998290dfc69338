//! The README's examples. In a `console` block, each `$` line is run by a shell, and must print
//! the lines under it.

use std::path::Path;
use std::process::Command;

use crate::common;

#[test]
fn the_examples_print_what_they_show() {
    let folder = tempfile::tempdir().unwrap();
    let binaries = Path::new(env!("CARGO_BIN_EXE_jottle")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());

    let blocks = include_str!("../../README.md").split("```console").skip(1);
    let blocks = blocks.map(|block| block.split_once("```").unwrap().0);
    let examples: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert!(examples.len() >= 5);
    for example in examples {
        let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
        let mut shell = Command::new("sh");
        shell.args(["-c", line]).current_dir(&folder).env("PATH", &path).env("NO_COLOR", "1");
        let run = common::run(shell.env("JOTTLE_CACHE_DIR", folder.path()), "");
        let lines = |text: &str| {
            text.trim().lines().map(|line| line.trim_end().to_owned()).collect::<Vec<_>>()
        };
        assert_eq!(lines(run.ok()), lines(shown), "{line}");
    }
}
