//! Sharing out among a guess's parts what their sum lacks of beta.
//!
//! A part that is searched against less than its whole limit returns its total or a true lower
//! bound, as ever. So the shares decide only how soon a guess is dismissed, and not whether.
//!
//! The first few steps up from a part's bound by merit are nearly free, since few guesses come
//! close to the highest merit. The next cost about the same in any part, and the last, which make
//! it exact, can cost far more. So each part is asked for its cheap steps first, and for the rest
//! in proportion to how far it is likely to go.

use super::trace::{self, Rule};
use crate::search::model::{Aim, Beta, Load, Node, Part, Sum};
use crate::search::tuning;

/// How much each part in turn is asked for.
pub enum Shares {
    /// A share in proportion to its weight.
    Weighed { scale: Scale, weights_to_come: u64 },
    /// All that the sum lacks.
    All,
}

/// How parts are weighed.
#[derive(Clone, Copy)]
pub enum Scale {
    /// By their cheap steps, and a `fraction` of their dear ones. A step is the `unit` of weight.
    Steps { fraction: f32, unit: f32 },
    /// Where a guess gets few replies, no step is cheap, and each costs far more in a larger part.
    SmallFirst,
    /// Losses rise steeply with the size of a part.
    LargeFirst,
}

impl Shares {
    /// The shares of those `parts` that are not yet exact.
    pub fn weighed(node: &Node, parts: &[Part], sum: &Sum) -> Self {
        let open = || parts.iter().filter(|part| !part.known.is_exact);
        let scale = if node.cost.aim == Aim::Losses {
            Scale::LargeFirst
        } else if node.has_few_replies() {
            Scale::SmallFirst
        } else {
            let unit = mean_weight(node.load());
            let mut lack = sum.beta.lack(sum.total) as f32 / unit;
            let mut dear = 0.0;
            for steps in open().map(|part| Steps::of(part, unit)) {
                lack -= steps.cheap;
                dear += steps.dear;
            }
            Scale::Steps { fraction: (lack / f32::max(dear, 1.0)).clamp(0.0, 1.0), unit }
        };
        Self::Weighed { scale, weights_to_come: open().map(|part| scale.weight(part)).sum() }
    }

    /// The limit for the next part, which would sink the guess by itself at `whole`.
    #[inline]
    pub fn take(&mut self, part: &Part, whole: Beta) -> Beta {
        let Self::Weighed { scale, weights_to_come } = self else { return whole };
        let weight = scale.weight(part);
        let beta = whole.part_way(part.known.at_least, weight, *weights_to_come);
        *weights_to_come -= weight;
        trace::note(Rule::Shares, beta < whole);
        beta
    }
}

impl Scale {
    fn weight(self, part: &Part) -> u64 {
        let weight = match self {
            Self::Steps { fraction, unit } => {
                let Steps { cheap, dear } = Steps::of(part, unit);
                cheap + fraction * dear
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
    dear: f32,
}

impl Steps {
    /// The curve follows the solved parts of the whole dictionary, to within about a quarter. It
    /// goes by how many guesses of the highest merit it would take to tell the part apart.
    fn of(part: &Part, unit: f32) -> Self {
        let size = part.size.0 as f32;
        let own_unit = mean_weight(part.load());
        let merit = (part.known.ceiling.merit.0 as f32 / own_unit).max(2.0);
        let further_guesses = (size.log(merit) - 1.0).max(0.0);
        let in_all = 1.8 * size * further_guesses * further_guesses + 3.0;
        let reached =
            part.known.at_least.number().map_or(f32::MAX, |bound| bound as f32 / own_unit);
        let taken = (reached - (3.0 * size - merit)).max(0.0);
        let to_go = (in_all - taken).max(in_all / 8.0);
        let cheap = to_go.min(tuning::CHEAP_STEPS);
        Self { cheap: cheap * (own_unit / unit), dear: (to_go - cheap) * (own_unit / unit) }
    }
}

/// It is more than 0, even if the set weighs nothing.
fn mean_weight(load: Load) -> f32 {
    load.weight.0.max(1) as f32 / load.size.0 as f32
}
