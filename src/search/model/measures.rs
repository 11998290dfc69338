//! The numbers that the search works with. Each has a type of its own, so that one cannot be
//! mistaken for another.

use std::ops::{Add, Sub};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// What the games from a position on cost together. Usually that is their guesses, winning ones
/// included.
///
/// Only this file and [`Cost`](super::Cost) do arithmetic on totals. The rest of the search just
/// adds and compares them, except for `prune::shares`, which cannot change a result.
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

    /// The limit that lies the fraction `share / whole` of the way from `start` up to this one.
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

/// The number of candidates in a set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size(pub u32);

/// What an answer weighs, or several together. Without weights, each weighs 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Weight(pub u32);

/// The size and the weight of a set.
#[derive(Clone, Copy, Debug, Default)]
pub struct SetStats {
    pub size: Size,
    pub weight: Weight,
}

/// The number of parts that a guess makes of a set, plus one if it can win. With weights, each part
/// counts as its heaviest answer. Where losses are added up, the win counts only once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Merit(pub u32);

/// The guesses that the cap still allows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GuessesLeft(pub u32);

impl Size {
    pub fn of<T>(set: &[T]) -> Self {
        Self(set.len() as u32)
    }
}

impl std::ops::Add for SetStats {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            size: Size(self.size.0 + other.size.0),
            weight: Weight(self.weight.0 + other.weight.0),
        }
    }
}

impl Merit {
    /// The least merit of a guess that is not wasted. A wasted guess cannot win and leaves the
    /// candidates whole, so it costs a turn and can only forbid later guesses. With weights, the
    /// least useful merit is higher.
    pub const USEFUL: Self = Self(2);

    pub fn next_lower(self) -> Self {
        Self(self.0 - 1)
    }
}

impl GuessesLeft {
    /// One guess fewer. Games that are lost go on with none left.
    pub fn after_guess(self) -> Self {
        Self(self.0.saturating_sub(1))
    }

    /// Whether there is a guess for each candidate, so that the cap makes no difference.
    #[inline]
    pub fn is_ample_for(self, size: Size) -> bool {
        self.0 >= size.0
    }

    /// The guesses left, but no more than there are candidates. No strategy needs more than that,
    /// so all the higher caps are alike.
    pub fn at_most(self, size: Size) -> Self {
        Self(self.0.min(size.0))
    }
}

/// A search that tries only the most promising guesses at each position. It finds a strategy, but
/// proves nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Beam {
    pub width: usize,
    /// Whether it takes the first guess that wins within the cap, and not the best. Under a tight
    /// cap, such a *first-fit* beam can be far wider in the same time.
    pub is_first_fit: bool,
}

impl Beam {
    pub fn full(width: usize) -> Self {
        Self { width, is_first_fit: false }
    }

    /// The number of guesses to try when `left` guesses are left. Near the cap a guess is quickly
    /// refuted, and the one that works often does not look promising, so a first-fit beam tries
    /// many more there.
    pub fn width_at(self, left: GuessesLeft) -> usize {
        if self.is_first_fit && left <= GuessesLeft(3) {
            self.width.saturating_mul(self.width)
        } else {
            self.width
        }
    }
}
