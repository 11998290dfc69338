//! From the options of `solve` to a search.

use std::time::Duration;

use super::standings::Asked;
use crate::search::{Objective, Search, Shard};
use crate::{Message, Position, Remark, Result, WordId};

/// What a user asks of `solve`. Each field is named for its option.
#[derive(Clone, Debug, Default)]
pub struct SolveOptions {
    pub guess: Vec<String>,
    /// It may spell out the guesses of the position's clues.
    pub opening: Vec<String>,
    pub best_pair: bool,
    pub top: Option<usize>,
    pub minimize: Objective,
    pub beam: Option<usize>,
    pub time_limit: Option<Duration>,
    pub bound: Option<u64>,
    pub shard: Option<Shard>,
    pub wants_tree: bool,
    pub histogram: bool,
}

impl SolveOptions {
    /// The search at `position`, and how to read its solution.
    ///
    /// # Errors
    /// If a word is unknown, or the options do not go together.
    pub fn search<'a>(
        &self,
        position: &'a Position,
        notify: &mut dyn FnMut(&Remark),
    ) -> Result<(Search<'a>, Asked)> {
        let puzzle = position.puzzle();
        let guesses =
            self.guess.iter().map(|word| puzzle.word(word)).collect::<Result<Vec<_>>>()?;
        let asked = Asked {
            objective: self.minimize,
            named_guesses: !guesses.is_empty(),
            shard: self.shard,
            opening: self.opening_left(position, notify)?,
            best_pair: self.best_pair,
            histogram: self.histogram,
        };
        let mut search = Search::new(position).minimize(self.minimize);
        if !guesses.is_empty() {
            search = search.guesses(guesses);
        }
        if !asked.opening.is_empty() {
            search = search.opening(asked.opening.clone());
        }
        if self.best_pair {
            search = search.best_pair();
        }
        if self.wants_tree || self.histogram {
            search = search.with_tree();
        }
        search = apply(search, self.top, Search::top);
        search = apply(search, self.beam, Search::beam);
        search = apply(search, self.time_limit, Search::time_limit);
        search = apply(search, self.bound, Search::bound);
        Ok((apply(search, self.shard, Search::shard), asked))
    }

    /// The words of the opening that are still to be played.
    fn opening_left(
        &self,
        position: &Position,
        notify: &mut dyn FnMut(&Remark),
    ) -> Result<Vec<WordId>> {
        let word = |text: &String| {
            position.puzzle().word(text).map_err(|error| error.within("the opening"))
        };
        let words = self.opening.iter().map(word).collect::<Result<Vec<_>>>()?;
        let clues = position.clues();
        let followed =
            words.iter().zip(clues).take_while(|&(&word, clue)| word == clue.guess).count();
        if followed == 0 {
            return Ok(words);
        }
        if followed < clues.len() || followed == words.len() {
            notify(&Remark::Note(Message::new(
                "the opening is over: the clues have left it, or passed its end",
            )));
            return Ok(Vec::new());
        }
        Ok(words[followed..].to_vec())
    }
}

/// Sets an option of the search, if it was given.
fn apply<'a, T>(
    search: Search<'a>,
    option: Option<T>,
    set: impl FnOnce(Search<'a>, T) -> Search<'a>,
) -> Search<'a> {
    match option {
        Some(value) => set(search, value),
        None => search,
    }
}
