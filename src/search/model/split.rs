//! A guess played at a node, and the nodes that its replies lead to.

use std::borrow::Cow;

use super::cost::Aim;
use super::measures::Left;
use super::node::Node;
use super::part::Part;
use super::splitter::Splitter;
use super::table::Label;
use crate::WordId;
use crate::search::tuning;

#[derive(Clone, Copy)]
pub struct Split<'a> {
    pub node: &'a Node<'a>,
    pub guess: WordId,
    /// It has grouped the node's candidates by their replies to the guess.
    pub splitter: &'a Splitter,
}

impl<'a> Split<'a> {
    /// The guesses that are left after this one.
    #[inline]
    pub fn left(&self) -> Left {
        self.node.left.after_guess()
    }

    #[inline]
    pub fn rows(&self, part: &Part) -> &'a [u32] {
        self.splitter.rows(part)
    }

    /// The guesses that are legal after a part's reply.
    #[inline]
    pub fn legal_after(&self, part: &Part) -> Cow<'a, [u64]> {
        let frame = self.node.frame;
        frame.legality.after(frame.puzzle, self.node.legal, self.guess, self.member(part))
    }

    /// The node of a part, given [`Self::legal_after`] for it.
    #[inline]
    pub fn child(&self, part: &Part, legal: &'a [u64]) -> Node<'a> {
        let node = self.node;
        let left = self.left().at_most(part.size);
        // One scan finds the fewest losses with two guesses left.
        let is_quickly_solved = part.size <= tuning::most_solved_by_beam()
            || node.cost.aim == Aim::Losses && left <= Left(2);
        Node {
            frame: node.frame,
            cost: node.cost,
            rows: self.rows(part),
            set_key: part.set_key,
            weight: part.weight,
            legal,
            legal_key: node.legal_key.after(node.frame, self.guess, || self.member(part)),
            peaks: node.peaks,
            left,
            kin: &[],
            beam: node.beam.filter(|_| !is_quickly_solved),
        }
    }

    /// As [`Self::child`], where the next guess is given. That may be wasted, so the node keeps
    /// all its guesses left, however few its candidates are.
    pub fn child_in_opening(&self, part: &Part, legal: &'a [u64]) -> Node<'a> {
        Node { left: self.left(), beam: self.node.beam, ..self.child(part, legal) }
    }

    /// What the table knows a part's node by. That does not take its legal guesses, only their key.
    #[inline]
    pub fn label(&self, part: &Part) -> Label {
        self.child(part, &[]).label()
    }

    /// One of a part's candidates, which stands for its reply. The frame may have renumbered that.
    #[inline]
    fn member(&self, part: &Part) -> WordId {
        self.node.frame.answers[self.rows(part)[0] as usize]
    }
}
