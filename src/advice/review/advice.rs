//! What a coach says about a position.

use crate::WordId;

/// The best guess and three runners-up.
pub(super) const SUGGESTIONS: usize = 4;

/// The guesses that a [`Coach`](super::Coach) would play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// The best guess, and then a few runners-up.
    pub suggestions: Vec<Suggestion>,
    /// Whether the first is proven best or, if it has no total, that no guess is sure to win.
    pub proven: bool,
}

/// A guess, and what it leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suggestion {
    /// The word to play.
    pub guess: WordId,
    /// The guesses from here on, added up over the candidates with their weights, if a way was
    /// found to win every game within the cap.
    pub total: Option<u64>,
    /// Whether no strategy that starts with this guess has a lower total.
    pub exact: bool,
}

impl Advice {
    /// The guess to play.
    pub fn best(&self) -> Suggestion {
        self.suggestions[0]
    }
}
