//! Fixed first guesses, ahead of another strategy.

use super::strategy::{Plan, Ranking, Strategy};
use crate::{Position, Result, WordId};

/// Plays some words in turn, whatever the replies, and then hands over to a strategy. It hands
/// over early if the next word is illegal or one candidate is left.
pub struct Opening<'s> {
    words: Vec<WordId>,
    then: &'s dyn Strategy,
}

impl<'s> Opening<'s> {
    /// Opens with `words`, and `then` plays on.
    pub fn new(words: impl IntoIterator<Item = WordId>, then: &'s dyn Strategy) -> Self {
        Self { words: words.into_iter().collect(), then }
    }

    fn due(&self, position: &Position) -> Option<WordId> {
        Self::due_of(&self.words, position)
    }

    /// The word to play next, if the game has followed the opening `words` so far and can go on
    /// with it.
    pub(crate) fn due_of(words: &[WordId], position: &Position) -> Option<WordId> {
        let clues = position.clues();
        let followed = clues.iter().zip(words).all(|(clue, &word)| clue.guess == word);
        let due = *words.get(clues.len())?;
        (followed && position.candidate_count() > 1 && position.check_guess(due).is_ok())
            .then_some(due)
    }
}

impl Strategy for Opening<'_> {
    /// While a word is due, it is the only guess, with a score of 1.
    fn rank(&self, position: &Position, top: usize) -> Result<Ranking> {
        match self.due(position) {
            Some(word) => Ranking::highest(position, [(word, 1.0)], top),
            None => self.then.rank(position, top),
        }
    }

    fn choices(&self, position: &Position) -> Result<Vec<WordId>> {
        self.due(position).map_or_else(|| self.then.choices(position), |word| Ok(vec![word]))
    }

    fn plan(&self, position: &Position) -> Result<Option<Plan>> {
        self.due(position).map_or_else(|| self.then.plan(position), |_| Ok(None))
    }

    fn prepare(&self, start: &Position) {
        self.then.prepare(start);
    }
}
