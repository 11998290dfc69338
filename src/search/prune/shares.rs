//! Sharing out among a guess's parts what their sum lacks of beta.
//!
//! A part that is searched against less than its whole limit returns its total or a true lower
//! bound, as ever. So the shares decide only how soon a guess is dismissed, and not whether.

use super::trace::{self, Rule};
use crate::search::model::{Beta, Part};

/// How much each part in turn is asked for.
pub enum Shares {
    /// A share in proportion to its crowding. This is the crowding of the parts still to come.
    ByCrowding(u64),
    /// All that the sum lacks.
    All,
}

impl Shares {
    /// The shares of those `parts` that are not yet exact.
    pub fn by_crowding(parts: &[Part]) -> Self {
        Self::ByCrowding(parts.iter().filter(|part| !part.known.is_exact).map(crowding).sum())
    }

    /// The limit for the next part, which would sink the guess by itself at `whole`.
    #[inline]
    pub fn take(&mut self, part: &Part, whole: Beta) -> Beta {
        let Self::ByCrowding(to_come) = self else { return whole };
        let beta = whole.part_way(part.known.at_least, crowding(part), *to_come);
        *to_come -= crowding(part);
        trace::note(Rule::Shares, beta < whole);
        beta
    }
}

/// The fraction of a part that even its best guess leaves without a reply of its own, in 256ths
/// and at least one. The more that is, the cheaper it is to raise the part's bound.
fn crowding(part: &Part) -> u64 {
    let size = u64::from(part.size.0);
    256 * (size.saturating_sub(part.known.ceiling.merit.0.into()) + 1) / size + 1
}
