//! All that the rest of the library may assume of a game or a mode.
//!
//! Each property is an exhaustive match, so that a new game or mode does not compile until it has
//! answered them all. Outside `rules`, only the kernels and a certificate's format name a game.

use super::{Game, Mode};

impl Game {
    /// Whether a reply is a tile for each letter, and not one number.
    pub(crate) fn has_tiles(self) -> bool {
        match self {
            Self::Wordle => true,
            Self::Jotto => false,
        }
    }

    /// Whether a reply answers each of the guess's questions apart ("is this letter here?"), so
    /// that asking more can only split the candidates further. Jotto adds its answers up.
    pub(crate) fn answers_each_question(self) -> bool {
        match self {
            Self::Wordle => true,
            Self::Jotto => false,
        }
    }

    /// Whether a reply depends only on which letters the answer has, so that anagrams look alike.
    pub(crate) fn ignores_order(self) -> bool {
        match self {
            Self::Wordle => false,
            Self::Jotto => true,
        }
    }

    /// Whether the exact search of a few thousand answers ends in seconds.
    pub(crate) fn is_quickly_proven(self) -> bool {
        match self {
            Self::Wordle => true,
            Self::Jotto => false,
        }
    }

    /// Whether a player picks the secret from all the words, and not a publisher from a short list.
    pub(crate) fn has_free_secrets(self) -> bool {
        match self {
            Self::Wordle => false,
            Self::Jotto => true,
        }
    }

    /// The cap on a whole game, where the caller sets none.
    pub(crate) fn usual_cap(self) -> Option<u32> {
        match self {
            Self::Wordle => Some(6),
            Self::Jotto => None,
        }
    }

    /// A clue to show in a message.
    pub(crate) fn example_clue(self) -> &'static str {
        match self {
            Self::Wordle => "salet=BBYBG",
            Self::Jotto => "slate=2",
        }
    }

    /// The game's name in a sentence.
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Wordle => "Wordle",
            Self::Jotto => "Jotto",
        }
    }
}

impl Mode {
    /// Whether a guess also decides what may be played later.
    pub(crate) fn limits_guesses(self) -> bool {
        match self {
            Self::Normal => false,
            Self::Hard | Self::Strict => true,
        }
    }

    /// Whether a guess must fit every clue, so that no miss can be played again.
    pub(crate) fn needs_fit(self) -> bool {
        match self {
            Self::Strict => true,
            Self::Normal | Self::Hard => false,
        }
    }

    /// Whether its rule is about tiles, so that a game without them cannot have it.
    pub(crate) fn needs_tiles(self) -> bool {
        match self {
            Self::Hard => true,
            Self::Normal | Self::Strict => false,
        }
    }
}
