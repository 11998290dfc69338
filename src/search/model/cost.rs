//! What a game costs: all the arithmetic that turns sizes, weights and merits into totals.
//!
//! Each guess of a game costs the weight of the game's answer. Where losses are added up, a game
//! instead costs that weight once if it is lost, and nothing if it is won. The rest of the search
//! takes its totals from [`Cost`], and only adds and compares them. The rules in `prune` say why
//! each bound holds.

use std::ops::Add;

use super::measures::{Beta, GuessesLeft, Merit, SetStats, Size, Total, Weight};
use crate::kernels::PartRates;

/// What a total adds up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CostKind {
    /// The guesses that all the games take. Each game must be won within the cap.
    Guesses,
    /// The games that are not won within the cap. Such a total is never impossible.
    Losses,
}

/// The arithmetic for the subsets of one position's candidates.
pub struct Cost {
    pub kind: CostKind,
    pub is_weighted: bool,
    pub sizes: SizeBounds,
}

/// What the sizes of its parts say about a guess.
#[derive(Clone, Copy, Debug)]
pub struct PartSizes {
    /// A lower bound on the total of the guess. Where guesses are added up, it holds under any cap.
    pub at_least: Total,
    /// How promising the guess is, with lower being better. It only orders guesses, so it cannot
    /// make a result wrong.
    pub estimate: u64,
    /// The size of the largest part that does not win.
    pub largest: Size,
}

