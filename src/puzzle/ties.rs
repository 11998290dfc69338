//! Which of two equally good guesses comes first.

/// The order of equally good guesses, after those that can be the answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ties {
    /// Alphabetical order.
    #[default]
    Alphabetical,
    /// The word with the higher count first, and then alphabetical order.
    Common,
}

crate::names::by_name!(Ties, "order of ties");

impl Ties {
    /// Every order.
    pub const ALL: &[Self] = &[Self::Alphabetical, Self::Common];

    /// The name that the command line uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Alphabetical => "alphabetical",
            Self::Common => "common",
        }
    }
}
