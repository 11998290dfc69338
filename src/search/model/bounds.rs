//! What has been proven about one set, with a given number of guesses left.

use super::cost::Cost;
use super::measures::{Beta, GuessesLeft, Merit, SetStats, Total};

/// The bounds that have been proven for one set.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bounds {
    /// A lower bound on the total. If `is_exact`, it is the total itself.
    pub at_least: Total,
    pub is_exact: bool,
    pub merit_bound: MeritBound,
}

/// An upper bound on the merit that any legal guess has on a set. If `is_reached`, some guess has
/// just this merit, although with weights a scan may have rounded it up.
#[derive(Clone, Copy, Debug, Default)]
pub struct MeritBound {
    pub merit: Merit,
    pub is_reached: bool,
}

impl MeritBound {
    pub fn at_most(merit: Merit) -> Self {
        Self { merit, is_reached: false }
    }

    pub fn exactly(merit: Merit) -> Self {
        Self { merit, is_reached: true }
    }

    #[inline]
    pub fn improves_on(self, other: Self) -> bool {
        self.merit < other.merit || self.is_reached
    }
}

impl Bounds {
    /// The bounds that hold for any set.
    pub fn unknown(cost: &Cost, stats: SetStats) -> Self {
        Self { merit_bound: MeritBound::at_most(cost.perfect_merit(stats)), ..Self::default() }
    }

    /// Whether this is all that a search against `beta` has to find out.
    #[inline]
    pub fn settles(&self, beta: Beta) -> bool {
        self.is_exact || !beta.wants(self.at_least)
    }

    /// Whether a scan for the highest merit could tell more.
    #[inline]
    pub fn needs_scan(&self) -> bool {
        !self.is_exact && !self.merit_bound.is_reached
    }

    /// Adds an upper bound on the merit, and the lower bound on the total that follows from it.
    #[inline]
    pub fn with_merit_bound(
        mut self,
        cost: &Cost,
        stats: SetStats,
        left: GuessesLeft,
        merit_bound: MeritBound,
    ) -> Self {
        if merit_bound.improves_on(self.merit_bound) {
            self.merit_bound = merit_bound;
            self.at_least = self.at_least.max(cost.by_merit(stats, left, merit_bound.merit));
            self.is_exact |=
                merit_bound.is_reached && cost.merit_gives_total(stats, left, merit_bound.merit);
        }
        self
    }

    /// Adds a lower bound on the total.
    #[inline]
    pub fn with_lower_bound(self, lower_bound: Total) -> Self {
        Self { at_least: self.at_least.max(lower_bound), ..self }
    }

    /// Adds the result of a search against `beta`.
    #[inline]
    pub fn with_result(self, total: Total, beta: Beta) -> Self {
        let is_exact = beta.wants(total) || !total.is_possible();
        Self { at_least: self.at_least.max(total), is_exact, ..self }
    }

    /// Adds all that `other` says about the same set.
    #[inline]
    pub fn and(self, cost: &Cost, stats: SetStats, left: GuessesLeft, other: Self) -> Self {
        let known = self.with_merit_bound(cost, stats, left, other.merit_bound);
        Self {
            at_least: known.at_least.max(other.at_least),
            is_exact: known.is_exact || other.is_exact,
            ..known
        }
    }
}
