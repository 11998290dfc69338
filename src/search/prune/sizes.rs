//! The bound by size.
//!
//! Suppose that no guess gets more than b replies besides the win, from the first position's
//! candidates or from any subset. A strategy then has at most 1, b, b², … positions before its
//! first, second and third guess, and wins at most one game in each. With b = 5, as in Jotto, it
//! finds at most one answer in one guess, five in two and 25 in three. So ten answers take at least
//! 1 + 5 × 2 + 4 × 3 = 23 guesses, which is their *bound by size*. And three guesses can win at
//! most 31 answers, which is their *capacity*.
//!
//! Where losses are added up, the bound is what a set has over the capacity.
//!
//! With weights, the plain bound holds for the k heaviest answers of a set, for every k. A weighted
//! total is a sum of those subsets' plain totals, each times the drop in weight after its last
//! answer. So it is at least what giving the best places to the heaviest answers would cost.

use super::trace::{self, PruningRule};
use crate::kernels::Scan;
use crate::search::model::{
    Bounds, Branching, Cost, CostKind, GuessesLeft, MeritBound, Node, Part, PartSizes, Partition,
    Partitioner, SetStats, Size, Total, Weight,
};
use crate::search::tuning;
use crate::search::worker::Engine;
use crate::{WordId, bits};

/// One answer or a pair is settled by its size: guessing its members in turn reaches the lower
/// bound.
pub const LEAST_UNSETTLED: Size = Size(3);

/// The bounds that follow from a node's size alone.
#[inline]
pub fn of_node(node: &Node) -> Bounds {
    of_set(node.cost, node.stats(), node.left, || node.weights())
}

/// Partitions the candidates by a guess that the `partitioner` has just rated. It lists in `parts`
/// those that their size does not settle, largest first, each with its bound by size.
#[inline]
pub fn partition<'a>(
    node: &'a Node<'a>,
    guess: WordId,
    partitioner: &'a mut Partitioner,
    parts: &mut Vec<Part>,
) -> Partition<'a> {
    partitioner.group(node, LEAST_UNSETTLED, parts);
    let partition = Partition { node, guess, partitioner };
    for part in parts {
        part.known = of_part(partition, part);
    }
    partition
}

/// The bounds that follow from a part's size alone.
#[inline]
pub fn of_part(partition: Partition, part: &Part) -> Bounds {
    let Node { cost, submatrix, .. } = *partition.node;
    of_set(cost, part.stats(), partition.left(), || submatrix.weights_of(partition.rows(part)))
}

#[inline]
fn of_set<W: Iterator<Item = Weight>>(
    cost: &Cost,
    stats: SetStats,
    left: GuessesLeft,
    weights: impl FnOnce() -> W,
) -> Bounds {
    let at_least = if cost.rules_out(stats.size, left) {
        Total::IMPOSSIBLE
    } else if cost.is_weighted {
        cost.weighted_size_bound(weights(), left)
    } else {
        cost.size_bound(stats.size, left)
    };
    let loses_nothing = cost.kind == CostKind::Losses && left.is_ample_for(stats.size);
    Bounds {
        at_least,
        is_exact: stats.size < LEAST_UNSETTLED || loses_nothing || cost.size_bounds_are_exact(left),
        merit_bound: MeritBound::at_most(cost.perfect_merit(stats)),
    }
}

/// The least total of a guess, when `left` guesses are left before it.
#[inline]
pub fn of_guess(cost: &Cost, parts: PartSizes, left: GuessesLeft) -> Total {
    let is_ruled_out =
        cost.rules_out(Size(1), left) || cost.rules_out(parts.largest, left.after_guess());
    trace::note(PruningRule::Capacity, is_ruled_out);
    if is_ruled_out { Total::IMPOSSIBLE } else { parts.at_least }
}

/// The fewest guesses, this one included, for which [`of_guess`] is not impossible.
pub fn guesses_needed(cost: &Cost, parts: PartSizes) -> GuessesLeft {
    match cost.kind {
        CostKind::Guesses => GuessesLeft(cost.sizes.guesses_needed(parts.largest).0 + 1),
        CostKind::Losses => GuessesLeft(0),
    }
}

/// The arithmetic for a node and all below it. It is based on the node's own branching if that is
/// likely to be tighter, and is otherwise the one that the node came with.
///
/// The bound by size allows every position as many parts as the best first guess makes. But no
/// guess makes more parts of a subset than of its set, or splits more words off it, and the legal
/// guesses only get fewer. So where a node's best guesses do little, the node and everything below
/// it have higher bounds and lower capacities.
#[inline]
pub fn tighter_cost<'a>(engine: &'a Engine, node: &Node<'a>, known: Bounds) -> &'a Cost {
    // What a beam tries must not depend on what the table happens to know.
    let parts = node.cost.in_parts(node.stats(), known.merit_bound.merit);
    if node.beam.is_some() || !tuning::is_crowded(node, parts) {
        return node.cost;
    }
    let merits_tell = node.has_few_replies() && node.cost.is_plain();
    let branching = if merits_tell { branching_by_scans(node) } else { branching_by_sizes(node) };
    engine.cost_under(branching.and(node.cost.sizes.branching), node.size())
}

fn branching_by_scans(node: &Node) -> Branching {
    let candidates = node.candidate_lanes();
    let others: Vec<_> = node.legal.iter().zip(&candidates).map(|(all, own)| all & !own).collect();
    let highest = |lanes, at_least, at_most| {
        Scan { lanes, ..node.scan() }.best(node.peaks, at_least, at_most)
    };
    // A candidate's merit counts its win twice.
    let before = node.cost.sizes.branching;
    let of_candidate = highest(&candidates, 2, before.of_candidate + 2) - 2;
    let of_any = highest(&others, of_candidate, before.of_any);
    Branching { of_candidate, of_any, split_off: node.size().0 }
}

fn branching_by_sizes(node: &Node) -> Branching {
    let candidates = node.candidate_lanes();
    let mut most = Branching { of_candidate: 0, of_any: 0, split_off: 0 };
    node.histogram().run(0, node.legal, |lane, sizes| {
        let can_win = bits::has(&candidates, lane);
        let parts = sizes.iter().filter(|&&size| size > 0).count() as u32 - u32::from(can_win);
        if can_win {
            most.of_candidate = most.of_candidate.max(parts);
        }
        most.of_any = most.of_any.max(parts);
        most.split_off =
            most.split_off.max(node.size().0 - sizes.iter().copied().fold(0, u32::max));
    });
    most
}
