//! The bound by merit.
//!
//! Start from a total of 3n, as if each of n answers took three guesses. After the next guess, one
//! answer in each part can be found with the second guess, which saves one. If the guess can win,
//! that saves one more. So a guess of merit k has a total of at least 3n − k: for 20 answers and a
//! merit of 15, at least 45. The highest merit of any legal guess therefore bounds the set. With
//! two guesses left there is no third, and no two answers may share a part.
//!
//! The bound by size comes first, so at least two guesses are left here. The bound is the exact
//! total if k = n + 1, which takes a candidate that tells all the others apart. It is also exact if
//! k = n and three guesses are left. The guess then tells all the answers apart, or is a candidate
//! that leaves one pair, whose members are legal in any mode.
//!
//! With weights, n is what the set weighs, and each part adds its heaviest answer to k. A merit
//! that is rounded up only lowers the bound.
//!
//! For losses, merits help when two guesses are left, since just one answer of each part is then
//! won. The win counts once, and n − k are lost.

use super::trace::{self, PruningRule};
use crate::kernels::{MeritProfile, peak};
use crate::search::model::{
    Beta, Bounds, CostKind, Cutoff, GuessesLeft, Merit, MeritBound, Node, Part, Partition,
    RunningSum, Size,
};
use crate::search::worker::Worker;

/// Whether scans of a guess's parts are of use. A scan gives a bound, which dismisses a guess by
/// reaching `beta`. With two guesses left, it also tells what the cap does to a part.
#[inline]
pub fn can_dismiss(partition: Partition, beta: Beta) -> bool {
    partition.left() <= GuessesLeft(2)
        || beta != Beta::NONE && partition.node.cost.uses_merit(partition.left())
}

/// A profile for each of the large parts. It starts with the node's peaks, lowered to those of the
/// part's superset if `supersets` has one.
pub fn profiles(partition: Partition, supersets: &[Option<&MeritProfile>]) -> Vec<MeritProfile> {
    let profile = |superset: &Option<&MeritProfile>| {
        let mut profile = MeritProfile::new(partition.node.peaks);
        superset.iter().for_each(|superset| profile.lower_to(superset));
        profile
    };
    supersets.iter().map(profile).collect()
}

/// Finds the highest merit on each of `parts`, and lowers the `profiles` of the large ones.
#[inline]
pub fn raise(
    worker: &mut Worker,
    partition: Partition,
    parts: &mut [Part],
    profiles: &mut [MeritProfile],
    sum: &mut RunningSum,
) -> Result<(), Cutoff> {
    // Where the branching is so low that a part needs a fourth guess, its size says more.
    let cost = partition.node.cost;
    let largest = if cost.kind == CostKind::Guesses {
        cost.sizes.capacity(GuessesLeft(3))
    } else {
        Size(u32::MAX)
    };
    for (index, part) in parts.iter_mut().enumerate() {
        if !part.known.needs_scan() || part.size > largest {
            continue;
        }
        // If the part's highest merit is this or less, the guess is dismissed. So the scan need not
        // find out how much less.
        let too_low =
            cost.least_merit(part.stats(), partition.left(), sum.beta_of(part)).next_lower();
        let legal = partition.legal_after(part);
        let child = partition.child(part, &legal);
        let known = scan(worker, &child, profiles.get_mut(index), part.known, too_low);
        trace::note(PruningRule::Merit, known.at_least > part.known.at_least);
        sum.raise(part, known)?;
    }
    Ok(())
}

/// Scans a node for its highest merit, and adds that to `known`.
pub fn of_node(worker: &mut Worker, node: &Node, known: Bounds) -> Bounds {
    scan(worker, node, None, known, Merit(0))
}

/// Finds the highest merit on a node. If that is `too_low` or less, it learns only that much.
fn scan(
    worker: &mut Worker,
    node: &Node,
    profile: Option<&mut MeritProfile>,
    known: Bounds,
    too_low: Merit,
) -> Bounds {
    trace::note(PruningRule::Peaks, node.peaks.iter().any(|&own| own < peak(too_low.0 + 1)));
    let merit = Merit(match profile {
        Some(profile) => profile.tighten(node.scan(), too_low.0),
        None => node.scan().best(node.peaks, too_low.0, known.merit_bound.merit.0),
    });
    let merit_bound = MeritBound { merit, is_reached: merit > too_low };
    let known = known.with_merit_bound(node.cost, node.stats(), node.left, merit_bound);
    worker.remember(node.table_key(), known);
    known
}
