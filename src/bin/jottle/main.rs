//! The `jottle` command line: parse, run, and turn the outcome into an exit status.

mod bars;
mod cli;
mod clues;
mod commands;
mod console;
mod effort;
mod exit;
mod lists;
mod options;
mod output;
mod paths;
mod progress;
mod remedies;
mod reviews;
mod standings;
mod strategies;
mod tiles;
mod watcher;

use std::process::ExitCode;

use clap::Parser;

use crate::cli::Cli;
use crate::exit::Exit;

fn main() -> ExitCode {
    let exit = Cli::parse().run().unwrap_or_else(|error| {
        if output::is_closed_pipe(&error) {
            return Exit::Done;
        }
        output::error(remedies::describe(&error));
        Exit::after(&error)
    });
    ExitCode::from(exit as u8)
}
