//! The bound by merit.
//!
//! Say that every one of n answers took three guesses. The next guess does better for at most one
//! answer in each of its parts, which the guess after it can find; and for a win it saves two. So
//! a guess of merit k has a total of at least 3n − k, and the highest merit of any legal guess
//! bounds the set. With two guesses left there is no third, and no two answers may share a part.
//!
//! The bound by size comes first, so at least two guesses are left. The bound is then the total if
//! k = n + 1, which is a candidate that tells all apart. So it is if k = n and three guesses are
//! left: the guess tells all apart, or is a candidate that leaves one pair, and a pair's members
//! are legal in any mode.
//!
//! With weights, n is what the set weighs, and each part adds its heaviest answer to k. A merit
//! that is rounded up only lowers the bound.
//!
//! Losses go by merit with two guesses left, when just one answer of each part is won. The win then
//! counts once, and n − k are lost.

use super::trace::{self, Rule};
use crate::kernels::{Profile, peak};
use crate::search::model::{
    Aim, Beta, Ceiling, Cut, Known, Left, Merit, Node, Part, Size, Split, Sum,
};
use crate::search::tuning;
use crate::search::worker::Worker;

/// Whether scans of a guess's parts are of use. A scan gives a bound, which dismisses a guess by
/// reaching `beta`. With two guesses left, it also tells what the cap does to a part.
#[inline]
pub fn can_dismiss(split: Split, beta: Beta) -> bool {
    split.left() <= Left(2) || beta != Beta::NONE && split.node.cost.heeds_merit(split.left())
}

/// A profile for each of the large `parts`, which come first. It starts as the node's peaks, or
/// as those of the part's entry in `supersets`.
pub fn profiles(split: Split, parts: &[Part], supersets: &[Option<&Profile>]) -> Vec<Profile> {
    let large = parts.partition_point(|part| part.size >= tuning::least_profiled());
    let mut profiles = vec![Profile::new(split.node.peaks); large];
    for (profile, superset) in profiles.iter_mut().zip(supersets) {
        if let Some(superset) = superset {
            profile.lower_to(superset);
        }
    }
    profiles
}

/// Finds the highest merit on each of `parts`, and lowers the `profiles` of the large ones.
#[inline]
pub fn raise(
    worker: &mut Worker,
    split: Split,
    parts: &mut [Part],
    profiles: &mut [Profile],
    sum: &mut Sum,
) -> Result<(), Cut> {
    // Where the branching is so low that a part needs a fourth guess, its size says more.
    let cost = split.node.cost;
    let largest =
        if cost.aim == Aim::Guesses { cost.sizes.capacity(Left(3)) } else { Size(u32::MAX) };
    for (index, part) in parts.iter_mut().enumerate() {
        if !part.known.needs_scan() || part.size > largest {
            continue;
        }
        // Any merit up to this one sinks the guess, so the scan need not tell them apart.
        let too_low = cost.least_merit(part.load(), split.left(), sum.beta_of(part)).next_lower();
        let legal = split.legal_after(part);
        let child = split.child(part, &legal);
        let known = scan(worker, &child, profiles.get_mut(index), part.known, too_low);
        trace::note(Rule::Merit, known.at_least > part.known.at_least);
        sum.raise(part, known)?;
    }
    Ok(())
}

/// `known`, and the highest merit at a node.
pub fn of_node(worker: &mut Worker, node: &Node, known: Known) -> Known {
    scan(worker, node, None, known, Merit(0))
}

/// Finds the highest merit, unless it is `too_low` or less, which is then all that is learnt.
fn scan(
    worker: &mut Worker,
    node: &Node,
    profile: Option<&mut Profile>,
    known: Known,
    too_low: Merit,
) -> Known {
    trace::note(Rule::Peaks, node.peaks.iter().any(|&own| own < peak(too_low.0 + 1)));
    let merit = Merit(match profile {
        Some(profile) => profile.wear_down(node.scan(), too_low.0),
        None => node.scan().best(node.peaks, too_low.0, known.ceiling.merit.0),
    });
    let ceiling = Ceiling { merit, is_reached: merit > too_low };
    let known = known.with_ceiling(node.cost, node.load(), node.left, ceiling);
    worker.remember(node.label(), known);
    known
}
