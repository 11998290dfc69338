//! What the caller asks of a file.

use std::cell::Cell;

use crate::Tiling;
use crate::words::letters_of;

/// The length that is taken from a dictionary unless another is asked for.
pub(super) const USUAL_LENGTH: usize = 5;

/// A [`Reader`](super::Reader)'s options, for one file.
pub(super) struct Wanted<'a> {
    pub length: Option<usize>,
    pub keep_capitalized: bool,
    pub tiling: &'a Tiling,
    /// The name or number of a list or a column.
    pub column: Option<&'a str>,
    /// Whether some step has found it.
    pub is_column_found: Cell<bool>,
}

impl Wanted<'_> {
    /// The index of the list or column, if it was asked for by number.
    pub fn column_number(&self) -> Option<usize> {
        self.column?.parse::<usize>().ok()?.checked_sub(1)
    }

    /// Whether an entry is all letters, and its length: what those of one list have in common.
    pub fn shape(&self, entry: &str) -> (bool, usize) {
        let key = self.tiling.key(entry);
        let is_letters = !key.is_empty() && self.tiling.first_sign(&key).is_none();
        (is_letters, letters_of(&key).count())
    }
}
