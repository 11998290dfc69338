//! Where a list of words, or their counts, come from.

use std::path::PathBuf;

use crate::input::reader::{is_stdin, name_of};

/// A `WordList` or `Frequencies`, or what to read one from.
#[derive(Clone, Debug)]
pub enum Source<T> {
    /// A file, or standard input if the path is `-`.
    File(PathBuf),
    /// The contents of a file, as from an upload.
    Bytes {
        /// What messages call it.
        name: String,
        /// What it holds.
        bytes: Vec<u8>,
    },
    /// A value that needs no reading, and of which nothing is skipped.
    Value {
        /// What messages call it.
        name: String,
        /// The words, or their counts.
        value: T,
    },
}

impl<T> Source<T> {
    /// What messages call it.
    pub(super) fn name(&self) -> String {
        match self {
            Self::File(path) => name_of(path),
            Self::Bytes { name, .. } | Self::Value { name, .. } => name.clone(),
        }
    }

    pub(super) fn is_stdin(&self) -> bool {
        matches!(self, Self::File(path) if is_stdin(path))
    }
}
