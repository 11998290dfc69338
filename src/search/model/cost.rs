//! What a game costs: all the arithmetic that turns sizes, weights and merits into totals.
//!
//! A game costs its answer's weight: for each guess, or once if it is lost. The rest of the search
//! takes its totals from this type, and only adds and compares them. The rules in `prune` say why
//! each of these bounds holds.

use std::ops::Add;

use super::floors::{Branching, Floors};
use super::measures::{Left, Load, Merit, Size, Weight};
use super::total::{Beta, Total};

/// What a total adds up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// The guesses of all games, each of which must be won within the cap.
    Guesses,
    /// The games that are not won within the cap. No such total is impossible.
    Losses,
}

/// The arithmetic for the subsets of one position's candidates.
pub struct Cost {
    pub aim: Aim,
    pub is_weighted: bool,
    pub sizes: Floors,
}

/// What the sizes of its parts say about a guess.
#[derive(Clone, Copy, Debug)]
pub struct PartSizes {
    /// The least total of the guess. For guesses, it holds under any cap.
    pub floor: Total,
    /// Lower is more promising. It only orders guesses, so it cannot make a result wrong.
    pub estimate: u64,
    /// The size of the largest part that does not win.
    pub largest: Size,
}

impl Aim {
    /// The least total of any guess on a set: it finds the heaviest answer, and the next all
    /// others.
    pub fn least_of_any(self, weight: Weight, heaviest: Weight) -> Total {
        match self {
            Self::Guesses => Total(2 * u64::from(weight.0) - u64::from(heaviest.0)),
            Self::Losses => Total(0),
        }
    }
}

impl Cost {
    /// Tighter arithmetic for sets of up to `largest` candidates that have this `branching`.
    pub fn under(&self, branching: Branching, largest: Size) -> Self {
        Self { sizes: self.sizes.under(branching, largest), ..*self }
    }

