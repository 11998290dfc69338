//! What every strategy can be asked.

use super::{Dice, Plan, Ranking};
use crate::{Position, Puzzle, Result, WordId};

/// A rule for choosing guesses. Only [`rank`](Self::rank) must be written.
///
/// A strategy sees the position and nothing else, so it cannot tell which secrets it is tried on.
/// It holds no randomness either: it names its [`choices`](Self::choices), and the caller draws one
/// by a seed. That lets a sweep ask once for all the games that pass through a position.
pub trait Strategy: Sync {
    /// The `top` best guesses at `position`, with their scores. All must be legal there.
    ///
    /// # Errors
    /// If the strategy cannot play this position.
    fn rank(&self, position: &Position, top: usize) -> Result<Ranking>;

    /// The guesses that it would play, each as likely as the next. By default, just the best.
    ///
    /// # Errors
    /// As for [`rank`](Self::rank).
    fn choices(&self, position: &Position) -> Result<Vec<WordId>> {
        Ok(self.rank(position, 1)?.words().collect())
    }

    /// The guess to play: one of the [`choices`](Self::choices), drawn by `seed` and the clues.
    ///
    /// # Errors
    /// As for [`rank`](Self::rank), or if there is no choice.
    fn choose(&self, position: &Position, seed: u64) -> Result<WordId> {
        Dice::new(seed).choose(position, &self.choices(position)?)
    }

    /// All its games from `position` on, if it finds them together, as a search does. A sweep
    /// then asks nothing more below that position.
    ///
    /// # Errors
    /// As for [`rank`](Self::rank).
    fn plan(&self, _position: &Position) -> Result<Option<Plan>> {
        Ok(None)
    }

    /// Loads whatever pays off over many positions. A sweep calls it once, before any game.
    fn prepare(&self, _puzzle: &Puzzle) {}

    /// As [`prepare`](Self::prepare), for a strategy that heeds the interrupt of `start` in it.
    #[doc(hidden)]
    fn prepare_from(&self, start: &Position) {
        self.prepare(start.puzzle());
    }
}
