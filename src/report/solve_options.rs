//! From the options of `solve` to a search.

use std::time::Duration;

use super::standings::Asked;
use crate::search::{Objective, Progress, Search, Shard};
use crate::{Message, Notice, Position, Result, WordId};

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
    pub bound: Option<u32>,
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
        notify: &mut dyn FnMut(&Notice),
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

    /// About how much of its work the search has done, from 0 to 1.
    pub fn share_done(&self, progress: Progress) -> f64 {
        // It must value so many guesses exactly, and only has to dismiss the others.
        let valued =
            if self.bound.is_some() { 1 } else { self.top.unwrap_or(self.guess.len().max(1)) };
        work(progress.done, valued) / work(progress.of, valued)
    }

    /// The words of the opening that are still to be played.
    fn opening_left(
        &self,
        position: &Position,
        notify: &mut dyn FnMut(&Notice),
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
            notify(&Notice::Note(Message::new(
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

/// The work of a search's first `done` guesses, in exact values, if the first `valued` need one.
///
/// The promising guesses come first, and each later one is dismissed sooner. Measured on the
/// built-in lists, the work then grows about as the cube root of their number.
fn work(done: usize, valued: usize) -> f64 {
    let (done, valued) = (done as f64, valued as f64);
    // The second curve leaves the first at the same height and slope.
    if done <= valued { done } else { valued * (3.0 * (done / valued).cbrt() - 2.0) }
}

#[cfg(test)]
mod tests {
    use super::work;

    #[test]
    fn work_is_even_for_exact_values_and_front_loaded_in_a_proof() {
        let share = |done, valued| work(done, valued) / work(10_000, valued);
        assert!((share(2500, usize::MAX) - 0.25).abs() < 1e-9);
        assert!((0.4..0.5).contains(&share(1000, 1)));
        for valued in [1, 200, usize::MAX] {
            assert!((0..=10_000).map(|done| share(done, valued)).is_sorted_by(|a, b| a < b));
        }
    }
}
