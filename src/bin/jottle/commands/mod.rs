//! A file for each command.

mod cache;
mod completions;
mod score;
mod words;

use anyhow::Result;
use clap::Subcommand;

use crate::Exit;

#[derive(Subcommand)]
pub enum Command {
    Score(score::Score),
    Words(words::Words),
    Cache(cache::Cache),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        match self {
            Self::Score(command) => command.run(),
            Self::Words(command) => command.run(),
            Self::Cache(command) => command.run(),
            Self::Completions(command) => command.run(),
        }
    }
}
