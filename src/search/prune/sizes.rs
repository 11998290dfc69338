//! The bound by size.
//!
//! No guess gets more than b replies that do not win, from the first position's candidates or
//! from any subset. So a strategy has at most 1, b, b², … positions before its first, second,
//! third guess, and wins at most one game in each. That limits how many answers it can win within
//! a cap (the *capacity*), and filling those places in order gives a set's least total (its
//! *floor*).

use super::trace::{self, Rule};
use crate::search::model::{Ceiling, Cost, Known, Left, PartSizes, Size, Total};

/// One answer or a pair is settled by its size: guessing its members in turn reaches the floor.
pub const LEAST_UNSETTLED: Size = Size(3);

/// What its size says about a set.
#[inline]
pub fn of_set(cost: &Cost, size: Size, left: Left) -> Known {
    let fits = size <= cost.capacity(left);
    Known {
        at_least: if fits { cost.floor(size) } else { Total::IMPOSSIBLE },
        is_exact: size < LEAST_UNSETTLED,
        ceiling: Ceiling::at_most(cost.perfect_merit(size)),
    }
}

/// The least total of a guess, when `left` guesses are left before it.
#[inline]
pub fn of_guess(cost: &Cost, parts: PartSizes, left: Left) -> Total {
    let fits = left > Left(0) && parts.largest <= cost.capacity(left.after_guess());
    trace::note(Rule::Capacity, !fits);
    if fits { parts.floor } else { Total::IMPOSSIBLE }
}

/// The fewest guesses, this one included, for which [`of_guess`] is not impossible.
pub fn guesses_needed(cost: &Cost, parts: PartSizes) -> Left {
    Left(cost.guesses_needed(parts.largest).0 + 1)
}