impl CostKind {
    /// A lower bound on the total of any guess on a set. At best the guess finds the heaviest
    /// answer, and the next guess finds any other.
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
        self.kind == CostKind::Guesses && !self.is_weighted
    }

    /// Whether a set is too large to be won with `left` guesses, so that it has no total.
    #[inline]
    pub fn rules_out(&self, size: Size, left: GuessesLeft) -> bool {
        self.kind == CostKind::Guesses && size > self.sizes.capacity(left)
    }

    /// The least total of a set that is known to be lost, if its lightest answer has this weight.
    #[inline]
    pub fn of_lost(&self, lightest: Weight) -> Total {
        match self.kind {
            CostKind::Guesses => Total::IMPOSSIBLE,
            CostKind::Losses => Total(lightest.0.into()),
        }
    }

    /// Whether every set's bound by size is its exact total. That is so for losses with one guess
    /// left, when all but the heaviest answer are lost.
    #[inline]
    pub fn size_bounds_are_exact(&self, left: GuessesLeft) -> bool {
        self.kind == CostKind::Losses && left <= GuessesLeft(1)
    }

    /// The bound by size, for a set whose answers each count once.
    #[inline]
    pub fn size_bound(&self, size: Size, left: GuessesLeft) -> Total {
        match self.kind {
            CostKind::Guesses => Total(self.sizes.bounds[size.0 as usize]),
            CostKind::Losses => Total(size.0.saturating_sub(self.sizes.capacity(left).0).into()),
        }
    }

    /// The bound by size, for a set with these weights, which come heaviest first.
    pub fn weighted_size_bound(
        &self,
        weights: impl Iterator<Item = Weight>,
        left: GuessesLeft,
    ) -> Total {
        let each = |(weight, rank): (Weight, u32)| u64::from(weight.0) * self.step(rank, left);
        Total(weights.zip(0..).map(each).sum())
    }

    /// How much the bound by size rises when a set of this `size` gains one more answer.
    #[inline]
    fn step(&self, size: u32, left: GuessesLeft) -> u64 {
        self.size_bound(Size(size + 1), left).0 - self.size_bound(Size(size), left).0
    }

    /// Rates a guess by the sizes of its parts, as if each answer counted once. There may be zeros
    /// among the `sizes`. `left` is the guesses left before this one is played.
    #[inline(always)]
    pub fn of_parts(&self, sizes: &[u32], can_win: bool, left: GuessesLeft) -> PartSizes {
        let parts = self.of_counted_parts(sizes.iter().map(|&size| (size, 1)), can_win);
        match self.kind {
            CostKind::Guesses => parts,
            CostKind::Losses => {
                PartSizes { at_least: self.lost_in_parts(sizes, can_win, left), ..parts }
            }
        }
    }

    /// The least that the parts lose. This is a function of its own so that its caller stays small
    /// enough to be inlined in the loop over guesses.
    #[inline(never)]
    fn lost_in_parts(&self, sizes: &[u32], can_win: bool, left: GuessesLeft) -> Total {
        let lost: u64 =
            sizes.iter().map(|&size| self.size_bound(Size(size), left.after_guess()).0).sum();
        Total(lost - u64::from(can_win && left == GuessesLeft(1)))
    }

    /// As [`Self::of_parts`] where guesses are added up. Each item of `sizes` is a size, and the
    /// number of parts that have it.
    #[inline]
    pub fn of_counted_parts(
        &self,
        sizes: impl Iterator<Item = (u32, u32)>,
        can_win: bool,
    ) -> PartSizes {
        let estimates = &self.sizes.estimates[..];
        let bounds = &self.sizes.bounds[..estimates.len()];
        let mut at_least = 0;
        let mut estimate = 0;
        let mut largest = 0;
        for (size, count) in sizes {
            at_least += u64::from(count) * (u64::from(size) + bounds[size as usize]);
            estimate += count * estimates[size as usize];
            largest = largest.max(size);
        }
        // The part that wins needs no further guess, and may be the only part.
        at_least -= u64::from(can_win);
        estimate -= u32::from(can_win) * estimates[1];
        largest -= u32::from(can_win && at_least == 1);
        PartSizes { at_least: Total(at_least), estimate: estimate.into(), largest: Size(largest) }
    }

    /// Rates a guess where the answers have weights. Each item of `answers` is an answer's weight,
    /// and how many heavier answers are in its part, or `None` if it is the guess itself. `largest`
    /// is as in [`PartSizes`].
    #[inline]
    pub fn of_weighted_parts(
        &self,
        answers: impl Iterator<Item = (Weight, Option<u32>)>,
        largest: Size,
        left: GuessesLeft,
    ) -> PartSizes {
        let estimates = &self.sizes.estimates[..];
        let turn = u64::from(self.kind == CostKind::Guesses);
        let for_win = turn.max((left == GuessesLeft(0)).into());
        let mut at_least = 0;
        let mut estimate = 0;
        for (weight, rank) in answers {
            let weight = u64::from(weight.0);
            let Some(rank) = rank else {
                at_least += weight * for_win;
                continue;
            };
            at_least += weight * (turn + self.step(rank, left.after_guess()));
            // Answers of no weight still have to be found.
            let further = estimates[rank as usize + 1] - estimates[rank as usize];
            estimate += (16 * weight).max(1) * u64::from(further);
        }
        PartSizes { at_least: Total(at_least), estimate, largest }
    }

    /// The highest merit that a guess could have on a set. Without weights, it is the merit of a
    /// candidate that gives each of the others a reply of its own.
    #[inline]
    pub fn perfect_merit(&self, stats: SetStats) -> Merit {
        Merit(match self.kind {
            CostKind::Guesses if self.is_weighted => 2 * stats.weight.0,
            CostKind::Guesses => stats.weight.0 + 1,
            CostKind::Losses => stats.weight.0,
        })
    }

    /// About how many parts a guess with this merit makes.
    #[inline]
    pub fn in_parts(&self, stats: SetStats, merit: Merit) -> Merit {
        if self.is_plain() {
            return merit;
        }
        let in_mean_weights = u64::from(merit.0) * u64::from(stats.size.0);
        let in_mean_weights =
            in_mean_weights.checked_div(stats.weight.0.into()).unwrap_or(u64::MAX);
        Merit(in_mean_weights.min(u64::from(self.sizes.branching.of_any) + 2) as u32)
    }

    /// The total of a set if a word that is not in it gives each candidate a reply of its own.
    #[inline]
    pub fn all_told_apart(&self, stats: SetStats) -> Total {
        Total(2 * u64::from(stats.weight.0))
    }

    /// The total of guessing in turn the candidates that have these weights.
    pub fn one_by_one(&self, weights: impl Iterator<Item = Weight>, left: GuessesLeft) -> Total {
        let each = |(weight, turn): (Weight, u32)| match self.kind {
            CostKind::Guesses if turn > left.0 => Total::IMPOSSIBLE,
            CostKind::Guesses => Total(u64::from(weight.0) * u64::from(turn)),
            CostKind::Losses => Total(u64::from(weight.0) * u64::from(turn > left.0)),
        };
        weights.zip(1..).map(each).fold(Total(0), Total::add)
    }

    /// Whether merits say anything about totals, with so many guesses left.
    #[inline]
    pub fn uses_merit(&self, left: GuessesLeft) -> bool {
        self.kind == CostKind::Guesses || left <= GuessesLeft(2)
    }

    /// The total from which a guess's merit is subtracted to give the bound by merit.
    #[inline]
    fn before_merit(&self, stats: SetStats, left: GuessesLeft) -> u64 {
        let times = match self.kind {
            CostKind::Guesses => 3,
            CostKind::Losses => self.uses_merit(left).into(),
        };
        times * u64::from(stats.weight.0)
    }

    /// Whether a guess breaks the cap unless it tells all the candidates apart.
    #[inline]
    fn must_tell_apart(&self, left: GuessesLeft) -> bool {
        self.kind == CostKind::Guesses && left <= GuessesLeft(2)
    }

    /// The bound by merit: the least total that a guess with this merit could have.
    #[inline]
    pub fn by_merit(&self, stats: SetStats, left: GuessesLeft, merit: Merit) -> Total {
        if self.must_tell_apart(left) && merit.0 < stats.weight.0 {
            return Total::IMPOSSIBLE;
        }
        Total(self.before_merit(stats, left).saturating_sub(merit.0.into()))
    }

    /// Whether a guess with this merit is sure to have the total of [`Self::by_merit`]. A merit
    /// with weights never is: it may have been rounded, and does not tell how large the parts are.
    #[inline]
    pub fn merit_gives_total(&self, stats: SetStats, left: GuessesLeft, merit: Merit) -> bool {
        let size = stats.size.0;
        match self.kind {
            _ if self.is_weighted => false,
            CostKind::Guesses => merit.0 > size || merit.0 == size && left >= GuessesLeft(3),
            CostKind::Losses => left == GuessesLeft(2) || merit.0 == size && left > GuessesLeft(2),
        }
    }

    /// The least merit with which a guess could have a total that `beta` wants.
    #[inline]
    pub fn least_merit(&self, stats: SetStats, left: GuessesLeft, beta: Beta) -> Merit {
        let for_beta = (self.before_merit(stats, left) + 1).saturating_sub(beta.0) as u32;
        let for_cap = if self.must_tell_apart(left) { stats.weight.0 } else { 0 };
        Merit::USEFUL.max(Merit(for_cap.max(for_beta)))
    }
}

