//! Playing a strategy against many secrets.
//!
//! ```
//! use jottle::{Lists, Puzzle, strategy::OneStep, sweep::Sweep};
//! let puzzle = Puzzle::builtin(Lists::Original).build()?;
//! let outcome = Sweep::new(&puzzle.start()).run(&OneStep::MostParts)?;
//! assert_eq!(outcome.statistics().total(), 7949);
//! # Ok::<(), jottle::Error>(())
//! ```

mod secrets;
mod statistics;
mod walk;

pub use secrets::Secrets;
pub use statistics::Statistics;

use crate::strategy::Strategy;
use crate::{Error, Position, Result, WordId};

/// A sweep, ready to [`run`](Self::run) with any strategy. Games are played to the end, cap or not.
#[derive(Clone)]
#[must_use]
pub struct Sweep<'a> {
    position: &'a Position<'a>,
    secrets: Vec<WordId>,
    seed: u64,
    on_progress: &'a (dyn Fn(usize) + Sync),
}

impl<'a> Sweep<'a> {
    /// A game from `position` for each of its candidates.
    pub fn new(position: &'a Position<'a>) -> Self {
        Self { position, secrets: position.candidates().collect(), seed: 0, on_progress: &|_| {} }
    }

    /// Plays just these secrets, once each. The strategy is not told, so each game goes as it
    /// would among any others.
    pub fn secrets(self, secrets: impl IntoIterator<Item = WordId>) -> Self {
        let mut secrets: Vec<_> = secrets.into_iter().collect();
        secrets.sort_unstable();
        secrets.dedup();
        Self { secrets, ..self }
    }

    /// Seeds the draws among a strategy's choices, which each game makes anew. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Calls `handler`, from any thread, with the number of games that have just ended.
    pub fn on_progress(self, handler: &'a (dyn Fn(usize) + Sync)) -> Self {
        Self { on_progress: handler, ..self }
    }

    /// Plays the games.
    ///
    /// # Errors
    /// If a secret is not a candidate, or the strategy fails, breaks the rules or goes in circles.
    pub fn run(&self, strategy: &dyn Strategy) -> Result<Outcome> {
        let (position, puzzle) = (self.position, self.position.puzzle());
        position.check_unfinished()?;
        if let Some(&stray) = self.secrets.iter().find(|&&word| !position.is_candidate(word)) {
            let word = puzzle.spell(stray);
            return Err(Error::bad_input(format!("the secret \"{word}\" cannot be the answer")));
        }
        strategy.prepare(puzzle);
        walk::walk(self, strategy)
    }
}

/// The games of a sweep.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// In the order of their last words, the secrets.
    games: Vec<Vec<WordId>>,
    guesses_left: Option<u32>,
    proven: Option<bool>,
}

impl Outcome {
    /// The guesses of each game, the last being its secret. The secrets are in order.
    pub fn games(&self) -> impl ExactSizeIterator<Item = &[WordId]> {
        self.games.iter().map(Vec::as_slice)
    }

    /// The guesses that found `secret`, if it was played.
    pub fn game(&self, secret: WordId) -> Option<&[WordId]> {
        let found = self.games.binary_search_by_key(&Some(&secret), |game| game.last());
        found.ok().map(|index| &self.games[index][..])
    }

    /// The figures for all the games.
    pub fn statistics(&self) -> Statistics {
        Statistics::new(self.games(), self.guesses_left)
    }

    /// If the strategy handed over [plans](Strategy::plan), whether all of them are proven best.
    pub fn proven(&self) -> Option<bool> {
        self.proven
    }
}
