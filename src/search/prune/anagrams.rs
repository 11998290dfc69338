//! A set of anagrams, in a game that cannot tell them apart.
//!
//! Every guess gets the same reply from all of them, but for a win. So no guess rules out more
//! than itself, and nothing is better than guessing them in turn, the heaviest first, which every
//! mode allows. Left to the recursion, a set of n would take it n levels deep.

use super::trace::{self, Rule};
use crate::search::model::{Node, Total};

/// The total of a node, if its candidates are such anagrams.
#[inline]
pub fn total(node: &Node) -> Option<Total> {
    let puzzle = node.frame.puzzle;
    if !puzzle.game().rule().ignores_order {
        return None;
    }
    let word = |row: u32| puzzle.letters(node.frame.answers[row as usize]);
    let first = word(node.rows[0]);
    let is_anagram = |&row: &u32| {
        word(row).mask() == first.mask()
            && first.distinct_letters().all(|each| word(row).copies(each) == first.copies(each))
    };
    if !node.rows.iter().all(is_anagram) {
        return None;
    }
    trace::note(Rule::Anagrams, true);
    Some(node.cost.one_by_one(node.weights(), node.left))
}
