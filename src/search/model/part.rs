//! The candidates that give a guess one reply.

use std::cmp::Reverse;

use super::key::Key;
use super::known::Known;
use super::measures::{Load, Size, Weight};

#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub reply: u32,
    pub size: Size,
    pub weight: Weight,
    /// Where its candidates begin in the [`Splitter`](super::Splitter) that made it.
    pub(super) start: u32,
    pub(super) set_key: Key,
    pub known: Known,
}

impl Part {
    /// A part whose candidates have not been listed. It has bounds, but no node.
    pub fn unlisted(load: Load, known: Known) -> Self {
        let Load { size, weight } = load;
        Self { reply: 0, size, weight, start: 0, set_key: Key::default(), known }
    }

    #[inline]
    pub fn load(&self) -> Load {
        Load { size: self.size, weight: self.weight }
    }

    /// Sorts the largest first, and then by their first candidates.
    #[inline]
    pub fn rank(&self) -> (Reverse<Size>, u32) {
        (Reverse(self.size), self.start)
    }
}
