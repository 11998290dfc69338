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
    /// The cap that it was made for, if some of its games are lost by that.
    pub(crate) missed_cap: Option<u32>,
    pub(crate) identity: Identity,
}

impl Rules {
    /// The answers and the guesses, if both are built-in lists.
    pub fn builtin_lists(&self) -> Option<(WordList, WordList)> {
        let tiling = self.identity.tiling();
        let find = |fingerprint: &str| {
            let all = Lists::ALL.iter().flat_map(|lists| [lists.answers(), lists.guesses()]);
            all.flat_map(|list| list.retiled(&tiling))
                .find(|list| list.fingerprint() == fingerprint)
        };
        find(&self.identity.answers_fingerprint).zip(find(&self.identity.guesses_fingerprint))
    }

    /// The folds and the tiles, as [`Tiling::new`](crate::Tiling::new) takes them.
    #[doc(hidden)]
    pub fn folds_and_tiles(&self) -> (Vec<String>, Vec<String>) {
        (self.identity.fold.clone(), self.identity.tiles.clone())
    }

    /// Refuses a position of another game, or with other lists or clues. The mode and the cap may
    /// differ, since one tree can keep to several. A tree that was made without weights can be
    /// judged by any.
    pub(super) fn check(&self, position: &Position<'_>) -> Result<()> {
        let Identity { mode, max_guesses, .. } = self.identity.clone();
        let mut given = Identity { mode, max_guesses, ..position.identity() };
        if self.identity.weights_fingerprint.is_none() {
            given.weights_fingerprint = None;
        } else if given.weights_fingerprint.is_none() {
            let error = Error::bad_input("the tree was made with weights");
            return Err(error.with_remedy("give the --weights that it was made with"));
        }
        self.identity.difference(&given).map_or(Ok(()), |difference| {
            Err(Error::bad_input(format!(
                "the tree is for another puzzle: {difference}; give the options and clues that \
                 it was made with"
            )))
        })
    }
}