/// What the size of a set says about its total, if each answer counts once. The tables serve for
/// all the subsets of one position's candidates, and `prune::sizes` says why they hold.
pub struct SizeBounds {
    pub branching: Branching,
    /// For each size, a lower bound on the total of a set, and an estimate of its real total.
    pub(super) bounds: Vec<u64>,
    pub(super) estimates: Vec<u32>,
    /// The same for each small size. Its excess is how far its bound is over one guess for each answer.
    /// The bound of a guess on n candidates is 2n − 1, plus those of its parts, plus 1 if it cannot win.
    pub rates: PartRates,
    /// The most answers that can be won with 0, 1, 2, … guesses, until that is all of them.
    capacities: Vec<Size>,
}

/// The most that any legal guess can do to split a set, or a subset of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Branching {
    /// The most parts that a guess makes, not counting the win: if it is a candidate, and if it is
    /// any word.
    pub of_candidate: u32,
    pub of_any: u32,
    /// The most candidates that a guess splits off, which are those outside its largest part.
    pub split_off: u32,
}

impl Branching {
    /// The tighter of two branchings in each respect.
    pub fn and(self, other: Self) -> Self {
        Self {
            of_candidate: self.of_candidate.min(other.of_candidate),
            of_any: self.of_any.min(other.of_any),
            split_off: self.split_off.min(other.split_off),
        }
    }
}

