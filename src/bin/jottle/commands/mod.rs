//! A file for each command.

mod assist;
mod bench;
mod cache;
mod completions;
mod merge;
mod play;
mod rank;
mod review;
mod score;
mod solve;
mod sweep;
mod verify;
mod words;

use anyhow::Result;
use clap::Subcommand;

use crate::Exit;

#[derive(Subcommand)]
pub enum Command {
    Score(score::Score),
    Words(words::Words),
    Rank(rank::Rank),
    Solve(solve::Solve),
    Merge(merge::Merge),
    Sweep(sweep::Sweep),
    Verify(verify::Verify),
    Assist(assist::Assist),
    Play(play::Play),
    Review(review::Review),
    Bench(bench::Bench),
    Cache(cache::Cache),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        match self {
            Self::Score(command) => command.run(),
            Self::Words(command) => command.run(),
            Self::Rank(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Merge(command) => command.run(),
            Self::Sweep(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Assist(command) => command.run(),
            Self::Play(command) => command.run(),
            Self::Review(command) => command.run(),
            Self::Bench(command) => command.run(),
            Self::Cache(command) => command.run(),
            Self::Completions(command) => command.run(),
        }
    }
}
