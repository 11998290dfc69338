//! The bound by a small set's own candidates.
//!
//! The highest merit that there is takes a guess that can win and tells all the others apart.
//! Only a candidate can win, and a candidate is legal in every mode. So a look at those few
//! guesses either settles the set or lowers its ceiling, with no scan of the others.

use super::trace::{self, Rule};
use crate::search::model::{Ceiling, Cost, Cut, Frame, Part, Size, Split, Sum};
use crate::search::tuning;

#[inline]
pub fn raise(split: Split, parts: &mut [Part], sum: &mut Sum) -> Result<(), Cut> {
    let cost = split.node.cost;
    for part in parts.iter_mut().filter(|part| part.size <= tuning::MOST_TOLD_APART) {
        if !part.known.is_exact && part.known.at_least < cost.all_told_apart(part.size) {
            let ceiling = ceiling(cost, split.node.frame, split.rows(part));
            let known = part.known.with_ceiling(cost, part.size, split.left(), ceiling);
            trace::note(Rule::Candidates, known.at_least > part.known.at_least);
            sum.raise(part, known)?;
        }
    }
    Ok(())
}

#[inline]
fn ceiling(cost: &Cost, frame: &Frame, rows: &[u32]) -> Ceiling {
    let size = Size::of(rows);
    let perfect = cost.perfect_merit(size);
    let own_lane = |row: u32| frame.own_lanes[row as usize] as usize;
    if rows.iter().any(|&row| frame.grid.tells_apart(own_lane(row), rows)) {
        Ceiling::exactly(perfect)
    } else if size == Size(3) {
        // Each of the three wins, and leaves the other two as one part.
        Ceiling::exactly(perfect.next_lower())
    } else {
        Ceiling::at_most(perfect.next_lower())
    }
}
