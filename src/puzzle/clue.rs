//! Clues, and the ways that people write them.

use super::{Puzzle, WordId};
use crate::wording::quoted;
use crate::{Error, Reply, Result};

/// A guess and the reply that it got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Clue {
    /// The word that was played.
    pub guess: WordId,
    /// What it was told.
    pub reply: Reply,
}

impl Puzzle {
    /// Reads one clue, such as `salet=BBYBG` or, in Jotto, `slate=2`; or several in the form
    /// `salet.BBYBG.drone.BBBBG`.
    ///
    /// A colon serves for `=`. Grey is also `0`, `.`, `-`, `_`, ⬛ or ⬜; yellow `1`, 🟨, 🟦 or 🟪;
    /// and green `2`, 🟩 or 🟧. In Jotto, `5` is an anagram and `win` is the win.
    ///
    /// # Errors
    /// If the text is malformed, the guess is unknown, or no word could give the reply.
    pub fn parse_clues(&self, text: &str) -> Result<Vec<Clue>> {
        let text = text.trim();
        let pairs = match text.rsplit_once(['=', ':']) {
            Some(pair) => vec![pair],
            None => {
                let fields: Vec<_> = text.split('.').collect();
                let (pairs, []) = fields.as_chunks() else {
                    let example = self.game.rule().phrases.example_clue;
                    return Err(Error::bad_input(format!(
                        "{} is not a clue; write the guess and its reply, as in {example}",
                        quoted(text)
                    )));
                };
                pairs.iter().map(|&[guess, reply]| (guess, reply)).collect()
            }
        };
        pairs.into_iter().map(|(guess, reply)| self.clue(self.word(guess)?, reply)).collect()
    }

    /// Reads the reply to `guess`, in any spelling that [`Puzzle::parse_clues`] takes.
    ///
    /// # Errors
    /// If the reply is malformed, or no word could give it.
    pub fn clue(&self, guess: WordId, reply: &str) -> Result<Clue> {
        let clue = Clue { guess, reply: self.parse_reply(reply)? };
        self.check_possible(clue).map(|()| clue)
    }

    /// Reads a reply, to no guess in particular.
    #[doc(hidden)]
    pub fn parse_reply(&self, text: &str) -> Result<Reply> {
        Reply::parse(self.game, self.word_length(), text)
    }

    /// Writes a clue as [`Puzzle::parse_clues`] reads it.
    pub fn spell_clue(&self, clue: Clue) -> String {
        format!("{}={}", self.spell(clue.guess), clue.reply.spell())
    }

    /// Writes each of `clues`.
    #[doc(hidden)]
    pub fn spell_clues(&self, clues: &[Clue]) -> Vec<String> {
        clues.iter().map(|&clue| self.spell_clue(clue)).collect()
    }

    /// Refuses a reply that no string of letters would give.
    pub(super) fn check_possible(&self, clue: Clue) -> Result<()> {
        if self.reply_numbered(clue.reply.number()) != clue.reply {
            return Err(Error::bad_input(format!("{} is a reply of another puzzle", clue.reply)));
        }
        let guess = self.letters(clue.guess);
        let Some((place, why)) = (self.game.rule().flaw)(guess, clue.reply) else { return Ok(()) };
        Err(Error::bad_input(format!(
            "no word could ever give the reply in {}: tile {}, \"{}\", {why}\n{}",
            self.spell_clue(clue),
            place + 1,
            self.alphabet.name(guess.letters()[place]),
            self.describe_corrections(&[clue])
        )))
    }
}
