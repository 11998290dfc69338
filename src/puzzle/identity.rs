//! How stored files say which puzzle and position they are about.

use serde::{Deserialize, Serialize};

use super::Position;
use crate::{Codes, Game, Result, Tiling};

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
    /// The hash of a custom game's table. This and `codes` are only in files of games that an older
    /// jottle refuses by their names, so they need no format version of their own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replies_fingerprint: Option<String>,
    /// What makes the guess list again, if that is all the codes of some colours.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub codes: Option<Codes>,
    /// With `tiles`, what makes keys of the file's words. The fingerprints are of keys.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fold: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tiles: Vec<String>,
    /// Whether some word keeps a mark in its letter. Without this, the words are keyed as by the
    /// fold `code-points`, which makes no difference to most lists.
    ///
    /// It needs no format version of its own. A jottle that does not know it makes other keys of
    /// those words, and so refuses the file by its fingerprints.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub graphemes: bool,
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
            replies_fingerprint: puzzle.table.as_ref().map(|table| table.fingerprint.clone()),
            codes: puzzle.codes(),
            fold: puzzle.tiling().folds(),
            tiles: puzzle.tiling().tiles().to_vec(),
            graphemes: puzzle.guess_list.needs_graphemes(),
            clues: puzzle.spell_clues(self.clues()),
        }
    }
}

impl Identity {
    pub(crate) fn game(&self) -> Result<Game> {
        if self.game == Game::Custom.name() { Ok(Game::Custom) } else { self.game.parse() }
    }

    /// Whether it has only the fields of the first formats.
    pub(crate) fn is_plain(&self) -> bool {
        let has_letters = !self.fold.is_empty() || !self.tiles.is_empty() || self.graphemes;
        self.weights_fingerprint.is_none() && !has_letters
    }

    /// Its folds and tiles. If they make no sense there are none, and its fingerprints will differ.
    pub(crate) fn tiling(&self) -> Tiling {
        let tiling = Tiling::new(&self.fold, &self.tiles).unwrap_or_default();
        if self.graphemes { tiling } else { tiling.with_code_points() }
    }

    /// The first way in which this differs from `other`, as "its mode is hard, not normal". How
    /// words are spelt is no difference, if they come to the same tiles.
    pub(crate) fn difference(&self, other: &Self) -> Option<String> {
        let has_same_words = self.guesses_fingerprint == other.guesses_fingerprint;
        let has_same_clues = self.keyed_clues() == other.keyed_clues();
        let describe = |id: &Self| {
            let list =
                |words, fingerprint: &str| format!("{words} words with fingerprint {fingerprint}");
            let weights = |fingerprint| format!("the weights with fingerprint {fingerprint}");
            let table = |fingerprint| format!("the table with fingerprint {fingerprint}");
            let listed = |items: &[String], between, none: &str, is_moot| {
                if items.is_empty() || is_moot { none.to_owned() } else { items.join(between) }
            };
            [
                ("game", id.game.clone()),
                ("mode", id.mode.clone()),
                ("cap", id.max_guesses.map_or("none".to_owned(), |cap| cap.to_string())),
                ("folding", listed(&id.fold, ",", "none", has_same_words)),
                ("set of tiles", listed(&id.tiles, ",", "none", has_same_words)),
                ("answer list", list(id.answers, &id.answers_fingerprint)),
                ("guess list", list(id.guesses, &id.guesses_fingerprint)),
                ("rule", id.replies_fingerprint.as_ref().map_or("built in".to_owned(), table)),
                ("weighting", id.weights_fingerprint.as_ref().map_or("none".to_owned(), weights)),
                ("position", listed(&id.clues, " ", "the start", has_same_clues)),
            ]
        };
        let mut pairs = describe(self).into_iter().zip(describe(other));
        let found = pairs.find(|(own, theirs)| own != theirs);
        match found {
            Some(((what, own), (_, theirs))) => Some(format!("its {what} is {own}, not {theirs}")),
            None => (!has_same_clues).then(|| "its clues are of other words".to_owned()),
        }
    }

    fn keyed_clues(&self) -> Vec<(String, &str)> {
        let tiling = self.tiling();
        let pairs = self.clues.iter().map(|clue| clue.rsplit_once('=').unwrap_or((clue, "")));
        pairs.map(|(word, reply)| (tiling.key(word), reply)).collect()
    }
}