impl SizeBounds {
    /// The tables for subsets of so many `answers`, from which no guess gets more than `branches`
    /// replies besides the win.
    pub fn new(answers: usize, branches: u32) -> Self {
        let mut bounds = vec![0];
        let mut capacities = vec![Size(0)];
        let mut positions: usize = 1;
        for turn in 1.. {
            if bounds.len() > answers {
                break;
            }
            for _ in 0..positions {
                bounds.push(bounds[bounds.len() - 1] + turn);
            }
            capacities.push(Size::of(&bounds[1..]));
            positions = answers.min(positions.saturating_mul(branches.max(1) as usize));
        }
        bounds.truncate(answers + 1);
        let branching = Branching { of_candidate: branches, of_any: branches, split_off: u32::MAX };
        let estimates = estimates(answers, branches);
        Self { branching, rates: rates(&bounds, &estimates), bounds, estimates, capacities }
    }

    /// Tighter tables for sets of up to `largest` candidates that have this `branching`.
    pub fn under(&self, branching: Branching, largest: Size) -> Self {
        let largest = (largest.0 as usize).min(self.bounds.len() - 1);
        let of_candidate = branching.of_candidate.max(1) as usize;
        let of_any = branching.of_any.max(1) as usize;
        let split_off = branching.split_off.max(1) as usize;

        // shared[j][n] is the least sum of the bounds of up to j + 1 parts that have n candidates
        // in all.
        let mut bounds = vec![0];
        let mut shared = vec![vec![0]; of_any];
        for size in 1..=largest {
            // A guess that cannot win makes at least two parts, or it is wasted.
            let split_in = |parts: usize| {
                let rest = shared.get(parts.checked_sub(2)?)?;
                (1..size).map(|first| bounds[first] + rest[size - first]).min()
            };
            let by_candidate = shared[of_candidate - 1][size - 1];
            let by_parts = split_in(of_any).map_or(by_candidate, |other| other.min(by_candidate));
            // Of the candidates that are split off, one may win now, and each other takes at least
            // one more guess.
            let split_off = split_off.min(size);
            let by_split_off = bounds[size - split_off] + split_off as u64 - 1;
            let bound = size as u64 + by_parts.max(by_split_off);

            let sums: Vec<_> = (1..=of_any)
                .map(|parts| split_in(parts).map_or(bound, |sum| sum.min(bound)))
                .collect();
            shared.iter_mut().zip(sums).for_each(|(shared, sum)| shared.push(sum));
            bounds.push(bound);
        }

        let mut capacities = vec![Size(0)];
        let mut most = 0;
        while most < largest {
            most = (1 + of_candidate * most).max(of_any * most).min(most.saturating_add(split_off));
            capacities.push(Size(most as u32));
        }
        let estimates = self.estimates[..=largest].to_vec();
        Self { branching, rates: rates(&bounds, &estimates), bounds, estimates, capacities }
    }

    /// The most answers that `left` guesses can win.
    #[inline]
    pub fn capacity(&self, left: GuessesLeft) -> Size {
        self.capacities.get(left.0 as usize).copied().unwrap_or(Size(u32::MAX))
    }

    /// The fewest guesses whose [`Self::capacity`] is enough for a set.
    pub fn guesses_needed(&self, size: Size) -> GuessesLeft {
        GuessesLeft(self.capacities.partition_point(|&capacity| capacity < size) as u32)
    }
}

fn rates(bounds: &[u64], estimates: &[u32]) -> PartRates {
    let sizes: [_; 64] = std::array::from_fn(|size| size.min(bounds.len() - 1));
    PartRates {
        excesses: sizes.map(|size| (bounds[size] - size as u64).min(u8::MAX.into()) as u8),
        estimates: [0, 8].map(|shift| sizes.map(|size| (estimates[size] >> shift) as u8)),
    }
}

/// An estimate of the total for each size, in 64ths of a guess. The curve follows the solved totals
/// of five-letter Wordle, which has 150 branches, and of Jotto, which has 5.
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
        let sizes = SizeBounds::new(most as usize, 1);
        let cost = Cost { kind: CostKind::Guesses, is_weighted: false, sizes };
        let one_by_one = cost.size_bound(Size(most), GuessesLeft(most));
        assert_eq!(one_by_one, Total(500_000_500_000));
        assert!((one_by_one + one_by_one).is_possible());
    }
}
