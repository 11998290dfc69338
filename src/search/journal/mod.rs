//! Files of settled first guesses, from which a search resumes and shards are merged.

mod file;
mod format;
mod merge;

pub use file::Journal;
pub use merge::{Merged, MergedRow};
