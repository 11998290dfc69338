//! The parts into which one guess splits a node's candidates, and the sum of their bounds.

use std::borrow::Cow;

use super::bounds::Bounds;
use super::cost::{CostKind, PartSizes};
use super::measures::{Beta, GuessesLeft, SetStats, Size, Total, Weight};
use super::node::{Guess, Node};
use super::table::TableKey;
use crate::WordId;
use crate::search::limits::Stopped;
use crate::search::tuning;

/// The candidates that give a guess one reply.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub reply: u32,
    pub size: Size,
    pub weight: Weight,
    /// Where its candidates begin in the [`Partitioner`] that made it.
    pub(super) start: u32,
    pub known: Bounds,
}

impl Part {
    #[inline]
    pub fn stats(&self) -> SetStats {
        SetStats { size: self.size, weight: self.weight }
    }
}

/// Groups a node's candidates by their replies to one guess. Its buffers are reused from guess to
/// guess, so that this does not allocate.
#[derive(Default)]
pub struct Partitioner {
    /// The reply of each candidate, and how many candidates before it give the same.
    replies: Vec<u32>,
    ranks: Vec<u32>,
    /// The different replies, and how many candidates give each.
    seen: Vec<u32>,
    sizes: Vec<u32>,
    /// A number for each possible reply. All are 0 between calls.
    slots: Vec<u32>,
    /// The candidates, part after part.
    rows: Vec<u32>,
    /// The size and the place in `seen` of each part to be listed, packed so as to sort quickly.
    listed: Vec<u64>,
}

impl Partitioner {
    pub fn new(win: u32) -> Self {
        Self { slots: vec![0; win as usize + 1], ..Self::default() }
    }

    /// Reads the replies to `guess`. Returns the sizes of its parts, and whether one is the win.
    pub fn measure(&mut self, guess: Guess) -> (&[u32], bool) {
        guess.read_replies(&mut self.replies);
        let slots = &mut self.slots[..];
        self.ranks.resize(self.replies.len(), 0);
        self.seen.resize(self.replies.len().min(slots.len()) + 1, 0);
        let seen = &mut self.seen[..];
        let mut parts = 0;
        for (&reply, rank) in self.replies.iter().zip(&mut self.ranks) {
            let before = slots[reply as usize];
            slots[reply as usize] = before + 1;
            *rank = before;
            seen[parts] = reply;
            parts += usize::from(before == 0);
        }
        let can_win = slots[slots.len() - 1] > 0;
        self.seen.truncate(parts);
        self.sizes.clear();
        self.sizes
            .extend(self.seen.iter().map(|&reply| std::mem::take(&mut slots[reply as usize])));
        (&self.sizes, can_win)
    }

    /// As [`Self::measure`], and rates the guess by the sizes of its parts.
    #[inline]
    pub fn rate(&mut self, node: &Node, guess: Guess) -> PartSizes {
        let (sizes, can_win) = self.measure(guess);
        let by_count = node.cost.of_parts(sizes, can_win, node.left);
        if node.cost.is_weighted { self.weigh(node, by_count.largest) } else { by_count }
    }

    fn weigh(&self, node: &Node, largest: Size) -> PartSizes {
        let win = self.slots.len() as u32 - 1;
        let ranks = self.replies.iter().zip(&self.ranks);
        let ranks = ranks.map(|(&reply, &rank)| (reply != win).then_some(rank));
        node.cost.of_weighted_parts(node.weights().zip(ranks), largest, node.left)
    }

    /// After [`Self::measure`], sorts the node's candidates into their parts. It lists those of
    /// size `least` and up in `parts`, the largest first.
    pub fn group(&mut self, node: &Node, least: Size, parts: &mut Vec<Part>) {
        debug_assert_eq!(node.rows.len(), self.replies.len());
        let starts = &mut self.slots[..];
        self.listed.resize(self.seen.len(), 0);
        let (mut start, mut count) = (0, 0);
        for (place, (&reply, &size)) in self.seen.iter().zip(&self.sizes).enumerate() {
            starts[reply as usize] = start;
            start += size;
            self.listed[count] = u64::from(!size) << 32 | place as u64;
            count += usize::from(Size(size) >= least);
        }
        self.rows.resize(node.rows.len(), 0);
        let grouped = &mut self.rows[..];
        for ((&row, &reply), &rank) in node.rows.iter().zip(&self.replies).zip(&self.ranks) {
            grouped[(starts[reply as usize] + rank) as usize] = row;
        }

        self.listed[..count].sort_unstable();
        parts.clear();
        parts.extend(self.listed[..count].iter().map(|&packed| {
            let (reply, size) = (self.seen[packed as u32 as usize], !(packed >> 32) as u32);
            let start = starts[reply as usize];
            Part { reply, size: Size(size), weight: Weight(size), start, known: Bounds::default() }
        }));
        self.seen.iter().for_each(|&reply| starts[reply as usize] = 0);
        if node.cost.is_weighted {
            parts.iter_mut().for_each(|part| part.weight = node.submatrix.weight(self.rows(part)));
        }
    }

