//! What every result says of its puzzle.

use std::fmt;

use serde::Serialize;

use crate::Puzzle;
use crate::search::Merged;

/// The rules, and the sizes of the lists.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PuzzleSummary {
    pub game: &'static str,
    pub mode: &'static str,
    pub max_guesses: Option<u32>,
    pub answers: usize,
    pub guesses: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weights_fingerprint: Option<String>,
}

impl From<&Puzzle> for PuzzleSummary {
    fn from(puzzle: &Puzzle) -> Self {
        Self {
            game: puzzle.game().name(),
            mode: puzzle.mode().name(),
            max_guesses: puzzle.max_guesses(),
            answers: puzzle.answers().len(),
            guesses: puzzle.guesses().len(),
            weights_fingerprint: puzzle.weights_fingerprint().map(str::to_owned),
        }
    }
}

impl From<&Merged> for PuzzleSummary {
    fn from(merged: &Merged) -> Self {
        let &Merged { game, mode, max_guesses, answers, guesses, .. } = merged;
        let weights_fingerprint = merged.weights_fingerprint.clone();
        Self {
            game: game.name(),
            mode: mode.name(),
            max_guesses,
            answers,
            guesses,
            weights_fingerprint,
        }
    }
}

/// As a [`Puzzle`] prints, for a result that is made without the lists.
impl fmt::Display for PuzzleSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { game, mode, max_guesses, answers, guesses, weights_fingerprint } = self;
        let weighted = if weights_fingerprint.is_some() { "weighted " } else { "" };
        let cap = max_guesses.map_or("no cap".to_owned(), |cap| format!("cap {cap}"));
        write!(f, "{game}, {mode} mode, {cap}, {answers} {weighted}answers, {guesses} guesses")
    }
}
