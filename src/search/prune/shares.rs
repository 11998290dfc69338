//! Deciding how far to raise the bound of each part of a guess.
//!
//! Say that a guess's sum is 30 short of beta, and it has three parts that are not yet exact. To
//! raise each of their bounds by 10 is usually far quicker than to solve one exactly. So each part
//! is first searched against its *share* of what the sum lacks. Such a search still returns the
//! total or a true lower bound, so the shares decide only how soon a guess is dismissed, and not
//! whether.
//!
//! The first few steps up from a part's bound by merit are nearly free, since few guesses come
//! close to the highest merit. The next steps cost about the same in any part, and the last, which
//! make it exact, can cost far more. So each part is asked for its cheap steps first, and for the
//! rest in proportion to how far its bound is likely to rise.

use super::trace::{self, PruningRule};
use crate::search::model::{Beta, CostKind, Node, Part, RunningSum, SetStats};
use crate::search::tuning;

/// How much each part in turn is asked for.
pub enum Shares {
    /// Each part is asked for a share of what the sum lacks, in proportion to the weight that the
    /// `scale` gives it.
    Weighed { scale: ShareScale, weights_to_come: u64 },
    /// Each part is asked for all that the sum lacks.
    All,
}

/// How the parts are weighed against each other for their shares.
#[derive(Clone, Copy)]
pub enum ShareScale {
    /// By their cheap steps, and a `fraction` of their costly ones. One step raises a bound by
    /// `unit`, which is the mean weight of an answer.
    Steps { fraction: f32, unit: f32 },
    /// Where a guess gets few replies, no step is cheap, and each costs far more in a larger part.
    SmallFirst,
    /// Losses rise steeply with the size of a part.
    LargeFirst,
}

impl Shares {
    /// The shares of those `parts` that are not yet exact.
    pub fn weighed(node: &Node, parts: &[Part], sum: &RunningSum) -> Self {
        let open = || parts.iter().filter(|part| !part.known.is_exact);
        let scale = if node.cost.kind == CostKind::Losses {
            ShareScale::LargeFirst
        } else if node.has_few_replies() {
            ShareScale::SmallFirst
        } else {
            let unit = mean_weight(node.stats());
            let mut lack = sum.beta.lack(sum.total) as f32 / unit;
            let mut costly = 0.0;
            for steps in open().map(|part| Steps::of(part, unit)) {
                lack -= steps.cheap;
                costly += steps.costly;
            }
            ShareScale::Steps { fraction: (lack / f32::max(costly, 1.0)).clamp(0.0, 1.0), unit }
        };
        Self::Weighed { scale, weights_to_come: open().map(|part| scale.weight(part)).sum() }
    }

    /// The limit to search the next part against. At the limit `whole`, the part would dismiss the
    /// guess by itself.
    #[inline]
    pub fn take(&mut self, part: &Part, whole: Beta) -> Beta {
        let Self::Weighed { scale, weights_to_come } = self else { return whole };
        let weight = scale.weight(part);
        let beta = whole.part_way(part.known.at_least, weight, *weights_to_come);
        *weights_to_come -= weight;
        trace::note(PruningRule::Shares, beta < whole);
        beta
    }
}

impl ShareScale {
    fn weight(self, part: &Part) -> u64 {
        let weight = match self {
            Self::Steps { fraction, unit } => {
                let Steps { cheap, costly } = Steps::of(part, unit);
                cheap + fraction * costly
            }
            Self::SmallFirst => 4.0 / (part.size.0 as f32).sqrt(),
            Self::LargeFirst => (part.size.0 as f32 / 32.0).powi(3),
        };
        (16.0 * weight) as u64 + 1
    }
}

/// How far a part's bound is likely to rise.
struct Steps {
    cheap: f32,
    costly: f32,
}

impl Steps {
    /// The curve follows the solved parts of the whole dictionary, to within about a quarter. It
    /// goes by how many guesses of the highest merit it would take to tell the part apart.
    fn of(part: &Part, unit: f32) -> Self {
        let size = part.size.0 as f32;
        let own_unit = mean_weight(part.stats());
        let merit = (part.known.merit_bound.merit.0 as f32 / own_unit).max(2.0);
        let further_guesses = (size.log(merit) - 1.0).max(0.0);
        let in_all = 1.8 * size * further_guesses * further_guesses + 3.0;
        let reached =
            part.known.at_least.number().map_or(f32::MAX, |bound| bound as f32 / own_unit);
        let taken = (reached - (3.0 * size - merit)).max(0.0);
        let to_go = (in_all - taken).max(in_all / 8.0);
        let cheap = to_go.min(tuning::CHEAP_STEPS);
        Self { cheap: cheap * (own_unit / unit), costly: (to_go - cheap) * (own_unit / unit) }
    }
}

/// The mean weight of a set's answers. It is more than 0, even if the set weighs nothing.
fn mean_weight(stats: SetStats) -> f32 {
    stats.weight.0.max(1) as f32 / stats.size.0 as f32
}
