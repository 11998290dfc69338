use anyhow::Result;
use clap::Args;
use jottle::report::ScoreReport;
use jottle::session::Row;

use crate::exit::Exit;
use crate::options::PuzzleOptions;
use crate::output::{self, FormatOption};
use crate::tiles;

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
    pub fn run(mut self) -> Result<Exit> {
        let tiling = self.puzzle.lists.tiling()?;
        self.puzzle.lists.leave_builtin_lists_plain();
        let puzzle = self.puzzle.puzzle()?;
        let reply = puzzle.game().score(&self.guess, &self.answer, &tiling)?;
        self.output.format.print(&ScoreReport::new(&puzzle, reply), || {
            if output::is_terminal() {
                output::print(tiles::draw(&Row::new(&tiling, &self.guess, reply)))
            } else {
                output::print(reply)
            }
        })?;
        Ok(Exit::Done)
    }
}
