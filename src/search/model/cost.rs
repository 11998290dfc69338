//! What a game costs: all the arithmetic that turns sizes and merits into totals.
//!
//! Here every answer counts once, and every guess costs one. The rest of the search takes its
//! totals from this type, and only adds and compares them. The rules in `prune` say why each of
//! these bounds holds.

use super::measures::{Left, Merit, Size};
use super::total::{Beta, Total};

/// The arithmetic for the subsets of one position's candidates.
pub struct Cost {
    pub branching: Branching,
    /// For each size, the least total of a set, and a guess at its real total.
    floors: Vec<u64>,
    estimates: Vec<u32>,
    /// The most answers that can be won with 0, 1, 2, … guesses, until that is all of them.
    capacities: Vec<Size>,
}

/// The most that any legal guess does to a set, or to a subset of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Branching {
    /// The parts that do not win: of a candidate, and of any guess.
    pub of_candidate: u32,
    pub of_any: u32,
    /// The candidates outside the largest of those parts.
    pub peeled: u32,
}

impl Branching {
    /// What holds if both do.
    pub fn and(self, other: Self) -> Self {
        Self {
            of_candidate: self.of_candidate.min(other.of_candidate),
            of_any: self.of_any.min(other.of_any),
            peeled: self.peeled.min(other.peeled),
        }
    }
}

/// What the sizes of its parts say about a guess.
#[derive(Clone, Copy, Debug)]
pub struct PartSizes {
    /// The least total of the guess, under any cap.
    pub floor: Total,
    /// Lower is more promising. It only orders guesses, so it cannot make a result wrong.
    pub estimate: u32,
    /// The size of the largest part that does not win.
    pub largest: Size,
}

impl Cost {
    /// For subsets of `answers` answers, from which no guess gets more than `branches` replies
    /// that do not win.
    pub fn new(answers: usize, branches: u32) -> Self {
        let mut floors = vec![0];
        let mut capacities = vec![Size(0)];
        let mut positions: usize = 1;
        for turn in 1.. {
            if floors.len() > answers {
                break;
            }
            for _ in 0..positions {
                floors.push(floors[floors.len() - 1] + turn);
            }
            capacities.push(Size::of(&floors[1..]));
            positions = answers.min(positions.saturating_mul(branches.max(1) as usize));
        }
        floors.truncate(answers + 1);
        let branching = Branching { of_candidate: branches, of_any: branches, peeled: u32::MAX };
        Self { branching, floors, estimates: estimates(answers, branches), capacities }
    }

    /// Tighter arithmetic for sets of up to `largest` candidates that have this `branching`.
    pub fn under(&self, branching: Branching, largest: Size) -> Self {
        let largest = (largest.0 as usize).min(self.floors.len() - 1);
        let of_candidate = branching.of_candidate.max(1) as usize;
        let of_any = branching.of_any.max(1) as usize;
        let peeled = branching.peeled.max(1) as usize;

        // shared[j][n] is the least sum of floors of up to j + 1 parts with n candidates in all.
        let mut floors = vec![0];
        let mut shared = vec![vec![0]; of_any];
        for size in 1..=largest {
            // A guess that cannot win makes at least two parts, or it is wasted.
            let split_in = |parts: usize| {
                let rest = shared.get(parts.checked_sub(2)?)?;
                (1..size).map(|first| floors[first] + rest[size - first]).min()
            };
            let by_candidate = shared[of_candidate - 1][size - 1];
            let by_parts = split_in(of_any).map_or(by_candidate, |other| other.min(by_candidate));
            // Of the peeled, one may win now, and each other takes at least one more guess.
            let peeled = peeled.min(size);
            let by_peel = floors[size - peeled] + peeled as u64 - 1;
            let floor = size as u64 + by_parts.max(by_peel);

            let sums: Vec<_> = (1..=of_any)
                .map(|parts| split_in(parts).map_or(floor, |sum| sum.min(floor)))
                .collect();
            shared.iter_mut().zip(sums).for_each(|(shared, sum)| shared.push(sum));
            floors.push(floor);
        }

        let mut capacities = vec![Size(0)];
        let mut most = 0;
        while most < largest {
            most = (1 + of_candidate * most).max(of_any * most).min(most.saturating_add(peeled));
            capacities.push(Size(most as u32));
        }
        Self { branching, floors, estimates: self.estimates[..=largest].to_vec(), capacities }
    }

    /// The least total of any guess on so many `answers`: it finds one, and the next all others.
    pub fn least_of_any(answers: usize) -> Total {
        Total(2 * answers as u64 - 1)
    }

