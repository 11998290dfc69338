//! A person guesses the program's word.

use std::sync::atomic::AtomicBool;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use super::paper::{Mark, Paper};
use super::puzzles::Puzzles;
use crate::puzzle::ALL_ANSWERS;
use crate::review::{Advice, Coach};
use crate::{Clue, Error, ErrorKind, Position, Puzzle, Result, WordId, sort};

/// Each hint of a turn gives away more than the one before.
#[derive(Clone, Debug, PartialEq)]
pub enum Hint {
    /// A letter of the secret, now marked in. `None` if all of them were.
    Letter(Option<String>),
    /// The best guess.
    Guess(Advice),
    /// The words that still fit.
    Candidates(Vec<WordId>),
}

/// The person's side of a [`Play`](super::Play): the guesses, the paper and the hints.
pub struct Player<'p> {
    position: Position<'p>,
    secret: WordId,
    paper: Paper<'p>,
    is_bare: bool,
    coach: Coach<'p>,
    hints_this_turn: usize,
}

impl<'p> Player<'p> {
    /// A player who is to find a word from the commoner half of the answers, or from all of them if
    /// there are no counts to tell by.
    ///
    /// People share seeds, so a seed's word stays the same from release to release.
    pub fn with_drawn_secret(puzzles: &'p Puzzles, seed: u64) -> Self {
        let commoner = commoner_answers(puzzles.given());
        let secret = commoner.choose(&mut Pcg64::seed_from_u64(seed));
        Self::new(puzzles, *secret.expect("the median word is among them"))
    }

    /// A player who is to find the word that is spelt `text`.
    ///
    /// # Errors
    /// If the word is unknown, or is only a guess in a game whose secrets come from a list.
    pub fn with_secret(puzzles: &'p Puzzles, text: &str) -> Result<Self> {
        let given = puzzles.given();
        let secret = given.word(text)?;
        given.check_scorable(secret)?;
        if !given.game().rule().has_free_secrets {
            given.check_answer(secret).map_err(|error| error.with_remedy(ALL_ANSWERS))?;
        }
        Ok(Self::new(puzzles, secret))
    }

    fn new(puzzles: &'p Puzzles, secret: WordId) -> Self {
        let puzzle = puzzles.holding(secret);
        Self {
            position: puzzle.start(),
            secret,
            paper: Paper::new(puzzle),
            is_bare: false,
            coach: puzzles.coach(puzzle),
            hints_this_turn: 0,
        }
    }

    /// Refuses all help: hints, marks and deductions.
    #[must_use]
    pub fn bare(self) -> Self {
        Self { is_bare: true, ..self }
    }

    /// Makes the search for a [`hint`](Self::hint) fail, and change nothing, while `flag` is set.
    #[must_use]
    pub fn interrupt(self, flag: &'p AtomicBool) -> Self {
        Self { position: self.position.interrupt(flag), ..self }
    }

    /// The position after the guesses so far.
    pub fn position(&self) -> &Position<'p> {
        &self.position
    }

    /// The word to be found.
    pub fn secret(&self) -> WordId {
        self.secret
    }

    /// The alphabet, as marked so far.
    pub fn paper(&self) -> &Paper<'p> {
        &self.paper
    }

    /// Whether all help is refused.
    pub fn is_bare(&self) -> bool {
        self.is_bare
    }

    /// Whether the word is found or the guesses have run out.
    pub fn is_done(&self) -> bool {
        self.position.is_won() || self.position.guesses_left() == Some(0)
    }

    pub(super) fn guess(&mut self, guess: WordId) -> Result<Clue> {
        let clue = Clue { guess, reply: self.position.puzzle().reply(guess, self.secret) };
        self.position = self.position.after(clue)?;
        self.hints_this_turn = 0;
        self.paper.note(clue);
        Ok(clue)
    }

    /// Marks all of `letters` on the paper, or none.
    ///
    /// # Errors
    /// If the game is bare, there are no letters, or one is in no word.
    pub fn mark(&mut self, letters: &str, mark: Mark) -> Result<()> {
        self.check_help()?;
        self.paper.mark(letters, mark)
    }

    /// Marks the letters that the replies settle. Returns those that changed, with their old marks.
    ///
    /// # Errors
    /// If the game is bare.
    pub fn deduce(&mut self) -> Result<Vec<(String, Mark)>> {
        self.check_help()?;
        Ok(self.paper.deduce(self.position.clues()))
    }

    /// The next hint of this turn.
    ///
    /// # Errors
    /// If the game is bare, or the search for the best guess fails or is interrupted.
    pub fn hint(&mut self) -> Result<Hint> {
        self.check_help()?;
        let hint = match self.hints_this_turn {
            0 => Ok(Hint::Letter(self.paper.reveal(self.secret))),
            1 => self.coach.advise_promptly(&self.position, &mut |_| {}).map(Hint::Guess),
            _ => Ok(Hint::Candidates(self.position.candidates().collect())),
        };
        // A search that failed would fail again, but one that was interrupted is still owed.
        if !hint.as_ref().is_err_and(|error| error.kind() == ErrorKind::Interrupted) {
            self.hints_this_turn += 1;
        }
        hint
    }

    fn check_help(&self) -> Result<()> {
        if self.is_bare {
            return Err(Error::bad_input("a bare game has no help"));
        }
        Ok(())
    }
}

/// The commoner half of the answers, or all of them if there are no counts to tell by.
pub(crate) fn commoner_answers(puzzle: &Puzzle) -> Vec<WordId> {
    let mut counts: Vec<_> = puzzle.answers().map(|word| puzzle.count(word)).collect();
    sort::by(&mut counts, f64::total_cmp);
    let median = counts[counts.len() / 2];
    puzzle.answers().filter(|&word| puzzle.count(word) >= median).collect()
}
