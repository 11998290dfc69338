//! The puzzle that a file names, and whether a position is that one.

use crate::puzzle::Identity;
use crate::{Error, Game, Lists, Mode, Position, Result, WordList};

/// What a `.json` tree says that it was made for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rules {
    /// The game.
    pub game: Game,
    /// The mode.
    pub mode: Mode,
    /// The cap, if there is one.
    pub max_guesses: Option<u32>,
    /// The starting clues, as [`Puzzle::parse_clues`](crate::Puzzle::parse_clues) reads them.
    pub clues: Vec<String>,
    /// Whether the tree leaves out some candidates on purpose.
    pub partial: bool,
    pub(super) identity: Identity,
}

impl Rules {
    /// The answers and the guesses, if both are built-in lists.
    pub fn builtin_lists(&self) -> Option<(WordList, WordList)> {
        let find = |fingerprint: &str| {
            let mut all = Lists::ALL.iter().flat_map(|lists| [lists.answers(), lists.guesses()]);
            all.find(|list| list.fingerprint() == fingerprint)
        };
        find(&self.identity.answers_fingerprint).zip(find(&self.identity.guesses_fingerprint))
    }

    /// Refuses a position of another game, or with other lists or clues. The mode and the cap may
    /// differ, since one tree can keep to several.
    pub(super) fn check(&self, position: &Position<'_>) -> Result<()> {
        let Identity { mode, max_guesses, .. } = self.identity.clone();
        let given = Identity { mode, max_guesses, ..position.identity() };
        self.identity.difference(&given).map_or(Ok(()), |difference| {
            Err(Error::bad_input(format!(
                "the tree is for another puzzle: {difference}; give the options and clues that \
                 it was made with"
            )))
        })
    }
}
