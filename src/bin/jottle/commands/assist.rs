use anyhow::{Context, Result};
use clap::Args;
use jottle::session::lines::AssistDialogue;
use jottle::session::{Guesser, Puzzles, Role};
use jottle::sweep::StrategyName;

use crate::clues::ClueOptions;
use crate::console::{self, Console};
use crate::exit::Exit;
use crate::options::PuzzleOptions;
use crate::strategies::{self, StrategyOptions};
use crate::{interrupt, output};

/// Get help with a game: it suggests guesses, and you type the replies
#[derive(Args)]
#[command(after_help = "\
At the prompt, type the reply; or WORD=REPLY if you played another word, or to
correct an earlier reply; or undo, words, help or quit.

Examples:
  jottle assist                                 from the first guess
  jottle assist crane=BBYBG --mode hard         from a game under way
  jottle assist --opening crane --exclude past.txt    my opener, and no repeats
  jottle assist --game jotto --strategy killer  every guess could be your word")]
pub struct Assist {
    #[command(flatten)]
    clues: ClueOptions,
    /// Who picks the guesses. optimal searches briefly, and says if its guess is proven best
    #[arg(long, value_name = "NAME", default_value_t = StrategyName::Optimal)]
    #[arg(value_parser = strategies::name_parser())]
    strategy: StrategyName,
    /// Words to play first, in turn, while they are legal and several candidates are left
    #[arg(long, value_name = "WORD,...", value_delimiter = ',')]
    opening: Vec<String>,
    #[command(flatten)]
    options: StrategyOptions,
    #[command(flatten)]
    puzzle: PuzzleOptions,
}

impl Assist {
    pub fn run(mut self) -> Result<Exit> {
        self.puzzle.machine.start_threads()?;
        let written = self.clues.written();
        self.puzzle.mode = written.mode(self.puzzle.mode);
        let puzzles = Puzzles::new(self.puzzle.builder()?)?;
        let clues = written.clues(puzzles.given(), None)?;
        let opening =
            self.opening.iter().map(|word| puzzles.given().word(word).context("--opening"));
        let guesser =
            Guesser::new(&puzzles, Role::Assistant, self.strategy, &self.options.tuning())?
                .opening(opening.collect::<Result<_>>()?);
        let mut console = Console::open()?;

        output::print_heading(puzzles.given())?;
        let mut dialogue = AssistDialogue::new(guesser.interrupt(interrupt::flag()));
        console::show(&mut dialogue)?;
        dialogue.resume(&clues)?;
        console.converse(&mut dialogue)?;
        Ok(Exit::Done)
    }
}
