//! The bound by a small set's own candidates.
//!
//! The highest merit that there is takes a guess that can win and tells all the others apart.
//! Only a candidate can win, and a candidate is legal in every mode. So a look at those few
//! guesses either settles the set or lowers its ceiling, with no scan of the others.
//!
//! With weights, no other guess has a merit over the weight of the set. So a candidate that reaches
//! that has the highest, though it may be a heavy one that leaves others together.

use super::trace::{self, Rule};
use crate::search::model::{
    Aim, Ceiling, Cost, Cut, Frame, Known, Left, Load, Merit, Node, Part, Size, Split, Sum,
};
use crate::search::tuning;

#[inline]
pub fn raise(split: Split, parts: &mut [Part], sum: &mut Sum) -> Result<(), Cut> {
    let Node { cost, frame, .. } = *split.node;
    for part in parts.iter_mut().filter(|part| part.size <= tuning::MOST_TOLD_APART) {
        if !part.known.is_exact && part.known.at_least < cost.all_told_apart(part.load()) {
            let set =
                Set { cost, frame, rows: split.rows(part), load: part.load(), left: split.left() };
            let known = set.add_to(part.known);
            trace::note(Rule::Candidates, known.at_least > part.known.at_least);
            sum.raise(part, known)?;
        }
    }
    Ok(())
}

/// `known`, and what a node's own candidates say.
pub fn of_node(node: &Node, known: Known) -> Known {
    let Node { cost, frame, rows, left, .. } = *node;
    if node.size() > tuning::MOST_TOLD_APART {
        return known;
    }
    Set { cost, frame, rows, load: node.load(), left }.add_to(known)
}

/// A set that its size does not settle, so that at least two guesses are left.
struct Set<'a> {
    cost: &'a Cost,
    frame: &'a Frame<'a>,
    rows: &'a [u32],
    load: Load,
    left: Left,
}

impl Set<'_> {
    #[inline]
    fn add_to(&self, known: Known) -> Known {
        match self.cost.aim {
            Aim::Guesses if self.cost.is_weighted => self.add_by_weights(known),
            Aim::Guesses => known.with_ceiling(self.cost, self.load, self.left, self.ceiling()),
            // Nothing is lost, and no bound can have said otherwise.
            Aim::Losses => Known { is_exact: self.has_one_that_tells_apart(), ..known },
        }
    }

    #[inline]
    fn has_one_that_tells_apart(&self) -> bool {
        self.rows
            .iter()
            .any(|&row| self.frame.grid.tells_apart(self.frame.own_lane(row), self.rows))
    }

    #[inline]
    fn ceiling(&self) -> Ceiling {
        let perfect = self.cost.perfect_merit(self.load);
        if self.has_one_that_tells_apart() {
            Ceiling::exactly(perfect)
        } else if self.load.size == Size(3) {
            // Each of the three wins, and leaves the other two as one part.
            Ceiling::exactly(perfect.next_lower())
        } else {
            Ceiling::at_most(perfect.next_lower())
        }
    }

    fn add_by_weights(&self, known: Known) -> Known {
        let of_others = Merit(self.load.weight.0);
        let mut best = (Merit(0), false);
        for (&row, weight) in self.rows.iter().zip(self.frame.weights_of(self.rows)) {
            if (Merit(of_others.0 + weight.0), true) <= best {
                break;
            }
            // The bound by merit is the total if each part is one answer, or a pair with the
            // guesses to try both.
            let (of_parts, largest) = self.split_by(row);
            let gives_total = largest <= Size(2) && self.left.after_guess().is_ample_for(largest);
            best = best.max((Merit(of_parts + weight.0), gives_total));
        }
        let (merit, gives_total) = best;
        let ceiling = Ceiling { merit: merit.max(of_others), is_reached: merit >= of_others };
        let known = known.with_ceiling(self.cost, self.load, self.left, ceiling);
        Known { is_exact: ceiling.is_reached && gives_total, ..known }
    }

    /// What the heaviest answers of a candidate's parts weigh together, and the largest part.
    fn split_by(&self, candidate: u32) -> (u32, Size) {
        let lane = self.frame.own_lane(candidate);
        let mut replies = [0; tuning::MOST_TOLD_APART.0 as usize];
        let mut heaviest = 0;
        let mut largest = 0;
        for (index, weight) in self.frame.weights_of(self.rows).enumerate() {
            replies[index] = self.frame.grid.reply(lane, self.rows[index]);
            let rank = replies[..index].iter().filter(|&&other| other == replies[index]).count();
            heaviest += if rank == 0 { weight.0 } else { 0 };
            largest = largest.max(rank + 1);
        }
        (heaviest, Size(largest as u32))
    }
}
