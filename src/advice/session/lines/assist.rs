//! Help with a game, at a prompt.

use super::dialogue::{Dialogue, Need};
use super::pondering::Pondering;
use super::replies::{self, Heard};
use super::script::{Script, Speech};
use crate::session::guesser::Guesser;
use crate::wording::counted;
use crate::{Clue, Result};

/// A [`Guesser`] that suggests guesses, and is told their replies in lines.
pub struct AssistDialogue<'p> {
    guesser: Guesser<'p>,
    script: Script,
    has_left: bool,
}

impl<'p> AssistDialogue<'p> {
    /// Begins by saying how to reply.
    pub fn new(guesser: Guesser<'p>) -> Self {
        let mut script = Script::default();
        replies::state_rules(guesser.puzzles().given(), &mut script);
        script.say(replies::how_to_reply(&guesser));
        script.say("If you play another word, type WORD=REPLY. Also: undo, words, help, quit.");
        Self { guesser, script, has_left: false }
    }

    /// Starts from clues that were played before.
    ///
    /// # Errors
    /// As for [`Guesser::resume`].
    pub fn resume(&mut self, clues: &[Clue]) -> Result<()> {
        self.guesser.resume(clues)?;
        replies::acknowledge(&self.guesser, clues, &mut self.script);
        self.close_if_found();
        Ok(())
    }

    fn close_if_found(&mut self) {
        if self.guesser.is_found() {
            self.script.say(format!("Solved in {}.", counted(self.guesser.clues().len(), "guess")));
        }
    }
}

impl Dialogue for AssistDialogue<'_> {
    fn take_speech(&mut self) -> Vec<Speech> {
        self.script.take()
    }

    fn need(&self) -> Need {
        if self.has_left || self.guesser.is_found() {
            return Need::Nothing;
        }
        replies::need(&self.guesser)
    }

    fn hear(&mut self, line: &str) {
        match replies::hear(&mut self.guesser, line, &mut self.script) {
            Heard::Stay => self.close_if_found(),
            Heard::Quit => self.leave(),
        }
    }

    fn think(&mut self) -> Result<()> {
        replies::think(&mut self.guesser, &mut self.script)
    }

    fn pondering(&self) -> Option<Pondering<'_>> {
        self.guesser.unsearched().map(|position| Pondering(position.puzzle()))
    }

    fn leave(&mut self) {
        self.has_left = true;
    }
}
