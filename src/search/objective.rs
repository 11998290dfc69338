//! What a search minimizes.

/// What a search makes as small as it can.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Objective {
    /// The guesses summed over all candidates, and so their mean.
    #[default]
    Total,
    /// The longest game first, and then the total.
    Worst,
}

crate::names::by_name!(Objective, "objective");

impl Objective {
    const ALL: &[Self] = &[Self::Total, Self::Worst];

    fn name(self) -> &'static str {
        match self {
            Self::Total => "total",
            Self::Worst => "worst",
        }
    }
}
