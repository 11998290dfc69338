//! The counts that puzzles share.

use std::sync::{Once, OnceLock};

use crate::Frequencies;

/// The counts that were given, or else the built-in ones once they are needed.
pub(super) struct Counts {
    pub frequencies: OnceLock<Frequencies>,
    are_given: bool,
    /// That the built-in counts are of other words.
    pub warning: Once,
}

impl Default for Counts {
    fn default() -> Self {
        Self { frequencies: OnceLock::new(), are_given: false, warning: Once::new() }
    }
}

impl Counts {
    pub(super) fn given(frequencies: Frequencies) -> Self {
        Self { frequencies: frequencies.into(), are_given: true, ..Self::without_warning() }
    }

    pub(super) fn without_warning() -> Self {
        let counts = Self::default();
        counts.warning.call_once(|| {});
        counts
    }

    pub(super) fn are_given(&self) -> bool {
        self.are_given
    }
}
