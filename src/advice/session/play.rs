//! A game against the program: whose turn it is, and how it ends.

use super::guesser::{Fit, Guesser};
use super::paper::BoardRow;
use super::player::Player;
use crate::{Clue, Error, Result, WordId};

/// Where a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The person is to guess.
    PlayersTurn,
    /// The opponent is to guess, or awaits a reply.
    OpponentsTurn,
    /// Nobody is.
    Over(Ending),
}

/// How a game ended, for the person.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Only the person found the word.
    Won,
    /// Both did, in the same number of guesses.
    Drawn,
    /// Only the opponent did.
    Lost,
    /// Neither did within the cap.
    OutOfGuesses,
    /// The person asked to see the word.
    GaveUp,
    /// The person left without seeing it.
    Left,
}

/// A game in rounds. The person goes first, and an opponent always gets as many guesses.
pub struct Play<'p> {
    /// The person's side.
    pub player: Player<'p>,
    /// The program's side, in a game head to head.
    pub opponent: Option<Guesser<'p>>,
    /// The person's own word, if the program has been told it to score its guesses by.
    players_word: Option<WordId>,
    /// Set if the person stops the game.
    cut_short: Option<Ending>,
}

impl<'p> Play<'p> {
    /// A game that has yet to begin.
    pub fn new(player: Player<'p>, opponent: Option<Guesser<'p>>) -> Self {
        Self { player, opponent, players_word: None, cut_short: None }
    }

    /// Whose turn it is, or how the game ended.
    pub fn stage(&self) -> Stage {
        if let Some(ending) = self.cut_short {
            return Stage::Over(ending);
        }
        if let Some(opponent) = &self.opponent {
            let position = self.player.position();
            if opponent.is_found() {
                return Stage::Over(if position.is_won() { Ending::Drawn } else { Ending::Lost });
            }
            if opponent.fit() == Fit::Nothing || opponent.clues().len() < position.clues().len() {
                return Stage::OpponentsTurn;
            }
        }
        self.own_ending().map_or(Stage::PlayersTurn, Stage::Over)
    }

    /// Plays the person's guess, and gives its reply.
    ///
    /// # Errors
    /// If it is not the person's turn, or the mode forbids the guess. That costs no turn.
    pub fn guess(&mut self, guess: WordId) -> Result<Clue> {
        match self.stage() {
            Stage::PlayersTurn => self.player.guess(guess),
            Stage::OpponentsTurn => Err(Error::bad_input("it is my turn to guess")),
            Stage::Over(_) => Err(Error::bad_input("the game is over")),
        }
    }

    /// Takes the person's word, and from then on scores the opponent's guesses by it. The guesses so
    /// far are scored again. The opponent does not see the word when it chooses a guess.
    ///
    /// # Errors
    /// If there is no opponent, or its guesses so far could not have been played against the word.
    pub fn tell_word(&mut self, word: WordId) -> Result<()> {
        let opponent = self
            .opponent
            .as_mut()
            .ok_or_else(|| Error::bad_input("nobody is guessing your word"))?;
        let puzzle = opponent.puzzles().given();
        // While nothing fits, the guess that is asked about has been played.
        let asked = opponent.asked().filter(|_| opponent.fit() != Fit::Nothing);
        let guesses = opponent.clues().iter().map(|clue| clue.guess).chain(asked);
        let mut clues: Vec<_> =
            guesses.map(|guess| Clue { guess, reply: puzzle.reply(guess, word) }).collect();
        clues.truncate(
            clues.iter().position(|clue| clue.reply.is_win()).map_or(clues.len(), |win| win + 1),
        );
        opponent.resume(&clues)?;
        self.players_word = Some(word);
        Ok(())
    }

    /// Gives the opponent's guess its reply, if the person's word is known.
    ///
    /// # Errors
    /// As for [`Guesser::take`].
    pub fn score_opponent(&mut self) -> Result<Option<Clue>> {
        let (Some(opponent), Some(word)) = (&mut self.opponent, self.players_word) else {
            return Ok(None);
        };
        let Some(guess) = opponent.asked() else { return Ok(None) };
        let clue = Clue { guess, reply: opponent.puzzles().given().reply(guess, word) };
        opponent.take(&[clue])?;
        Ok(Some(clue))
    }

    /// Whether the program scores its own guesses.
    pub fn knows_players_word(&self) -> bool {
        self.players_word.is_some()
    }

    /// Both halves of the score sheet: for each round, the person's row and any of the opponent's.
    pub(crate) fn sheet(&self) -> Vec<(BoardRow, Option<BoardRow>)> {
        let position = self.player.position();
        let theirs = self.opponent.as_ref().map_or(&[][..], Guesser::clues);
        let round = |(turn, &clue): (usize, &Clue)| {
            (
                self.player.paper().row(clue),
                theirs.get(turn).map(|&clue| BoardRow::of(position.puzzle(), clue)),
            )
        };
        position.clues().iter().enumerate().map(round).collect()
    }

    /// Ends the game, so that the word may be shown.
    pub fn give_up(&mut self) {
        self.stop(Ending::GaveUp);
    }

    /// Ends the game, with the word kept secret.
    pub fn leave(&mut self) {
        self.stop(Ending::Left);
    }

    /// A person who is done keeps that result, and the opponent loses its last guess.
    fn stop(&mut self, ending: Ending) {
        if !matches!(self.stage(), Stage::Over(_)) {
            self.cut_short = Some(self.own_ending().unwrap_or(ending));
        }
    }

    /// How the game ends if the opponent finds nothing, once the person is done.
    fn own_ending(&self) -> Option<Ending> {
        if self.player.position().is_won() {
            return Some(Ending::Won);
        }
        self.player.is_done().then_some(Ending::OutOfGuesses)
    }
}
