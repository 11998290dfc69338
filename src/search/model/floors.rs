//! What the size of a set says, if each answer counts once. `prune::sizes` says why.

use super::measures::{Left, Size};

/// The tables for the subsets of one position's candidates.
pub struct Floors {
    pub branching: Branching,
    /// For each size, the least total of a set, and a guess at its real total.
    pub(super) floors: Vec<u64>,
    pub(super) estimates: Vec<u32>,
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

impl Floors {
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

    /// Tighter tables for sets of up to `largest` candidates that have this `branching`.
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

    /// The most answers that `left` guesses can win.
    #[inline]
    pub fn capacity(&self, left: Left) -> Size {
        self.capacities.get(left.0 as usize).copied().unwrap_or(Size(u32::MAX))
    }

    /// The fewest guesses whose [`Self::capacity`] is enough for a set.
    pub fn guesses_needed(&self, size: Size) -> Left {
        Left(self.capacities.partition_point(|&capacity| capacity < size) as u32)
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
