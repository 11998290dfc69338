//! Games that a strategy finds together.

use crate::WordId;

/// A strategy's games from one position on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// For each candidate, in any order, the guesses that end with it.
    pub games: Vec<Vec<WordId>>,
    /// Whether no other plan is better.
    pub proven: bool,
}

impl Plan {
    /// A plan of these games.
    pub fn new(games: impl IntoIterator<Item = impl Into<Vec<WordId>>>, proven: bool) -> Self {
        Self { games: games.into_iter().map(Into::into).collect(), proven }
    }
}