    /// Whether a total is simply a number of guesses.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.aim == Aim::Guesses && !self.is_weighted
    }

    /// Whether a set is too large to have a total.
    #[inline]
    pub fn rules_out(&self, size: Size, left: Left) -> bool {
        self.aim == Aim::Guesses && size > self.sizes.capacity(left)
    }

    /// Whether every set's floor is its total. With one guess left, all but the heaviest is lost.
    #[inline]
    pub fn floors_are_totals(&self, left: Left) -> bool {
        self.aim == Aim::Losses && left <= Left(1)
    }

    /// The least total of a set whose answers each count once.
    #[inline]
    pub fn floor(&self, size: Size, left: Left) -> Total {
        match self.aim {
            Aim::Guesses => Total(self.sizes.floors[size.0 as usize]),
            Aim::Losses => Total(size.0.saturating_sub(self.sizes.capacity(left).0).into()),
        }
    }

    /// The least total of a set with these weights, which come heaviest first.
    pub fn weighted_floor(&self, weights: impl Iterator<Item = Weight>, left: Left) -> Total {
        let each = |(weight, rank): (Weight, u32)| u64::from(weight.0) * self.step(rank, left);
        Total(weights.zip(0..).map(each).sum())
    }

    /// What the floor rises by when a set of so many gains one more.
    #[inline]
    fn step(&self, size: u32, left: Left) -> u64 {
        self.floor(Size(size + 1), left).0 - self.floor(Size(size), left).0
    }

    /// Sums up a guess by the sizes of its parts, with zeros allowed among them, as if each answer
    /// counted once. `left` guesses are left before it.
    #[inline(always)]
    pub fn of_parts(&self, sizes: &[u32], can_win: bool, left: Left) -> PartSizes {
        let parts = self.of_counted_parts(sizes.iter().map(|&size| (size, 1)), can_win);
        match self.aim {
            Aim::Guesses => parts,
            Aim::Losses => PartSizes { floor: self.lost_in_parts(sizes, can_win, left), ..parts },
        }
    }

    /// It stands apart, so that its caller stays small enough to be inlined in the loop over
    /// guesses.
    #[inline(never)]
    fn lost_in_parts(&self, sizes: &[u32], can_win: bool, left: Left) -> Total {
        let lost: u64 =
            sizes.iter().map(|&size| self.floor(Size(size), left.after_guess()).0).sum();
        Total(lost - u64::from(can_win && left == Left(1)))
    }

    /// As [`Self::of_parts`] for guesses, given each size with how many parts have it.
    #[inline]
    pub fn of_counted_parts(
        &self,
        sizes: impl Iterator<Item = (u32, u32)>,
        can_win: bool,
    ) -> PartSizes {
        let estimates = &self.sizes.estimates[..];
        let floors = &self.sizes.floors[..estimates.len()];
        let mut floor = 0;
        let mut estimate = 0;
        let mut largest = 0;
        for (size, count) in sizes {
            floor += u64::from(count) * (u64::from(size) + floors[size as usize]);
            estimate += count * estimates[size as usize];
            largest = largest.max(size);
        }
        // The part that wins needs no further guess, and may be the only part.
        floor -= u64::from(can_win);
        estimate -= u32::from(can_win) * estimates[1];
        largest -= u32::from(can_win && floor == 1);
        PartSizes { floor: Total(floor), estimate: estimate.into(), largest: Size(largest) }
    }

    /// Sums up a guess by its `answers`: each one's weight, and how many in its part come before
    /// it, or `None` for the win. `largest` is as in [`PartSizes`].
    #[inline]
    pub fn of_weighted_parts(
        &self,
        answers: impl Iterator<Item = (Weight, Option<u32>)>,
        largest: Size,
        left: Left,
    ) -> PartSizes {
        let estimates = &self.sizes.estimates[..];
        let turn = u64::from(self.aim == Aim::Guesses);
        let for_win = turn.max((left == Left(0)).into());
        let mut floor = 0;
        let mut estimate = 0;
        for (weight, rank) in answers {
            let weight = u64::from(weight.0);
            let Some(rank) = rank else {
                floor += weight * for_win;
                continue;
            };
            floor += weight * (turn + self.step(rank, left.after_guess()));
            // Answers of no weight still have to be found.
            let further = estimates[rank as usize + 1] - estimates[rank as usize];
            estimate += (16 * weight).max(1) * u64::from(further);
        }
        PartSizes { floor: Total(floor), estimate, largest }
    }

    /// No guess has a higher merit on a set. Without weights, it is that of a candidate that gives
    /// each of the others a reply of its own.
    #[inline]
    pub fn perfect_merit(&self, load: Load) -> Merit {
        Merit(match self.aim {
            Aim::Guesses if self.is_weighted => 2 * load.weight.0,
            Aim::Guesses => load.weight.0 + 1,
            Aim::Losses => load.weight.0,
        })
    }

    /// About how many parts a guess with this merit makes.
    #[inline]
    pub fn in_parts(&self, load: Load, merit: Merit) -> Merit {
        if self.is_plain() {
            return merit;
        }
        let in_mean_weights = u64::from(merit.0) * u64::from(load.size.0);
        let in_mean_weights = in_mean_weights.checked_div(load.weight.0.into()).unwrap_or(u64::MAX);
        Merit(in_mean_weights.min(u64::from(self.sizes.branching.of_any) + 2) as u32)
    }

    /// The guesses of a set when some other word gives each candidate a reply of its own.
    #[inline]
    pub fn all_told_apart(&self, load: Load) -> Total {
        Total(2 * u64::from(load.weight.0))
    }

    /// The total of guessing in turn the candidates that have these weights.
    pub fn one_by_one(&self, weights: impl Iterator<Item = Weight>, left: Left) -> Total {
        let each = |(weight, turn): (Weight, u32)| match self.aim {
            Aim::Guesses if turn > left.0 => Total::IMPOSSIBLE,
            Aim::Guesses => Total(u64::from(weight.0) * u64::from(turn)),
            Aim::Losses => Total(u64::from(weight.0) * u64::from(turn > left.0)),
        };
        weights.zip(1..).map(each).fold(Total(0), Total::add)
    }

    /// Whether merits say anything about totals, with so many guesses left.
    #[inline]
    pub fn heeds_merit(&self, left: Left) -> bool {
        self.aim == Aim::Guesses || left <= Left(2)
    }

    /// The total from which a guess's merit is taken off.
    #[inline]
    fn before_merit(&self, load: Load, left: Left) -> u64 {
        let times = match self.aim {
            Aim::Guesses => 3,
            Aim::Losses => self.heeds_merit(left).into(),
        };
        times * u64::from(load.weight.0)
    }

    /// Whether a guess has no total unless it tells all the candidates apart.
    #[inline]
    fn must_tell_apart(&self, left: Left) -> bool {
        self.aim == Aim::Guesses && left <= Left(2)
    }

    /// The least total of a guess with this merit.
    #[inline]
    pub fn by_merit(&self, load: Load, left: Left, merit: Merit) -> Total {
        if self.must_tell_apart(left) && merit.0 < load.weight.0 {
            return Total::IMPOSSIBLE;
        }
        Total(self.before_merit(load, left).saturating_sub(merit.0.into()))
    }

    /// Whether a guess with this merit is sure to have the total of [`Self::by_merit`]. A merit
    /// with weights never is: it may have been rounded, and does not tell how large the parts are.
    #[inline]
    pub fn merit_gives_total(&self, load: Load, left: Left, merit: Merit) -> bool {
        let size = load.size.0;
        match self.aim {
            _ if self.is_weighted => false,
            Aim::Guesses => merit.0 > size || merit.0 == size && left >= Left(3),
            Aim::Losses => left == Left(2) || merit.0 == size && left > Left(2),
        }
    }

    /// The least merit with which a guess could have a total that `beta` wants.
    #[inline]
    pub fn least_merit(&self, load: Load, left: Left, beta: Beta) -> Merit {
        let for_beta = (self.before_merit(load, left) + 1).saturating_sub(beta.0) as u32;
        let for_cap = if self.must_tell_apart(left) { load.weight.0 } else { 0 };
        Merit::USEFUL.max(Merit(for_cap.max(for_beta)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_total_is_still_possible() {
        let most = 1_000_000;
        let sizes = Floors::new(most as usize, 1);
        let cost = Cost { aim: Aim::Guesses, is_weighted: false, sizes };
        let one_by_one = cost.floor(Size(most), Left(most));
        assert_eq!(one_by_one, Total(500_000_500_000));
        assert!((one_by_one + one_by_one).is_possible());
    }
}
