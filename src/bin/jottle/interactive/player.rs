//! A person guesses the program's word.

use anyhow::Result;
use jottle::review::Coach;
use jottle::{Clue, Game, Position, Puzzle, WordId};

use super::adviser::{Adviser, Pick};
use super::console::{self, Console, say};
use super::guesser::list;
use super::paper::{Mark, Paper};
use crate::output::{self, counted};
use crate::tiles;

/// How a person's turn ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Move {
    Guessed,
    GaveUp,
    Quit,
}

pub struct Player<'p> {
    position: Position<'p>,
    secret: WordId,
    paper: Paper<'p>,
    /// Whether all help is hidden.
    bare: bool,
    adviser: Adviser<'p>,
    hints_this_turn: usize,
}

impl<'p> Player<'p> {
    /// `secret` must be one of the answers.
    pub fn new(puzzle: &'p Puzzle, secret: WordId, bare: bool) -> Self {
        let (paper, adviser) = (Paper::new(puzzle), Adviser::Coach(Coach::new(puzzle)));
        Self { position: puzzle.start(), secret, paper, bare, adviser, hints_this_turn: 0 }
    }

    pub fn position(&self) -> &Position<'p> {
        &self.position
    }

    /// Reads lines until one is a legal guess, or the person stops.
    pub fn turn(&mut self, console: &mut Console) -> Result<Move> {
        let puzzle = self.position.puzzle();
        let cap = puzzle.max_guesses().map_or(String::new(), |cap| format!(" of {cap}"));
        let prompt = format!("guess {}{cap}> ", self.position.clues().len() + 1);
        while let Some(line) = console.ask(&prompt)? {
            // A word of the list is always a guess, even if it is "hint"; "/hint" never is.
            let word = puzzle.word(&line);
            let next = word.clone().and_then(|guess| {
                self.position.after(Clue { guess, reply: puzzle.reply(guess, self.secret) })
            });
            let line = line.to_lowercase();
            let command = if word.is_ok() { "" } else { line.trim_start_matches('/') };
            match (command.split_once(' ').unwrap_or((command, "")), next) {
                (("quit" | "exit" | "q", ""), _) => return Ok(Move::Quit),
                (("give", "up") | ("giveup", ""), _) => return Ok(Move::GaveUp),
                (("help" | "?", ""), _) => say(self.help())?,
                (("hint" | "show" | "deduce" | "in" | "out" | "open", _), _) if self.bare => {
                    console::object("--bare hides all help")?
                }
                (("hint", ""), _) => self.hint()?,
                (("show", ""), _) => self.show(0)?,
                (("deduce", ""), _) => self.deduce()?,
                (("in", letters), _) => self.mark(letters, Mark::In)?,
                (("out", letters), _) => self.mark(letters, Mark::Out)?,
                (("open", letters), _) => self.mark(letters, Mark::Open)?,
                (_, Ok(next)) => return self.advance(next).map(|()| Move::Guessed),
                (_, Err(reason)) => console::object(reason)?,
            }
        }
        Ok(Move::Quit)
    }

    fn advance(&mut self, next: Position<'p>) -> Result<()> {
        let turn = self.position.clues().len();
        let clue = next.clues()[turn];
        (self.position, self.hints_this_turn) = (next, 0);
        self.paper.note(clue);
        // A transcript has the earlier rows already; on a screen, they are best seen together.
        self.show(if output::is_terminal() && !self.bare { 0 } else { turn })?;
        let puzzle = self.position.puzzle();
        if puzzle.game() == Game::Jotto
            && clue.reply.jots() == puzzle.word_length()
            && !clue.reply.is_win()
        {
            say("The right letters, in another order.")?;
        }
        Ok(())
    }

    /// Prints the rows from `first` on, and the alphabet while it is of use.
    fn show(&self, first: usize) -> Result<()> {
        self.position.clues()[first..].iter().try_for_each(|&clue| self.paper.print_row(clue))?;
        let is_over = self.position.is_won() || self.position.guesses_left() == Some(0);
        if self.bare || is_over { Ok(()) } else { self.paper.print_alphabet() }
    }

    fn mark(&mut self, letters: &str, mark: Mark) -> Result<()> {
        match self.paper.mark(letters, mark) {
            Ok(()) => self.show(0),
            Err(reason) => console::object(reason),
        }
    }

    fn deduce(&mut self) -> Result<()> {
        let changed = self.paper.deduce(self.position.clues());
        if changed.is_empty() {
            return say("The replies settle no more letters yet.");
        }
        for (letter, _) in changed.into_iter().filter(|&(_, old)| old != Mark::Open) {
            say(format_args!("Your mark on {} went against the replies.", tiles::capital(letter)))?;
        }
        self.show(0)
    }

    /// Each hint of a turn gives away more than the one before.
    fn hint(&mut self) -> Result<()> {
        self.hints_this_turn += 1;
        match self.hints_this_turn {
            1 => {
                let left = counted(self.position.candidate_count(), "word");
                let letter = (self.paper.reveal(self.secret)).map_or(String::new(), |letter| {
                    format!(" Mine has the letter {}.", tiles::capital(letter))
                });
                say(format_args!("{left} left.{letter} Another hint names the best guess."))
            }
            2 => match self.adviser.pick(&self.position) {
                Ok(Pick { guess, reason, .. }) => {
                    let word = self.position.puzzle().spell(guess);
                    say(format_args!("Try {word} ({reason}).\nAnother hint lists the words left."))
                }
                Err(reason) => say(format_args!("I cannot search for the best guess: {reason}")),
            },
            _ => list(&self.position),
        }
    }

    fn help(&self) -> String {
        let replies = match self.position.puzzle().game() {
            Game::Jotto => "The reply is the number of letters that it shares with my word.",
            _ => "In the reply, G is the right place, Y another place, B neither.",
        };
        let aids = "
  hint         a letter; then the best guess; then the words left
  in LETTERS   mark letters as in the word; out and open work the same way
  deduce       mark the letters that the replies settle
  show         the guesses so far, and the alphabet";
        format!(
            "Type a word. {replies}{}
  give up      see the word
  quit         leave
If a command is also a word, put / before it.",
            if self.bare { "" } else { aids }
        )
    }
}
