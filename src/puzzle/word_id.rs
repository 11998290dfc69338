//! A word, by its place in the guess list.

/// A word of one [`Puzzle`](crate::Puzzle)'s guess list. Ids are in alphabetical order.
///
/// An id means nothing to a puzzle with other lists, whose methods may panic on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WordId(pub(crate) u32);

impl WordId {
    /// The word's place in the guess list, from 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}
