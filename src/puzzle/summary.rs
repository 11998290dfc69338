//! A puzzle without its lists, as results state it.

use std::fmt;

use serde::Serialize;

use super::Puzzle;

/// The rules, and the sizes of the lists.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct PuzzleSummary {
    /// The game.
    pub game: &'static str,
    /// The mode.
    pub mode: &'static str,
    /// The cap for a whole game, if there is one.
    pub max_guesses: Option<u32>,
    /// The number of answers.
    pub answers: usize,
    /// The number of legal guesses, the answers among them.
    pub guesses: usize,
    /// A hash of the weights, if there are any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weights_fingerprint: Option<String>,
    /// The number of boards, if there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub boards: Option<usize>,
    /// The word that is to be forced, in Absurdle's challenge mode.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    /// Whether the real game takes guesses that the list lacks, as Nerdle does.
    #[serde(skip)]
    pub(crate) has_unlisted_guesses: bool,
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
            boards: None,
            target: None,
            has_unlisted_guesses: puzzle.has_unlisted_guesses(),
        }
    }
}

impl fmt::Display for PuzzleSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { game, mode, max_guesses, answers, guesses, weights_fingerprint, .. } = self;
        let weighted = if weights_fingerprint.is_some() { "weighted " } else { "" };
        let cap = max_guesses.map_or("no cap".to_owned(), |cap| format!("cap {cap}"));
        let variant = match (self.boards, &self.target) {
            (Some(boards), _) => format!("{boards} boards"),
            (None, Some(target)) => format!("{mode} mode, target {target}"),
            (None, None) => format!("{mode} mode"),
        };
        write!(f, "{game}, {variant}, {cap}, {answers} {weighted}answers, {guesses} guesses")
    }
}
