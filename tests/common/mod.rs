//! Running the `jottle` binary from tests.

#![allow(dead_code, reason = "each test file uses its own share of these")]

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

/// The binary, with `args` split at spaces and a cache of the tests' own.
pub fn command(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_jottle"));
    command.args(args.split_whitespace());
    command.env("JOTTLE_CACHE_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"));
    command.env_remove("JOTTLE_CACHE_LIMIT").env_remove("CLICOLOR_FORCE");
    command
}

/// Runs the binary to its end, with nothing on stdin.
pub fn jottle(args: &str) -> Run {
    run(&mut command(args), "")
}

/// Runs `command` to its end, with `input` on stdin.
pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    // The command may end without reading it all.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Stdout, of a run that must have succeeded.
    #[track_caller]
    pub fn ok(&self) -> &str {
        assert_eq!(self.status, Some(0), "{self:?}");
        &self.stdout
    }

    /// Stdout as JSON, whatever the exit status.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    /// Checks the exit status, and that stderr has each of `phrases`.
    #[track_caller]
    pub fn fails(&self, status: i32, phrases: &[&str]) {
        assert_eq!(self.status, Some(status), "{self:?}");
        for phrase in phrases {
            assert!(self.stderr.contains(phrase), "no {phrase:?} in {self:?}");
        }
    }
}
