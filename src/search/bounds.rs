//! What can be said about a set's total without searching it.

/// The total of a set that cannot be won within the cap. Sums of two do not overflow.
pub(super) const NEVER: u32 = 1 << 30;

/// What is known about one set, with a given number of guesses left.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Known {
    /// The total is at least this, and exactly this if `exact`.
    pub bound: u32,
    pub exact: bool,
    /// No legal guess has a higher merit than this, and one has just this if `counted`.
    pub ceiling: u32,
    pub counted: bool,
}

impl Known {
    /// Takes in that no guess has a higher merit than `ceiling`, and that one has it if `counted`.
    #[inline]
    pub(super) fn cap_merit(&mut self, size: u32, left: u32, ceiling: u32, counted: bool) {
        if ceiling < self.ceiling || counted {
            (self.ceiling, self.counted) = (ceiling, counted);
            self.bound = self.bound.max(by_merit(size, left, ceiling));
            self.exact |= counted && merit_is_enough(size, left, ceiling);
        }
    }

    /// Takes in what else is known about the same set.
    #[inline]
    pub(super) fn merge(&mut self, size: u32, left: u32, other: Self) {
        self.cap_merit(size, left, other.ceiling, other.counted);
        self.bound = self.bound.max(other.bound);
        self.exact |= other.exact;
    }
}

/// The least total of a guess with this merit on a set of `size`.
///
/// The guess is played once for each answer. After it, each part has at most one answer that is
/// found next, and the others take two more guesses or over. So each part saves one guess from
/// three an answer, and a win saves two. With two guesses left, no answers may share a part.
#[inline]
pub(super) fn by_merit(size: u32, left: u32, merit: u32) -> u32 {
    if left <= 2 && merit < size { NEVER } else { (3 * size).saturating_sub(merit) }
}

/// The least merit with which a guess could have a total under `beta`.
#[inline]
pub(super) fn least_merit(size: u32, left: u32, beta: u32) -> u32 {
    // A merit of 1 means a single part and no win: a wasted guess.
    (3 * size + 1).saturating_sub(beta).max(if left <= 2 { size } else { 2 })
}

/// Whether a guess with this merit is sure to reach [`by_merit`].
///
/// One of `size + 1` is a candidate that tells all apart. One of `size` tells all apart, or is a
/// candidate that leaves one pair, which takes a third guess. A candidate is legal in any mode.
#[inline]
fn merit_is_enough(size: u32, left: u32, merit: u32) -> bool {
    merit > size || merit == size && left >= 3
}

/// Bounds and estimates by the size of a set alone.
pub(super) struct Sizes {
    floors: Vec<u32>,
    /// The most answers that can be won with 0, 1, 2, … guesses, until that is all of them.
    capacities: Vec<u32>,
    estimates: Vec<u32>,
}

impl Sizes {
    /// An estimate's units in one guess.
    const ESTIMATE_UNIT: f64 = 64.0;

    /// For subsets of `answers` answers, from which no guess gets more than `branches` replies
    /// that do not win. A strategy then has at most 1, `branches`, `branches`², … positions
    /// before its first, second, third guess, and wins at most one game in each.
    pub(super) fn new(answers: usize, branches: u32) -> Self {
        let (mut floors, mut capacities) = (vec![0_u32], vec![0]);
        let (mut guesses, mut positions) = (1, 1);
        while floors.len() <= answers {
            for _ in 0..positions {
                floors.push((floors[floors.len() - 1] + guesses).min(NEVER));
            }
            capacities.push(floors.len() as u32 - 1);
            (guesses, positions) =
                (guesses + 1, (positions * branches.max(1) as usize).min(answers));
        }
        Self { floors, capacities, estimates: Self::estimates(answers, branches.max(2).into()) }
    }

    /// A curve that follows the solved totals of five-letter Wordle (150 branches) and Jotto
    /// (5). It only orders guesses, so it cannot make a result wrong.
    fn estimates(answers: usize, branches: f64) -> Vec<u32> {
        let (base, offset) = (branches.powf(2.0 / 3.0) + 1.5, 0.8 * branches.sqrt() + 1.0);
        let estimate = |size: f64| {
            let further = ((size + offset) / (2.0 + offset)).log(base).max(0.0);
            ((2.0 * size - 1.0 + size * further) * Self::ESTIMATE_UNIT) as u32
        };
        (0..=answers).map(|size| estimate(size as f64)).collect()
    }

    /// The most answers that `left` guesses can win.
    #[inline]
    pub(super) fn capacity(&self, left: u32) -> u32 {
        self.capacities.get(left as usize).copied().unwrap_or(u32::MAX)
    }

    /// The least total of a set that is within [`Self::capacity`].
    #[inline]
    pub(super) fn floor(&self, size: u32) -> u32 {
        self.floors[size as usize]
    }

    /// What a set's size says, along with a `ceiling` on the merit that a superset had.
    #[inline]
    pub(super) fn known(&self, size: u32, left: u32, ceiling: u32) -> Known {
        let bound = if size <= self.capacity(left) { self.floor(size) } else { NEVER };
        // Guessing the members of a pair in turn reaches the floor.
        let mut known = Known { bound, exact: size <= 2, ceiling: size + 1, counted: false };
        known.cap_merit(size, left, ceiling, false);
        known
    }

    /// Sums up a guess by the sizes of its parts, with zeros allowed among them.
    #[inline]
    pub(super) fn outlook(&self, sizes: &[u32], wins: bool) -> Outlook {
        let mut outlook = Outlook::default();
        let (floors, estimates) = (&self.floors[..self.estimates.len()], &self.estimates[..]);
        for &size in sizes {
            outlook.floor += size + floors[size as usize];
            outlook.estimate += estimates[size as usize];
            outlook.largest = outlook.largest.max(size);
        }
        // The part that wins needs no further guess.
        outlook.floor -= u32::from(wins);
        outlook.estimate -= u32::from(wins) * self.estimates[1];
        outlook.largest -= u32::from(wins && outlook.floor == 1);
        outlook
    }

    /// The least total of a guess with this outlook, when `left` guesses are left before it.
    #[inline]
    pub(super) fn bound(&self, outlook: Outlook, left: u32) -> u32 {
        let fits = left > 0 && outlook.largest <= self.capacity(left - 1);
        if fits { outlook.floor.min(NEVER) } else { NEVER }
    }
}

/// What the sizes of its parts say about a guess.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Outlook {
    floor: u32,
    /// Lower is more promising.
    pub estimate: u32,
    /// The size of the largest part that does not win.
    pub largest: u32,
}
