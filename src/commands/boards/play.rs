//! `play` on several boards.

use super::explain;
use crate::boards::{Advice, Boards, Turn};
use crate::commands::host::{self, Host};
use crate::commands::play::PlayRequest;
use crate::commands::prompt::Talk;
use crate::commands::setup::Setup;
use crate::session::commoner_answers;
use crate::strategy::Dice;
use crate::wording::counted;
use crate::{Error, Position, Puzzle, Result, WordId};

pub fn play(setup: &Setup, count: usize, request: &PlayRequest, talk: Talk) -> Result<()> {
    let puzzle = setup.puzzle();
    let secrets = match &request.secret {
        Some(text) => {
            named(puzzle, count, text).map_err(|error| error.within_option("secret", None))?
        }
        None => drawn(puzzle, count, request.seed()),
    };
    let boards = Boards::new(puzzle, count, &[])?;
    host::play(setup, request, &mut Secrets { boards, secrets }, talk)
}

fn named(puzzle: &Puzzle, count: usize, text: &str) -> Result<Vec<WordId>> {
    let mut secrets = Vec::new();
    for text in text.split([',', ' ']).filter(|text| !text.is_empty()) {
        let word = puzzle.word(text)?;
        let flaw = match puzzle.is_answer(word) {
            false => Some("is not one of the answers"),
            true => secrets.contains(&word).then_some("comes twice, but the secrets all differ"),
        };
        if let Some(flaw) = flaw {
            return Err(Error::bad_input(format!("{} {flaw}", puzzle.spell(word))));
        }
        secrets.push(word);
    }
    if secrets.len() != count {
        return Err(Error::bad_input(format!(
            "give {count} words with commas between, not {}",
            secrets.len()
        )));
    }
    Ok(secrets)
}

/// Different words from the commoner half of the answers, or from all if those are too few.
fn drawn(puzzle: &Puzzle, count: usize, seed: u64) -> Vec<WordId> {
    let mut words = commoner_answers(puzzle);
    if words.len() < count {
        words = puzzle.answers().collect();
    }
    (0..count as u32)
        .map(|board| words.remove(Dice::new(seed).mix(board).roll(words.len())))
        .collect()
}

struct Secrets<'p> {
    boards: Boards<'p>,
    secrets: Vec<WordId>,
}

impl Host for Secrets<'_> {
    fn greeting(&self) -> String {
        let (count, length) = (self.secrets.len(), self.boards.puzzle().word_length());
        format!("Guess my {count} words of {length} letters. Each guess goes to every board.")
    }

    fn guesses(&self) -> Vec<WordId> {
        self.boards.turns().iter().map(|turn| turn.guess).collect()
    }

    fn guess(&mut self, guess: WordId, shows_all: bool, talk: &mut Talk) -> Result<()> {
        let puzzle = self.boards.puzzle();
        let reply = |(position, &secret): (&Position, _)| {
            (!position.is_won()).then(|| puzzle.reply(guess, secret))
        };
        let replies = self.boards.positions().iter().zip(&self.secrets).map(reply).collect();
        let turns = [self.boards.turns(), &[Turn { guess, replies }]].concat();
        let open = self.boards.open().count();
        self.boards = Boards::new(puzzle, self.secrets.len(), &turns)?;
        talk.show_boards(&self.boards, if shows_all { usize::MAX } else { 1 }, false);
        let left = self.boards.open().count();
        if let Some(board) = self.secrets.iter().position(|&secret| secret == guess)
            && (1..open).contains(&left)
        {
            talk.say(format!(
                "That wins board {}, with {} to go.",
                board + 1,
                counted(left, "board")
            ));
        }
        Ok(())
    }

    fn has_ended(&self) -> Option<bool> {
        let is_won = self.boards.is_won();
        (is_won || self.boards.guesses_left() == Some(0)).then_some(is_won)
    }

    fn hint(&self, talk: &mut Talk) -> Result<()> {
        let boards = &talk.hooks.watch_boards(self.boards.clone());
        let advice = Advice::new(boards)?;
        talk.say(format!(
            "Try {} ({}).",
            boards.puzzle().spell(advice.guess),
            explain(&advice, boards)
        ));
        Ok(())
    }

    fn list_candidates(&self, talk: &mut Talk) {
        talk.list_candidates(&self.boards, false);
    }

    fn reveal(&self) -> String {
        let words: Vec<_> =
            self.secrets.iter().map(|&word| self.boards.puzzle().spell(word)).collect();
        format!("My words were {}.", words.join(" "))
    }
}
