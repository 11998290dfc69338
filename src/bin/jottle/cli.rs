//! The commands, and which of them to run.

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::{
    assist, bench, cache, completions, matrix, merge, play, rank, review, score, sheet, solve,
    sweep, verify, words,
};
use crate::exit::Exit;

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
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Score(score::Score),
    Words(words::Words),
    Rank(rank::Rank),
    Solve(solve::Solve),
    Sheet(sheet::Sheet),
    Merge(merge::Merge),
    Sweep(sweep::Sweep),
    Verify(verify::Verify),
    Assist(assist::Assist),
    Play(play::Play),
    Review(review::Review),
    Matrix(matrix::WriteMatrix),
    Bench(bench::Bench),
    Cache(cache::Cache),
    Completions(completions::Completions),
}

impl Cli {
    pub fn run(self) -> Result<Exit> {
        match self.command {
            Command::Score(command) => command.run(),
            Command::Words(command) => command.run(),
            Command::Rank(command) => command.run(),
            Command::Solve(command) => command.run(),
            Command::Sheet(command) => command.run(),
            Command::Merge(command) => command.run(),
            Command::Sweep(command) => command.run(),
            Command::Verify(command) => command.run(),
            Command::Assist(command) => command.run(),
            Command::Play(command) => command.run(),
            Command::Review(command) => command.run(),
            Command::Matrix(command) => command.run(),
            Command::Bench(command) => command.run(),
            Command::Cache(command) => command.run(),
            Command::Completions(command) => command.run(Self::command()),
        }
    }
}
