//! One game of a tree's file, whatever its format.

use super::branch::replay;
use crate::wording::quoted;
use crate::{Error, Puzzle, Reply, Result, WordId};

/// A game as a file has it: its guesses, and the replies that it claims for them, if any.
#[derive(Clone, Default)]
pub(super) struct Entry {
    pub guesses: Vec<WordId>,
    pub replies: Vec<Reply>,
}

impl Entry {
    /// A game that claims no replies.
    pub(super) fn of(puzzle: &Puzzle, words: &[impl AsRef<str>]) -> Result<Self> {
        let guesses: Result<_> =
            words.iter().map(|word| read_guess(puzzle, word.as_ref())).collect();
        Ok(Self { guesses: guesses?, replies: Vec::new() })
    }

    pub(super) fn check_replies(&self, puzzle: &Puzzle) -> Result<()> {
        let mut turns = replay(puzzle, &self.guesses).zip(&self.replies);
        let Some((clue, &claim)) = turns.find(|&(clue, &claim)| clue.reply != claim) else {
            return Ok(());
        };
        Err(Error::wrong_tree(format!(
            "inconsistent branch: \"{}\" stands under the reply {} to \"{}\", but gives {}",
            puzzle.spell(self.guesses[self.guesses.len() - 1]),
            claim.spell(),
            puzzle.spell(clue.guess),
            clue.reply.spell(),
        )))
    }
}

/// Looks a guess up. A word outside the list is a wrong tree; anything else is a malformed one.
pub(super) fn read_guess(puzzle: &Puzzle, text: &str) -> Result<WordId> {
    let (own, length) = (puzzle.tiling().length(text.trim()), puzzle.word_length());
    if own != length {
        let message = format!("expected a word of {length} letters, but found {}", quoted(text));
        return Err(Error::bad_input(message));
    }
    puzzle.word(text).map_err(|error| Error::wrong_tree(format!("illegal guess: {error}")))
}
