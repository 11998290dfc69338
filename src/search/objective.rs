//! What a search minimizes.

use super::model::Aim;

/// What a search makes as small as it can.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Objective {
    /// The guesses summed over all candidates, and so their mean.
    #[default]
    Total,
    /// The longest game first, and then the total.
    Worst,
    /// The candidates that are not won within the cap, or their weight.
    Losses,
}

crate::names::by_name!(Objective, "objective");

impl Objective {
    const ALL: &[Self] = &[Self::Total, Self::Worst, Self::Losses];

    fn name(self) -> &'static str {
        match self {
            Self::Total => "total",
            Self::Worst => "worst",
            Self::Losses => "losses",
        }
    }

    /// A row's `value`, as whichever of the two it is.
    pub(super) fn total_and_losses(self, value: Option<u64>) -> (Option<u64>, Option<u64>) {
        if self == Self::Losses { (None, value) } else { (value, None) }
    }

    pub(super) fn aim(self) -> Aim {
        match self {
            Self::Total | Self::Worst => Aim::Guesses,
            Self::Losses => Aim::Losses,
        }
    }
}
