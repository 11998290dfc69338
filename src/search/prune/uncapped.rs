//! The bound by a total with no cap.
//!
//! A cap only takes strategies away, so a set's total without it is a lower bound under it. That
//! bound is nearly always close, and its search never has to show that a promising guess breaks
//! the cap. It is only ever a lower bound: the strategy behind it may take too many guesses.

use super::sizes;
use crate::search::model::{Aim, Known, Node};
use crate::search::tuning;

/// Whether a node's guesses are bounded without the cap before the cap is seen to bite. By the
/// time that it is, the search of a guess on so large a set may be far down the slow way.
///
/// Where clues rule guesses out, the cap adds so much to a total that the bound falls short.
#[inline]
pub fn always_pays(node: &Node) -> bool {
    node.size() >= tuning::least_always_uncapped()
        && node.cost.aim == Aim::Guesses
        && node.beam.is_none()
        && !node.frame.puzzle.mode().limits_guesses()
}

/// A node with no cap, and what is `known` of it. Of what holds under the cap, only the ceiling
/// holds without it.
#[inline]
pub fn lift<'a>(node: &Node<'a>, known: Known) -> (Node<'a>, Known) {
    let node = node.uncapped();
    (node, sizes::of_node(&node).with_ceiling(node.cost, node.load(), node.left, known.ceiling))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Search;
    use crate::search::limits::Limits;
    use crate::search::model::{Left, Total};
    use crate::search::root::{Budget, Setup};
    use crate::{Puzzle, WordList};

    /// The table would keep such a bound for every cap, and random puzzles seldom ask again.
    #[test]
    fn a_bound_under_the_cap_is_not_carried_over() {
        let puzzle = Puzzle::builder(WordList::new(["bight", "fight", "light", "might"]).unwrap());
        let puzzle = puzzle.build().unwrap();
        let start = puzzle.start();
        let budget = Budget::new(&start, 1, false).unwrap();
        let setup = Setup::new(Search::new(&start).scope(), budget, Limits::new(None, None, None));
        let setup = setup.unwrap();
        let node = setup.node(Left(3), None);
        let capped = sizes::of_node(&node);
        assert_eq!(capped.at_least, Total::IMPOSSIBLE);

        let (node, known) = lift(&node, capped);
        assert_eq!((node.left, known.at_least), (Left(4), Total::from(10)));
    }
}
