//! What the reader skipped or assumed, worded for a Rust caller.

use std::fmt::{self, Display};

use crate::Notice;

/// Something that a [`Reader`](super::Reader) skipped or assumed. The text names the file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remark {
    /// A choice that is usual for a file of this kind.
    Note(String),
    /// A sign that the file is not what its author meant.
    Warning(String),
}

impl Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Note(text) | Self::Warning(text)) = self;
        f.write_str(text)
    }
}

impl Remark {
    pub(super) fn of(notice: &Notice) -> Self {
        match notice {
            Notice::Note(message) => Self::Note(message.to_string()),
            Notice::Warning(message) => Self::Warning(message.to_string()),
        }
    }
}
