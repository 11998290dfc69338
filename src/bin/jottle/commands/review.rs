use anyhow::{Result, ensure};
use clap::Args;
use jottle::{Clue, Puzzle, WordId};

use crate::clues::{Written, misfit};
use crate::interactive::puzzles::Puzzles;
use crate::interactive::{console, verdict};
use crate::options::PuzzleOptions;
use crate::output::{self, FormatOption};
use crate::{Exit, No, tiles};

/// Judge a game: the skill and the luck of each turn
#[derive(Args)]
#[command(after_help = "\
A turn's loss is the guesses that it costs on average against the best guess.
Its luck is the guesses that its reply saved against the average reply.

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
        console::exit_on_interrupt()?;
        let builder = self.puzzle.builder()?;
        let puzzle = builder.clone().build()?;
        let mut written = Written::new(&self.turns);
        written.look_on_stdin(&puzzle)?;
        let named = self.answer.as_ref().map(|answer| puzzle.word(answer)).transpose()?;
        let clues = written.clues(&puzzle, named.or(written.answer(&puzzle)?))?;
        ensure!(!clues.is_empty(), "there are no guesses to review");
        if let Some(answer) = named {
            check_replies(&puzzle, &clues, answer)?;
        }

        let puzzles = Puzzles::new(builder.mode(written.mode(puzzle.mode())))?;
        let position = match named {
            Some(answer) if !puzzle.is_answer(answer) => Some(puzzles.wide.position(&clues)?),
            _ => puzzles.position(&clues)?,
        };
        let position = position.ok_or_else(|| No(misfit::explain(&puzzles.given, &clues)))?;
        if puzzles.is_wide(&position) {
            output::note(format_args!("the word is outside the answers; {}", puzzles.widening()));
            if !position.is_won() && named.is_none() {
                output::note(format_args!(
                    "or was it a slip? {}",
                    misfit::corrections(&puzzles.given, &clues)
                ));
            }
        }
        verdict::print(&position, self.output.format)?;
        Ok(Exit::Done)
    }
}

/// Checks the replies that were written down against the answer.
fn check_replies(puzzle: &Puzzle, clues: &[Clue], answer: WordId) -> Result<(), No> {
    for &Clue { guess, reply } in clues {
        let due = puzzle.reply(guess, answer);
        if due != reply {
            let (guess, answer) = (puzzle.spell(guess), puzzle.spell(answer));
            let (due, reply) = (tiles::spell(due), tiles::spell(reply));
            return Err(No(format!("if the answer is {answer}, {guess} gets {due}, not {reply}")));
        }
    }
    Ok(())
}