    /// The most answers that `left` guesses can win.
    #[inline]
    pub fn capacity(&self, left: Left) -> Size {
        self.capacities.get(left.0 as usize).copied().unwrap_or(Size(u32::MAX))
    }

    /// The fewest guesses whose [`Self::capacity`] is enough for a set.
    pub fn guesses_needed(&self, size: Size) -> Left {
        Left(self.capacities.partition_point(|&capacity| capacity < size) as u32)
    }

    /// The least total of a set, under any cap.
    #[inline]
    pub fn floor(&self, size: Size) -> Total {
        Total(self.floors[size.0 as usize])
    }

    /// Sums up a guess by the sizes of its parts, with zeros allowed among them.
    #[inline]
    pub fn of_parts(&self, sizes: &[u32], can_win: bool) -> PartSizes {
        self.of_counted_parts(sizes.iter().map(|&size| (size, 1)), can_win)
    }

    /// As [`Self::of_parts`], given each size with how many parts have it.
    #[inline]
    pub fn of_counted_parts(
        &self,
        sizes: impl Iterator<Item = (u32, u32)>,
        can_win: bool,
    ) -> PartSizes {
        let floors = &self.floors[..self.estimates.len()];
        let mut floor = 0;
        let mut estimate = 0;
        let mut largest = 0;
        for (size, count) in sizes {
            floor += u64::from(count) * (u64::from(size) + floors[size as usize]);
            estimate += count * self.estimates[size as usize];
            largest = largest.max(size);
        }
        // The part that wins needs no further guess, and may be the only part.
        floor -= u64::from(can_win);
        estimate -= u32::from(can_win) * self.estimates[1];
        largest -= u32::from(can_win && floor == 1);
        PartSizes { floor: Total(floor), estimate, largest: Size(largest) }
    }

    /// The merit of a candidate that gives each of the others a reply of its own. None is higher.
    #[inline]
    pub fn perfect_merit(&self, size: Size) -> Merit {
        Merit(size.0 + 1)
    }

    /// The total of a set when some other word gives each candidate a reply of its own.
    #[inline]
    pub fn all_told_apart(&self, size: Size) -> Total {
        Total(2 * u64::from(size.0))
    }

    /// The total of guessing a set's candidates in turn.
    pub fn one_by_one(&self, size: Size, left: Left) -> Total {
        let size = u64::from(size.0);
        if size <= left.0.into() { Total(size * (size + 1) / 2) } else { Total::IMPOSSIBLE }
    }

    /// The least total of a guess with this merit.
    #[inline]
    pub fn by_merit(&self, size: Size, left: Left, merit: Merit) -> Total {
        if left <= Left(2) && merit.0 < size.0 {
            return Total::IMPOSSIBLE;
        }
        Total((3 * size.0).saturating_sub(merit.0).into())
    }

    /// Whether a guess with this merit is sure to have the total of [`Self::by_merit`].
    #[inline]
    pub fn merit_gives_total(&self, size: Size, left: Left, merit: Merit) -> bool {
        merit.0 > size.0 || merit.0 == size.0 && left >= Left(3)
    }

    /// The least merit with which a guess could have a total that `beta` wants.
    #[inline]
    pub fn least_merit(&self, size: Size, left: Left, beta: Beta) -> Merit {
        let for_beta = u64::from(3 * size.0 + 1).saturating_sub(beta.0) as u32;
        let for_cap = if left <= Left(2) { Merit(size.0) } else { Merit::USEFUL };
        for_cap.max(Merit(for_beta))
    }
}

/// A curve that follows the solved totals of five-letter Wordle (150 branches) and Jotto (5), in
/// 64ths of a guess.
fn estimates(answers: usize, branches: u32) -> Vec<u32> {
    let branches = f64::from(branches.max(2));
    let base = branches.powf(2.0 / 3.0) + 1.5;
    let offset = 0.8 * branches.sqrt() + 1.0;
    let estimate = |size: f64| {
        let further = ((size + offset) / (2.0 + offset)).log(base).max(0.0);
        ((2.0 * size - 1.0 + size * further) * 64.0) as u32
    };
    (0..=answers).map(|size| estimate(size as f64)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_total_is_still_possible() {
        let most = 1_000_000;
        let one_by_one = Cost::new(most as usize, 1).floor(Size(most));
        assert_eq!(one_by_one, Total(500_000_500_000));
        assert!((one_by_one + one_by_one).is_possible());
    }
}
