//! The option that limits a search's time.

use std::time::Duration;

use crate::Game;

/// How long a search may take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TimeLimit {
    /// No limit if the game is quickly proven, and otherwise half a minute.
    #[default]
    Usual,
    /// Until it is through.
    Unlimited,
    /// This long.
    Of(Duration),
}

impl TimeLimit {
    /// The limit in `game`, if there is one.
    pub fn in_game(self, game: Game) -> Option<Duration> {
        match self {
            Self::Of(limit) => Some(limit),
            // Jotto on a whole dictionary is too big to prove, so it must not run on for ever.
            Self::Usual if !game.rule().is_quickly_proven => Some(Duration::from_secs(30)),
            Self::Usual | Self::Unlimited => None,
        }
    }
}
