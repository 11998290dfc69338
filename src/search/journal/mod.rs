//! Files of settled first guesses, from which a search resumes and shards are merged.
//!
//! `docs/long-runs.md` describes the format.

mod contents;
mod header;
mod journal;
mod line;
mod merge;
mod refusal;
mod syncer;
mod value;

pub use journal::Journal;
pub use merge::{Merged, MergedRow};
