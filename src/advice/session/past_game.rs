//! A game that was played elsewhere, made ready for a review.

use super::puzzles::Puzzles;
use crate::input::pasted::WrittenGame;
use crate::puzzle::misfit;
use crate::{Clue, Error, ErrorKind, Position, Puzzle, PuzzleBuilder, Result, WordId};

/// The clues of a written game, with the puzzle to judge them in.
#[derive(Debug)]
pub struct PastGame {
    puzzles: Puzzles,
    clues: Vec<Clue>,
    /// The word that was to be found, if the player named it.
    answer: Option<WordId>,
}

impl PastGame {
    /// Reads a game, in hard mode if its grid says so. Without an `answer`, a bare last guess is
    /// it.
    ///
    /// # Errors
    /// If the game is empty or malformed, and [`ErrorKind::NothingFits`] if `answer` would not have
    /// given its replies.
    pub fn new(
        builder: PuzzleBuilder,
        written: &WrittenGame,
        answer: Option<&str>,
    ) -> Result<Self> {
        let puzzle = builder.clone().build()?;
        let answer = answer.map(|answer| puzzle.word(answer)).transpose()?;
        let clues = written.clues(&puzzle, answer.or(written.answer(&puzzle)?))?;
        if clues.is_empty() {
            return Err(Error::bad_input("there are no guesses to review"));
        }
        if let Some(answer) = answer {
            check_replies(&puzzle, &clues, answer)?;
        }
        let puzzles = Puzzles::new(builder.mode(written.mode(puzzle.mode())))?;
        Ok(Self { puzzles, clues, answer })
    }

    /// The puzzle that was asked for, and the wider ones.
    pub fn puzzles(&self) -> &Puzzles {
        &self.puzzles
    }

    /// The word that was to be found, if the player named it.
    pub fn answer(&self) -> Option<WordId> {
        self.answer
    }

    /// Where the game ended, in the first puzzle that could have had it.
    ///
    /// # Errors
    /// As for [`misfit::position`].
    pub fn position(&self) -> Result<Position<'_>> {
        if let Some(answer) = self.answer {
            return self.puzzles.holding(answer).position(&self.clues);
        }
        let position = self.puzzles.position(&self.clues)?;
        position.ok_or_else(|| misfit::explain(self.puzzles.given(), &self.clues))
    }

    /// What the player should know of `position`, which is the game's own.
    pub fn notes(&self, position: &Position) -> Vec<String> {
        let step = self.puzzles.step(position);
        let mut notes = Vec::new();
        if let Some(wider) = step.wider_list() {
            notes.push(format!("the word is outside the answers; widening to {wider}"));
        }
        if !position.is_won() && self.answer.is_none() && self.puzzles.suggests_slip(position) {
            let corrections = self.puzzles.given().describe_corrections(&self.clues);
            notes.push(format!("or was it a slip? {corrections}"));
        }
        notes
    }
}

/// Checks the replies that were written down against the answer.
fn check_replies(puzzle: &Puzzle, clues: &[Clue], answer: WordId) -> Result<()> {
    for &Clue { guess, reply } in clues {
        let due = puzzle.reply(guess, answer);
        if due != reply {
            let message = format!(
                "if the answer is {}, {} gets {}, not {}",
                puzzle.spell(answer),
                puzzle.spell(guess),
                due.spell(),
                reply.spell()
            );
            return Err(Error::new(ErrorKind::NothingFits, message));
        }
    }
    Ok(())
}
