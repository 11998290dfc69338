//! The candidates that give a guess one reply.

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
