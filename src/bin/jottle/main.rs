//! The `jottle` command line: parse, run, and turn the outcome into an exit status.

mod bars;
mod cli;
mod clues;
mod commands;
mod console;
mod effort;
mod exit;
mod idle;
mod interrupt;
mod lists;
mod options;
mod output;
mod progress;
mod remedies;
mod reviews;
mod solve_outputs;
mod standings;
mod strategies;
mod terminal;
mod tiles;
mod watcher;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};

use crate::cli::Cli;
use crate::exit::Exit;

fn main() -> ExitCode {
    interrupt::listen();
    let matches = Cli::command().get_matches();
    idle::remark(&matches);
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let exit = cli.run().unwrap_or_else(|error| {
        if output::is_closed_pipe(&error) {
            return Exit::Done;
        }
        let exit = Exit::after(&error);
        if exit != Exit::Interrupted {
            output::error(remedies::describe(&error));
        }
        exit
    });
    ExitCode::from(if interrupt::has_come() { Exit::Interrupted } else { exit } as u8)
}
