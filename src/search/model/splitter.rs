//! Sorting a node's candidates by their replies to one guess.

use super::cost::PartSizes;
use super::key::Key;
use super::known::Known;
use super::measures::{Size, Weight};
use super::node::{Guess, Node};
use super::part::Part;

/// Buffers that are reused from guess to guess, so that splitting does not allocate.
pub struct Splitter {
    /// The reply of each candidate.
    replies: Vec<u32>,
    /// The different replies, and how many candidates give each.
    seen: Vec<u32>,
    sizes: Vec<u32>,
    /// A number for each possible reply. All are 0 between calls.
    slots: Vec<u32>,
    /// The candidates, part after part.
    rows: Vec<u32>,
}

impl Splitter {
    pub fn new(win: u32) -> Self {
        let slots = vec![0; win as usize + 1];
        Self { replies: Vec::new(), seen: Vec::new(), sizes: Vec::new(), slots, rows: Vec::new() }
    }

    /// Reads the replies to `guess`. Returns the sizes of its parts, and whether one is the win.
    pub fn measure(&mut self, guess: Guess) -> (&[u32], bool) {
        guess.read_replies(&mut self.replies);
        let slots = &mut self.slots[..];
        self.seen.resize(self.replies.len().min(slots.len()) + 1, 0);
        let seen = &mut self.seen[..];
        let mut parts = 0;
        for &reply in &self.replies {
            seen[parts] = reply;
            parts += usize::from(slots[reply as usize] == 0);
            slots[reply as usize] += 1;
        }
        let can_win = slots[slots.len() - 1] > 0;
        self.seen.truncate(parts);
        self.sizes.clear();
        self.sizes
            .extend(self.seen.iter().map(|&reply| std::mem::take(&mut slots[reply as usize])));
        (&self.sizes, can_win)
    }

    /// As [`Self::measure`], and sums up what that says of the guess at `node`.
    #[inline]
    pub fn rate(&mut self, node: &Node, guess: Guess) -> PartSizes {
        let (sizes, can_win) = self.measure(guess);
        let by_count = node.cost.of_parts(sizes, can_win, node.left);
        if node.cost.is_weighted { self.weigh(node, by_count.largest) } else { by_count }
    }

    fn weigh(&mut self, node: &Node, largest: Size) -> PartSizes {
        let slots = &mut self.slots[..];
        let win = slots.len() - 1;
        let rank = |&reply: &u32| {
            let slot = &mut slots[reply as usize];
            *slot += 1;
            (reply as usize != win).then_some(*slot - 1)
        };
        let answers = node.weights().zip(self.replies.iter().map(rank));
        let parts = node.cost.of_weighted_parts(answers, largest, node.left);
        self.seen.iter().for_each(|&reply| slots[reply as usize] = 0);
        parts
    }

    /// After [`Self::measure`], sorts the node's candidates into their parts, and lists those of
    /// size `least` and up in `parts`.
    pub fn group(&mut self, node: &Node, least: Size, parts: &mut Vec<Part>) {
        debug_assert_eq!(node.rows.len(), self.replies.len());
        let slots = &mut self.slots[..];
        let mut start = 0;
        parts.clear();
        for (&reply, &size) in self.seen.iter().zip(&self.sizes) {
            if Size(size) >= least {
                parts.push(Part {
                    reply,
                    size: Size(size),
                    weight: Weight(size),
                    start,
                    set_key: Key::default(),
                    known: Known::default(),
                });
            }
            slots[reply as usize] = start;
            start += size;
        }
        self.rows.resize(node.rows.len(), 0);
        let grouped = &mut self.rows[..];
        for (&row, &reply) in node.rows.iter().zip(&self.replies) {
            grouped[slots[reply as usize] as usize] = row;
            slots[reply as usize] += 1;
        }
        self.seen.iter().for_each(|&reply| slots[reply as usize] = 0);
        let keys = &node.frame.keys[..];
        for part in parts.iter_mut() {
            part.set_key = self.rows(part).iter().map(|&row| keys[row as usize]).sum();
        }
        if node.cost.is_weighted {
            parts.iter_mut().for_each(|part| part.weight = node.frame.weight(self.rows(part)));
        }
    }

    #[inline]
    pub(super) fn rows(&self, part: &Part) -> &[u32] {
        &self.rows[part.start as usize..][..part.size.0 as usize]
    }
}
