//! The games.

/// Which reply a guess gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Game {
    /// A green, yellow or grey tile for each letter.
    #[default]
    Wordle,
    /// The number of shared letters, repeats matched one to one. An anagram does not win.
    Jotto,
}

crate::names::by_name!(Game, "game");

impl Game {
    /// Every game.
    pub const ALL: &[Self] = &[Self::Wordle, Self::Jotto];

    /// The name that the command line uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Wordle => "wordle",
            Self::Jotto => "jotto",
        }
    }
}
