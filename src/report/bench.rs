//! How long the benchmark's jobs took.

use serde::Serialize;

use super::figure::Figure;
use super::puzzle_summary::PuzzleSummary;
use super::report::Report;
use super::table::Column::{Number, Text};
use super::table::{Table, cell_or};
use crate::bench::{self, Benchmark};
use crate::{Puzzle, Result, SimdLevel};

/// The result of `bench`.
#[derive(Clone, Debug, Serialize)]
pub struct BenchReport {
    pub simd: String,
    pub benchmarks: Vec<Timing>,
    pub puzzle: PuzzleSummary,
    pub processor: String,
    /// Of the puzzle's matrix, in decimal. Many readers of JSON would round so large a number.
    pub checksum: String,
}

/// One job's runs.
#[derive(Clone, Debug, Serialize)]
pub struct Timing {
    pub name: String,
    /// Of the fastest run.
    pub seconds: f64,
    pub pairs: Option<u64>,
    pub pairs_per_second: Option<Figure<0>>,
    pub nodes: Option<u64>,
    pub runs: usize,
    pub median_seconds: f64,
    pub slowest_seconds: f64,
    pub about: &'static str,
}

impl Timing {
    /// Of a `job` whose runs took these `seconds`, of which there is at least one.
    pub fn new(job: &Benchmark, mut seconds: Vec<f64>, nodes: Option<u64>) -> Self {
        seconds.sort_by(f64::total_cmp);
        let runs = seconds.len();
        Self {
            name: job.name.clone(),
            seconds: seconds[0],
            pairs: job.pairs,
            pairs_per_second: job.pairs.map(|pairs| Figure(pairs as f64 / seconds[0])),
            nodes,
            runs,
            median_seconds: seconds[(runs - 1) / 2].midpoint(seconds[runs / 2]),
            slowest_seconds: seconds[runs - 1],
            about: job.about,
        }
    }

    fn nanoseconds_a_pair(&self) -> String {
        cell_or("", self.pairs_per_second.map(|rate| format!("{:.3}", 1e9 / rate.0)))
    }
}

fn milliseconds(seconds: f64) -> String {
    format!("{:.2}", seconds * 1e3)
}

impl BenchReport {
    /// # Errors
    /// If the puzzle's matrix passes its memory ceiling.
    pub fn new(
        puzzle: &Puzzle,
        level: SimdLevel,
        processor: String,
        benchmarks: Vec<Timing>,
    ) -> Result<Self> {
        let checksum = bench::checksum(puzzle)?.to_string();
        Ok(Self { simd: level.to_string(), benchmarks, puzzle: puzzle.into(), processor, checksum })
    }

    /// The lines that go under the table: what each kind of job is, and the checksum.
    pub fn legend(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (index, Timing { name, about, .. }) in self.benchmarks.iter().enumerate() {
            if self.benchmarks[..index].iter().all(|earlier| earlier.about != *about) {
                let others = self.benchmarks[index + 1..].iter().any(|later| later.about == *about);
                lines.push(format!("{name}{}: {about}", if others { " and its like" } else { "" }));
            }
        }
        lines
            .push(format!("The checksum of the {} matrix is {}.", self.puzzle.game, self.checksum));
        lines
    }
}

impl Report for BenchReport {
    fn table(&self) -> Table {
        let numbers = ["best ms", "median", "slowest", "runs", "ns/pair", "nodes"].map(Number);
        let mut table = Table::new([Text("job")].into_iter().chain(numbers));
        for timing in &self.benchmarks {
            table.push([
                timing.name.clone(),
                milliseconds(timing.seconds),
                milliseconds(timing.median_seconds),
                milliseconds(timing.slowest_seconds),
                timing.runs.to_string(),
                timing.nanoseconds_a_pair(),
                cell_or("", timing.nodes),
            ]);
        }
        table
    }

    fn csv(&self) -> String {
        let numbers = [
            "ms",
            "million pairs/s",
            "ns/pair",
            "nodes",
            "pairs",
            "median ms",
            "slowest ms",
            "runs",
        ];
        let mut table = Table::new([Text("job")].into_iter().chain(numbers.map(Number)));
        for timing in &self.benchmarks {
            table.push([
                timing.name.clone(),
                milliseconds(timing.seconds),
                cell_or("", timing.pairs_per_second.map(|rate| format!("{:.0}", rate.0 / 1e6))),
                timing.nanoseconds_a_pair(),
                cell_or("", timing.nodes),
                cell_or("", timing.pairs),
                milliseconds(timing.median_seconds),
                milliseconds(timing.slowest_seconds),
                timing.runs.to_string(),
            ]);
        }
        table.to_csv()
    }
}
