//! The jobs that `jottle bench` and `cargo bench` time, and a check of a scorer of your own.

mod jobs;
mod scorer;

pub use jobs::{Benchmark, GAMES, each};
pub use scorer::{Comparison, Mismatch, check_scorer, time_matrix};
