//! How stored files say which puzzle and position they are about.

use serde::{Deserialize, Serialize};

use super::Position;

/// All that a position's totals depend on. Trees and journals store it as JSON, so its fields
/// are part of their formats.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Identity {
    pub game: String,
    pub mode: String,
    pub max_guesses: Option<u32>,
    pub answers: usize,
    pub guesses: usize,
    pub answers_fingerprint: String,
    pub guesses_fingerprint: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weights_fingerprint: Option<String>,
    pub clues: Vec<String>,
}

impl Position<'_> {
    pub(crate) fn identity(&self) -> Identity {
        let puzzle = self.puzzle();
        Identity {
            game: puzzle.game.to_string(),
            mode: puzzle.mode.to_string(),
            max_guesses: puzzle.max_guesses,
            answers: puzzle.answer_list.len(),
            guesses: puzzle.guess_list.len(),
            answers_fingerprint: puzzle.answer_list.fingerprint(),
            guesses_fingerprint: puzzle.guess_list.fingerprint(),
            weights_fingerprint: puzzle.weights_fingerprint().map(str::to_owned),
            clues: self.clues().iter().map(|&clue| puzzle.spell_clue(clue)).collect(),
        }
    }
}

impl Identity {
    /// The first way in which this differs from `other`, as "its mode is hard, not normal".
    pub(crate) fn difference(&self, other: &Self) -> Option<String> {
        let describe = |id: &Self| {
            let list =
                |words, fingerprint: &str| format!("{words} words with fingerprint {fingerprint}");
            let weights = |fingerprint| format!("the weights with fingerprint {fingerprint}");
            [
                ("game", id.game.clone()),
                ("mode", id.mode.clone()),
                ("cap", id.max_guesses.map_or("none".to_owned(), |cap| cap.to_string())),
                ("answer list", list(id.answers, &id.answers_fingerprint)),
                ("guess list", list(id.guesses, &id.guesses_fingerprint)),
                ("weighting", id.weights_fingerprint.as_ref().map_or("none".to_owned(), weights)),
                (
                    "position",
                    if id.clues.is_empty() { "the start".to_owned() } else { id.clues.join(" ") },
                ),
            ]
        };
        let mut pairs = describe(self).into_iter().zip(describe(other));
        let ((what, own), (_, theirs)) = pairs.find(|(own, theirs)| own != theirs)?;
        Some(format!("its {what} is {own}, not {theirs}"))
    }
}