    #[inline]
    pub(super) fn rows(&self, part: &Part) -> &[u32] {
        &self.rows[part.start as usize..][..part.size.0 as usize]
    }
}

/// A guess played at a node. It makes the nodes that the replies lead to.
#[derive(Clone, Copy)]
pub struct Partition<'a> {
    pub node: &'a Node<'a>,
    pub guess: WordId,
    /// Holds the node's candidates, grouped by their replies to the guess.
    pub partitioner: &'a Partitioner,
}

impl<'a> Partition<'a> {
    /// The guesses that are left after this one.
    #[inline]
    pub fn left(&self) -> GuessesLeft {
        self.node.left.after_guess()
    }

    #[inline]
    pub fn rows(&self, part: &Part) -> &'a [u32] {
        self.partitioner.rows(part)
    }

    /// The guesses that are legal after a part's reply.
    #[inline]
    pub fn legal_after(&self, part: &Part) -> Cow<'a, [u64]> {
        let submatrix = self.node.submatrix;
        submatrix.legality.after(submatrix.puzzle, self.node.legal, self.guess, self.member(part))
    }

    /// The node of a part. `legal` must come from [`Self::legal_after`].
    #[inline]
    pub fn child(&self, part: &Part, legal: &'a [u64]) -> Node<'a> {
        let node = self.node;
        let left = self.left().at_most(part.size);
        // A beam solves a part exactly if that is quick: if it is small, or if one scan finds its
        // fewest losses because two guesses are left.
        let is_quickly_solved = part.size <= tuning::most_solved_by_beam()
            || node.cost.kind == CostKind::Losses && left <= GuessesLeft(2);
        Node {
            submatrix: node.submatrix,
            cost: node.cost,
            rows: self.rows(part),
            set_key: node.submatrix.key(self.rows(part)),
            weight: part.weight,
            legal,
            legal_key: node.legal_key.after(node.submatrix, self.guess, || self.member(part)),
            peaks: node.peaks,
            left,
            supersets: None,
            subfamilies: &[],
            symmetry: None,
            beam: node.beam.filter(|_| !is_quickly_solved),
        }
    }

    /// As [`Self::child`], inside an opening. The next guess is given there and may be wasted, so
    /// the node keeps all its guesses left, however few its candidates are.
    pub fn child_in_opening(&self, part: &Part, legal: &'a [u64]) -> Node<'a> {
        Node { left: self.left(), beam: self.node.beam, ..self.child(part, legal) }
    }

    /// The table's key for the node of a part. The key of the legal guesses is enough for that, so
    /// they are not worked out.
    #[inline]
    pub fn table_key(&self, part: &Part) -> TableKey {
        self.child(part, &[]).table_key()
    }

    /// One of a part's candidates. It stands in for the part's reply, whose number the submatrix
    /// may have changed.
    #[inline]
    pub fn member(&self, part: &Part) -> WordId {
        self.node.submatrix.answers[self.rows(part)[0] as usize]
    }
}

/// The lower bound of a guess, which rises as the bounds of its parts do. It is a turn for each
/// candidate, plus the lower bound of each part.
pub struct RunningSum {
    pub total: Total,
    pub beta: Beta,
}

/// Why the work on a guess ended before all its parts were exact.
pub enum Cutoff {
    /// Its sum reached beta.
    ReachedBeta,
    Stopped,
}

impl From<Stopped> for Cutoff {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

impl RunningSum {
    /// Gives a part its new bounds. If the sum then reaches beta, the guess is dismissed, and this
    /// returns the cutoff.
    #[inline]
    pub fn raise(&mut self, part: &mut Part, known: Bounds) -> Result<(), Cutoff> {
        self.total = self.total + (known.at_least - part.known.at_least);
        part.known = known;
        if self.beta.wants(self.total) { Ok(()) } else { Err(Cutoff::ReachedBeta) }
    }

    /// The total at which `part` alone would bring the sum to beta.
    #[inline]
    pub fn beta_of(&self, part: &Part) -> Beta {
        self.beta.less(self.total - part.known.at_least)
    }
}
