//! The `jottle` command line: parse, run, and turn the outcome into an exit status.

mod clues;
mod commands;
mod effort;
mod interactive;
mod lists;
mod options;
mod output;
mod paths;
mod progress;
mod remedies;
mod report;
mod standings;
mod strategies;
mod tiles;
mod watcher;

use std::process::ExitCode;

use clap::Parser;
use jottle::ErrorKind;

/// A fast, exact solver for Wordle, Jotto and their kin
#[derive(Parser)]
#[command(
    name = "jottle",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  jottle solve                    prove the best first guess
  jottle solve tarse=BBYBG        the best second guess (B grey, Y yellow, G green)
  jottle assist                   get help with the game in front of you
  jottle help solve               more on one command

Exit status: 0 done, 1 a true \"no\", 2 bad usage or input, 130 interrupted."
)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

/// How a run ended, as its exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Exit {
    Done = 0,
    /// A true "no": no word fits, no strategy exists, the tree is wrong, shards are missing.
    No = 1,
    BadInput = 2,
    Interrupted = 130,
}

fn main() -> ExitCode {
    let exit = Cli::parse().command.run().unwrap_or_else(|error| {
        if output::is_closed_pipe(&error) {
            return Exit::Done;
        }
        output::error(remedies::describe(&error));
        match error.downcast_ref::<jottle::Error>().map(jottle::Error::kind) {
            Some(ErrorKind::NothingFits | ErrorKind::WrongTree) => Exit::No,
            _ => error.downcast_ref::<No>().map_or(Exit::BadInput, |_| Exit::No),
        }
    });
    ExitCode::from(exit as u8)
}

/// An error that is a true "no" rather than bad input.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct No(String);
