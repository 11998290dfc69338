//! What has been proven about one set, with a given number of guesses left.

use super::cost::Cost;
use super::measures::{Left, Load, Merit};
use super::total::{Beta, Total};

#[derive(Clone, Copy, Debug, Default)]
pub struct Known {
    /// The total is at least this, and just this if `is_exact`.
    pub at_least: Total,
    pub is_exact: bool,
    pub ceiling: Ceiling,
}

/// No legal guess has a higher merit on a set than this, and one has just this if `is_reached`.
/// With weights, a scan may have rounded that up.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ceiling {
    pub merit: Merit,
    pub is_reached: bool,
}

impl Ceiling {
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

impl Known {
    /// Whether this is all that a search against `beta` has to find out.
    #[inline]
    pub fn settles(&self, beta: Beta) -> bool {
        self.is_exact || !beta.wants(self.at_least)
    }

    /// Whether a scan for the highest merit could tell more.
    #[inline]
    pub fn needs_scan(&self) -> bool {
        !self.is_exact && !self.ceiling.is_reached
    }

    /// Takes in a ceiling on the merit, and what that says of the total.
    #[inline]
    pub fn with_ceiling(mut self, cost: &Cost, load: Load, left: Left, ceiling: Ceiling) -> Self {
        if ceiling.improves_on(self.ceiling) {
            self.ceiling = ceiling;
            self.at_least = self.at_least.max(cost.by_merit(load, left, ceiling.merit));
            self.is_exact |=
                ceiling.is_reached && cost.merit_gives_total(load, left, ceiling.merit);
        }
        self
    }

    /// Takes in a lower bound on the total.
    #[inline]
    pub fn with_floor(self, floor: Total) -> Self {
        Self { at_least: self.at_least.max(floor), ..self }
    }

    /// Takes in the result of a search against `beta`.
    #[inline]
    pub fn with_result(self, total: Total, beta: Beta) -> Self {
        let is_exact = beta.wants(total) || !total.is_possible();
        Self { at_least: self.at_least.max(total), is_exact, ..self }
    }

    /// Takes in what else is known about the same set.
    #[inline]
    pub fn and(self, cost: &Cost, load: Load, left: Left, other: Self) -> Self {
        let known = self.with_ceiling(cost, load, left, other.ceiling);
        Self {
            at_least: known.at_least.max(other.at_least),
            is_exact: known.is_exact || other.is_exact,
            ..known
        }
    }
}
