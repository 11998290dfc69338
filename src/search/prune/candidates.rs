//! What a set's own candidates show about it.
//!
//! The highest merit that there is takes a guess that can win and tells all the others apart.
//! Only a candidate can win, and a candidate is legal in every mode. So a look at those few
//! guesses either settles the set or lowers its merit bound, with no scan of the others.
//!
//! With weights, no other guess has a merit over the weight of the set. So a candidate that reaches
//! that has the highest, though it may be a heavy one that leaves others together.

use super::trace::{self, PruningRule};
use crate::search::model::{
    Bounds, Cost, CostKind, Cutoff, GuessesLeft, Merit, MeritBound, Node, Part, Partition,
    RunningSum, SetStats, Size, Submatrix, Total,
};
use crate::search::tuning;

/// Whether a part is so large that hardly any of its candidates tells the others apart.
#[inline]
pub fn is_too_large(part: &Part) -> bool {
    part.size > tuning::MOST_TOLD_APART
}

#[inline]
pub fn raise(partition: Partition, parts: &mut [Part], sum: &mut RunningSum) -> Result<(), Cutoff> {
    let Node { cost, submatrix, .. } = *partition.node;
    for part in parts.iter_mut().filter(|part| !is_too_large(part)) {
        if !part.known.is_exact && part.known.at_least < cost.all_told_apart(part.stats()) {
            let set = SmallSet {
                cost,
                submatrix,
                rows: partition.rows(part),
                stats: part.stats(),
                left: partition.left(),
            };
            let known = set.add_to(part.known);
            trace::note(PruningRule::Candidates, known.at_least > part.known.at_least);
            sum.raise(part, known)?;
        }
    }
    Ok(())
}

/// Adds to `known` what guessing a node's own candidates shows.
pub fn of_node(node: &Node, known: Bounds) -> Bounds {
    let Node { cost, submatrix, rows, left, .. } = *node;
    if node.size() > tuning::MOST_TOLD_APART {
        return known;
    }
    SmallSet { cost, submatrix, rows, stats: node.stats(), left }.add_to(known)
}

/// A set that its size does not settle, so that at least two guesses are left.
struct SmallSet<'a> {
    cost: &'a Cost,
    submatrix: &'a Submatrix<'a>,
    rows: &'a [u32],
    stats: SetStats,
    left: GuessesLeft,
}

impl SmallSet<'_> {
    #[inline]
    fn add_to(&self, known: Bounds) -> Bounds {
        match self.cost.kind {
            CostKind::Guesses if self.cost.is_weighted => self.add_by_weights(known),
            CostKind::Guesses => {
                known.with_merit_bound(self.cost, self.stats, self.left, self.merit_bound())
            }
            // If a candidate tells the others apart, nothing is lost. The lower bound is then 0
            // already.
            CostKind::Losses => Bounds { is_exact: self.has_one_that_tells_apart(), ..known },
        }
    }

    #[inline]
    fn has_one_that_tells_apart(&self) -> bool {
        self.rows
            .iter()
            .any(|&row| self.submatrix.grid.tells_apart(self.submatrix.own_lane(row), self.rows))
    }

    #[inline]
    fn merit_bound(&self) -> MeritBound {
        let perfect = self.cost.perfect_merit(self.stats);
        if self.has_one_that_tells_apart() {
            MeritBound::exactly(perfect)
        } else if self.stats.size == Size(3) {
            // Each of the three wins, and leaves the other two as one part.
            MeritBound::exactly(perfect.next_lower())
        } else {
            MeritBound::at_most(perfect.next_lower())
        }
    }

    fn add_by_weights(&self, known: Bounds) -> Bounds {
        let of_others = Merit(self.stats.weight.0);
        let mut best = (Merit(0), false);
        for (&row, weight) in self.rows.iter().zip(self.submatrix.weights_of(self.rows)) {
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
        let merit_bound =
            MeritBound { merit: merit.max(of_others), is_reached: merit >= of_others };
        let known = known.with_merit_bound(self.cost, self.stats, self.left, merit_bound);
        Bounds { is_exact: merit_bound.is_reached && gives_total, ..known }
    }

    /// Plays a candidate. Returns what the heaviest answers of its parts weigh together, and the
    /// size of its largest part.
    fn split_by(&self, candidate: u32) -> (u32, Size) {
        let lane = self.submatrix.own_lane(candidate);
        let mut replies = [0; tuning::MOST_TOLD_APART.0 as usize];
        let mut heaviest = 0;
        let mut largest = 0;
        for (index, weight) in self.submatrix.weights_of(self.rows).enumerate() {
            replies[index] = self.submatrix.grid.reply(lane, self.rows[index]);
            let rank = replies[..index].iter().filter(|&&other| other == replies[index]).count();
            heaviest += if rank == 0 { weight.0 } else { 0 };
            largest = largest.max(rank + 1);
        }
        (heaviest, Size(largest as u32))
    }
}

/// The total of a node whose candidates are all anagrams, in a game that cannot tell them apart.
///
/// Every guess gets the same reply from all of them, unless it wins. So no guess rules out more
/// than itself, and nothing is better than guessing them in turn, the heaviest first, which every
/// mode allows. Left to the recursion, a set of n anagrams would take it n levels deep.
#[inline]
pub fn total_of_anagrams(node: &Node) -> Option<Total> {
    let puzzle = node.submatrix.puzzle;
    if !puzzle.game().rule().ignores_order {
        return None;
    }
    let word = |row: u32| puzzle.letters(node.submatrix.answers[row as usize]);
    let first = word(node.rows[0]);
    let is_anagram = |&row: &u32| {
        word(row).mask() == first.mask()
            && first.distinct_letters().all(|each| word(row).copies(each) == first.copies(each))
    };
    if !node.rows.iter().all(is_anagram) {
        return None;
    }
    trace::note(PruningRule::Anagrams, true);
    Some(node.cost.one_by_one(node.weights(), node.left))
}
