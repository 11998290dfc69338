//! The bound by size.
//!
//! No guess gets more than b replies that do not win, from the first position's candidates or
//! from any subset. So a strategy has at most 1, b, b², … positions before its first, second,
//! third guess, and wins at most one game in each. That limits how many answers it can win within
//! a cap (the *capacity*), and filling those places in order gives a set's least total (its
//! *floor*).
//!
//! Where losses are added up, the floor is what a set has over the capacity.
//!
//! With weights, the floor holds for the k heaviest answers of a set, for every k. A total is a sum
//! of those subsets' plain totals, each times the drop in weight after its last answer. So it is
//! at least that of giving the best places to the heaviest.

use super::trace::{self, Rule};
use crate::WordId;
use crate::search::model::{
    Aim, Ceiling, Cost, Known, Left, Load, Node, Part, PartSizes, Size, Split, Splitter, Total,
    Weight,
};

/// One answer or a pair is settled by its size: guessing its members in turn reaches the floor.
pub const LEAST_UNSETTLED: Size = Size(3);

/// What its size says about a node.
#[inline]
pub fn of_node(node: &Node) -> Known {
    of_set(node.cost, node.load(), node.left, || node.weights())
}

/// Lists in `parts` those that their size does not settle, largest first, with what it says about
/// each. The `splitter` has just rated the guess.
#[inline]
pub fn split<'a>(
    node: &'a Node<'a>,
    guess: WordId,
    splitter: &'a mut Splitter,
    parts: &mut Vec<Part>,
) -> Split<'a> {
    splitter.group(node, LEAST_UNSETTLED, parts);
    parts.sort_unstable_by_key(Part::rank);
    let split = Split { node, guess, splitter };
    for part in parts {
        part.known = of_part(split, part);
    }
    split
}

/// What its size says about a part.
#[inline]
pub fn of_part(split: Split, part: &Part) -> Known {
    let Node { cost, frame, .. } = *split.node;
    of_set(cost, part.load(), split.left(), || frame.weights_of(split.rows(part)))
}

/// What its size says about a set whose members are not listed, but for the `heaviest`.
#[inline]
pub fn of_unlisted(cost: &Cost, load: Load, heaviest: Weight, left: Left) -> Known {
    if !cost.is_weighted {
        return of_set(cost, load, left, std::iter::empty);
    }
    let ceiling = Ceiling::at_most(cost.perfect_merit(load));
    Known { at_least: cost.aim.least_of_any(load.weight, heaviest), is_exact: false, ceiling }
}

#[inline]
fn of_set<W: Iterator<Item = Weight>>(
    cost: &Cost,
    load: Load,
    left: Left,
    weights: impl FnOnce() -> W,
) -> Known {
    let at_least = if cost.rules_out(load.size, left) {
        Total::IMPOSSIBLE
    } else if cost.is_weighted {
        cost.weighted_floor(weights(), left)
    } else {
        cost.floor(load.size, left)
    };
    let loses_nothing = cost.aim == Aim::Losses && left.is_ample_for(load.size);
    Known {
        at_least,
        is_exact: load.size < LEAST_UNSETTLED || loses_nothing || cost.floors_are_totals(left),
        ceiling: Ceiling::at_most(cost.perfect_merit(load)),
    }
}

/// The least total of a guess, when `left` guesses are left before it.
#[inline]
pub fn of_guess(cost: &Cost, parts: PartSizes, left: Left) -> Total {
    let is_ruled_out =
        cost.rules_out(Size(1), left) || cost.rules_out(parts.largest, left.after_guess());
    trace::note(Rule::Capacity, is_ruled_out);
    if is_ruled_out { Total::IMPOSSIBLE } else { parts.floor }
}

/// The fewest guesses, this one included, for which [`of_guess`] is not impossible.
pub fn guesses_needed(cost: &Cost, parts: PartSizes) -> Left {
    match cost.aim {
        Aim::Guesses => Left(cost.sizes.guesses_needed(parts.largest).0 + 1),
        Aim::Losses => Left(0),
    }
}
