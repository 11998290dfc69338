//! The candidates that give a guess one reply.

use std::cmp::Reverse;

use super::key::Key;
use super::known::Known;
use super::measures::Size;

#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub reply: u32,
    pub size: Size,
    /// Where its candidates begin in the [`Splitter`](super::Splitter) that made it.
    pub(super) start: u32,
    pub(super) set_key: Key,
    pub known: Known,
}

impl Part {
    /// A part whose candidates have not been listed. It has bounds, but no node.
    pub fn of_size(size: Size, known: Known) -> Self {
        Self { reply: 0, size, start: 0, set_key: Key::default(), known }
    }

    /// Sorts the largest first, and then by their first candidates.
    #[inline]
    pub fn rank(&self) -> (Reverse<Size>, u32) {
        (Reverse(self.size), self.start)
    }
}
