//! Totals, and the limits that they are searched against.

use std::ops::{Add, Sub};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// What the games from a position on cost together: usually their guesses, winning ones included.
///
/// Outside this file and [`Cost`](super::Cost), totals are only added up and compared, but for
/// `prune::shares`, which only steers the search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Total(pub(super) u64);

impl Total {
    /// The total of a set that cannot be won within the cap. It is above any other: a million
    /// candidates that weigh 2³⁰ and are guessed one by one come to less than 2⁵⁰.
    pub const IMPOSSIBLE: Self = Self(1 << 60);

    #[inline]
    pub fn is_possible(self) -> bool {
        self < Self::IMPOSSIBLE
    }

    /// The number, if the total is possible.
    pub fn number(self) -> Option<u64> {
        self.is_possible().then_some(self.0)
    }
}

impl From<u64> for Total {
    fn from(number: u64) -> Self {
        Self(number).min(Self::IMPOSSIBLE)
    }
}

/// A sum is impossible if one of its terms is.
impl Add for Total {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0).min(Self::IMPOSSIBLE)
    }
}

impl Sub for Total {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        debug_assert!(other <= self && other.is_possible());
        Self(self.0 - other.0)
    }
}

/// The limit of a search. A total under it is wanted exactly. Of any other total, the caller
/// needs to know only that it is not under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Beta(pub(super) u64);

impl Beta {
    /// Every possible total is wanted.
    pub const NONE: Self = Self(Total::IMPOSSIBLE.0);

    /// Wants the totals that are less than `total`.
    #[inline]
    pub fn to_beat(total: Total) -> Self {
        Self(total.0)
    }

    /// Wants `total` itself too.
    pub fn to_match(total: Total) -> Self {
        Self(total.0 + 1).min(Self::NONE)
    }

    #[inline]
    pub fn wants(self, total: Total) -> bool {
        total.0 < self.0
    }

    /// The lowest total that is not wanted.
    pub fn least_unwanted(self) -> Total {
        Total(self.0)
    }

    /// The limit on one term of a sum, when the other terms come to `others`.
    #[inline]
    pub fn less(self, others: Total) -> Self {
        debug_assert!(self.wants(others));
        if self == Self::NONE { self } else { Self(self.0 - others.0) }
    }

    /// How far a total that is wanted lies under this limit.
    pub fn lack(self, total: Total) -> u64 {
        self.0 - total.0
    }

    /// The limit that lies `share` of `whole` of the way from `start` up to this one.
    pub fn part_way(self, start: Total, share: u64, whole: u64) -> Self {
        debug_assert!(self != Self::NONE && self.wants(start) && share <= whole);
        let way = u128::from(self.0 - start.0) * u128::from(share) + u128::from(whole / 2);
        Self(start.0 + (way / u128::from(whole)) as u64)
    }
}

/// A total that several threads work on.
pub struct SharedTotal(AtomicU64);

impl SharedTotal {
    pub fn new(total: Total) -> Self {
        Self(AtomicU64::new(total.0))
    }

    #[inline]
    pub fn get(&self) -> Total {
        Total(self.0.load(Relaxed))
    }

    #[inline]
    pub fn lower_to(&self, total: Total) {
        // Most calls change nothing, and a read costs the other threads less than a write.
        if total < self.get() {
            self.0.fetch_min(total.0, Relaxed);
        }
    }

    pub fn add(&self, term: Total) {
        let _ = self.0.fetch_update(Relaxed, Relaxed, |sum| Some((Total(sum) + term).0));
    }
}
