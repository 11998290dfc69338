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
use crate::search::model::{Beta, Part, Sum};
use crate::search::tuning;

/// How much each part in turn is asked for.
pub enum Shares {
    /// A share in proportion to its weight. The weight counts this fraction of its dear steps.
    Weighed { dear: f32, weights_to_come: u64 },
    /// All that the sum lacks.
    All,
}

impl Shares {
    /// The shares of those `parts` that are not yet exact.
    pub fn weighed(parts: &[Part], sum: &Sum) -> Self {
        let steps = || parts.iter().filter(|part| !part.known.is_exact).map(Steps::of);
        let (cheap, dear) =
            steps().fold((0.0, 0.0), |sums, own| (sums.0 + own.cheap, sums.1 + own.dear));
        let lack = sum.beta.lack(sum.total) as f32;
        let dear = ((lack - cheap) / f32::max(dear, 1.0)).clamp(0.0, 1.0);
        Self::Weighed { dear, weights_to_come: steps().map(|steps| steps.weight(dear)).sum() }
    }

    /// The limit for the next part, which would sink the guess by itself at `whole`.
    #[inline]
    pub fn take(&mut self, part: &Part, whole: Beta) -> Beta {
        let Self::Weighed { dear, weights_to_come } = self else { return whole };
        let weight = Steps::of(part).weight(*dear);
        let beta = whole.part_way(part.known.at_least, weight, *weights_to_come);
        *weights_to_come -= weight;
        trace::note(Rule::Shares, beta < whole);
        beta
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
    fn of(part: &Part) -> Self {
        let size = part.size.0 as f32;
        let merit = (part.known.ceiling.merit.0 as f32).max(2.0);
        let further_guesses = (size.log(merit) - 1.0).max(0.0);
        let in_all = 1.8 * size * further_guesses * further_guesses + 3.0;
        let reached = part.known.at_least.number().map_or(f32::MAX, |bound| bound as f32);
        let taken = (reached - (3.0 * size - merit)).max(0.0);
        let to_go = (in_all - taken).max(in_all / 8.0);
        let cheap = to_go.min(tuning::CHEAP_STEPS);
        Self { cheap, dear: to_go - cheap }
    }

    fn weight(self, dear: f32) -> u64 {
        (16.0 * (self.cheap + dear * self.dear)) as u64 + 1
    }
}
