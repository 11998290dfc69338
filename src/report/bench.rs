//! How long the benchmark's jobs took.

use serde::Serialize;

use super::figure::Figure;
use super::formats::Report;
use super::puzzle_summary::PuzzleSummary;
use super::table::Column::{Number, Text};
use super::table::{Table, cell_or};
use crate::{Puzzle, SimdLevel};

/// The result of `bench`.
#[derive(Clone, Debug, Serialize)]
pub struct BenchReport {
    pub simd: String,
    pub benchmarks: Vec<Timing>,
    pub puzzle: PuzzleSummary,
}

/// One job's fastest run.
#[derive(Clone, Debug, Serialize)]
pub struct Timing {
    pub name: String,
    pub seconds: f64,
    pub pairs: Option<u64>,
    pub pairs_per_second: Option<Figure<0>>,
    pub nodes: Option<u64>,
}

impl Timing {
    pub fn new(name: String, seconds: f64, pairs: Option<u64>, nodes: Option<u64>) -> Self {
        let pairs_per_second = pairs.map(|pairs| Figure(pairs as f64 / seconds));
        Self { name, seconds, pairs, pairs_per_second, nodes }
    }
}

impl BenchReport {
    pub fn new(puzzle: &Puzzle, level: SimdLevel, benchmarks: Vec<Timing>) -> Self {
        Self { simd: level.to_string(), benchmarks, puzzle: puzzle.into() }
    }
}

impl Report for BenchReport {
    fn table(&self) -> Table {
        let numbers = ["ms", "million pairs/s", "ns/pair", "nodes", "pairs"].map(Number);
        let mut table = Table::new([Text("job")].into_iter().chain(numbers));
        for Timing { name, seconds, pairs, pairs_per_second, nodes } in &self.benchmarks {
            table.push([
                name.clone(),
                format!("{:.2}", seconds * 1e3),
                cell_or("", pairs_per_second.map(|rate| format!("{:.0}", rate.0 / 1e6))),
                cell_or("", pairs_per_second.map(|rate| format!("{:.3}", 1e9 / rate.0))),
                cell_or("", *nodes),
                cell_or("", *pairs),
            ]);
        }
        table
    }
}
