//! What the README and docs/ show is true. These tests read files that the published package leaves
//! out, such as those of data/results, so the package leaves them out too.

#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

#[cfg(unix)]
mod examples;
mod results;
mod search;
