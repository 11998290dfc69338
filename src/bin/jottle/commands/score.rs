use anyhow::Result;
use clap::Args;
use serde_json::json;

use crate::options::PuzzleOptions;
use crate::output::{self, Column, Format, FormatOption, Table};
use crate::{Exit, tiles};

/// Print the reply that a guess gets
#[derive(Args)]
#[command(after_help = "\
Examples:
  jottle score error elder               prints GBBBG
  jottle score geese eerie --game jotto  prints 3")]
pub struct Score {
    /// The word that is played. It need not be in any list
    guess: String,
    /// The word to be found
    answer: String,
    #[command(flatten)]
    output: FormatOption,
    #[command(flatten)]
    puzzle: PuzzleOptions,
}

impl Score {
    pub fn run(self) -> Result<Exit> {
        let puzzle = self.puzzle.puzzle()?;
        let reply = puzzle.game().score(&self.guess, &self.answer)?;
        match self.output.format {
            Format::Table if output::is_terminal() => {
                output::print(tiles::row(&self.guess, reply))?
            }
            Format::Table => output::print(reply)?,
            Format::Json => {
                output::print_json(
                    &puzzle,
                    json!({ "reply": reply.to_string(), "win": reply.is_win() }),
                )?;
            }
            Format::Csv => {
                let mut table = Table::new([Column::Text("reply"), Column::Text("win")]);
                table.push([reply.to_string(), reply.is_win().to_string()]);
                table.print_csv()?;
            }
        }
        Ok(Exit::Done)
    }
}
