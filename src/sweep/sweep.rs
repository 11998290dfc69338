//! Saying which games to play.

use super::outcome::Outcome;
use super::walk::Walk;
use crate::strategy::Strategy;
use crate::{Error, Position, Result, WordId};

/// A sweep, ready to [`run`](Self::run) with any strategy. Games are played to the end, cap or not.
#[derive(Clone)]
#[must_use]
pub struct Sweep<'a> {
    position: &'a Position<'a>,
    secrets: Vec<WordId>,
    seed: u64,
    in_turn: bool,
    on_progress: &'a (dyn Fn(usize) + Sync),
}

impl<'a> Sweep<'a> {
    /// A game from `position` for each of its candidates.
    pub fn new(position: &'a Position<'a>) -> Self {
        let secrets = position.candidates().collect();
        Self { position, secrets, seed: 0, in_turn: false, on_progress: &|_| {} }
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

    /// Whether to ask the strategy about one position at a time, those with fewer games first.
    pub(super) fn in_turn(self, in_turn: bool) -> Self {
        Self { in_turn, ..self }
    }

    /// Calls `handler`, from any thread, with the number of games that have just ended.
    pub fn on_progress(self, handler: &'a (dyn Fn(usize) + Sync)) -> Self {
        Self { on_progress: handler, ..self }
    }

    /// Plays the games.
    ///
    /// # Errors
    /// If a secret is not a candidate, or the strategy fails, breaks the rules or goes in circles.
    /// [`ErrorKind::Interrupted`](crate::ErrorKind::Interrupted) once the flag of
    /// [`Position::interrupt`] is set.
    pub fn run(&self, strategy: &dyn Strategy) -> Result<Outcome> {
        let (position, puzzle) = (self.position, self.position.puzzle());
        position.check_unfinished()?;
        position.check_interrupt()?;
        if let Some(&stray) = self.secrets.iter().find(|&&word| !position.is_candidate(word)) {
            let word = puzzle.spell(stray);
            return Err(Error::bad_input(format!("the secret \"{word}\" cannot be the answer")));
        }
        strategy.prepare(position);
        Walk::new(position, strategy, self.seed, self.on_progress).play(&self.secrets, self.in_turn)
    }
}
