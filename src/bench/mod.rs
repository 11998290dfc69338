//! The jobs that `jottle bench` and `cargo bench` time, and a check of a scorer of your own.

mod checksum;
mod jobs;
mod scorer;

#[doc(hidden)]
pub use jobs::each_of;
pub use jobs::{Benchmark, each};
pub use scorer::{Comparison, Mismatch, check_scorer};
#[doc(hidden)]
pub use {checksum::checksum, scorer::time_matrix};
