use anyhow::Result;
use clap::Args;

use crate::interactive::console::{Console, say};
use crate::interactive::guesser::{Guesser, Outcome, Role};
use crate::interactive::puzzles::Puzzles;
use crate::options::{ClueOptions, PuzzleOptions};
use crate::strategies::{StrategyName, StrategyOptions};
use crate::{Exit, output};

/// Get help with a game: it suggests guesses, and you type the replies
#[derive(Args)]
#[command(after_help = "\
At the prompt, type the reply; or WORD=REPLY if you played another word, or to
correct an earlier reply; or undo, words, help or quit.

Examples:
  jottle assist                                 from the first guess
  jottle assist crane=BBYBG --mode hard         from a game under way
  jottle assist --game jotto --strategy killer  every guess could be your word")]
pub struct Assist {
    #[command(flatten)]
    clues: ClueOptions,
    /// Who picks the guesses. optimal searches briefly, and says if its guess is proven best
    #[arg(long, value_name = "NAME", default_value_t = StrategyName::Optimal)]
    strategy: StrategyName,
    #[command(flatten)]
    tuning: StrategyOptions,
    #[command(flatten)]
    puzzle: PuzzleOptions,
}

impl Assist {
    pub fn run(mut self) -> Result<Exit> {
        let written = self.clues.written();
        self.puzzle.mode = written.mode(self.puzzle.mode);
        let puzzles = Puzzles::new(self.puzzle.builder()?)?;
        let clues = written.clues(&puzzles.given, None)?;
        let mut guesser = Guesser::new(&puzzles, Role::Assistant, self.strategy, &self.tuning)?;
        let mut console = Console::open()?;

        output::print_heading(&puzzles.given)?;
        say(guesser.how_to_reply())?;
        say("If you play another word, type WORD=REPLY. Also: undo, words, help, quit.")?;
        guesser.resume(&clues)?;
        if guesser.guess(&mut console, usize::MAX)? == Outcome::Found {
            say(format_args!("Solved in {}.", output::counted(guesser.clues().len(), "guess")))?;
        }
        Ok(Exit::Done)
    }
}
