use anyhow::Result;
use clap::Args;
use jottle::session::PastGame;

use crate::exit::Exit;
use crate::options::PuzzleOptions;
use crate::output::{self, FormatOption};
use crate::{clues, reviews};

/// Judge a game: the skill and the luck of each turn
#[derive(Args)]
#[command(after_help = "\
A turn's loss is the guesses that it costs on average against the best guess.
Its luck is the guesses that its reply saved against the average reply.
Each is also given as a score from 0 to 99.

Examples:
  jottle review crane moist foist              the last guess is the answer
  jottle review crane moist --answer joist     a game that was not won
  jottle review crane=BBBBB moist=BGGGG        a game under way
  jottle review crane moist foist < share.txt  replies from a share grid")]
pub struct Review {
    /// The guesses, or clues such as crane=BBYBG. A share grid may follow, or - to read one
    #[arg(value_name = "GUESS", required = true)]
    turns: Vec<String>,
    /// The word that was to be found [default: the last guess]
    #[arg(long, value_name = "WORD")]
    answer: Option<String>,
    #[command(flatten)]
    output: FormatOption,
    #[command(flatten)]
    puzzle: PuzzleOptions,
}

impl Review {
    pub fn run(self) -> Result<Exit> {
        self.puzzle.machine.start_threads()?;
        let builder = self.puzzle.builder()?;
        let written = clues::read(&self.turns, &builder.clone().build()?)?;
        let game = PastGame::new(builder, &written, self.answer.as_deref())?;
        let position = game.position()?;
        game.notes(&position).iter().for_each(output::note);
        reviews::print(
            &reviews::make(game.puzzles(), &position, game.answer())?,
            self.output.format,
        )?;
        Ok(Exit::Done)
    }
}
