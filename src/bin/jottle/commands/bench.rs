use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use jottle::bench::Benchmark;
use jottle::{Lists, Puzzle};
use serde_json::json;

use crate::options::MachineOptions;
use crate::output::{self, Column, Format, FormatOption, Table};
use crate::{Exit, progress};

/// How long each job is repeated for. Its fastest run counts.
const REPEAT_FOR: Duration = Duration::from_millis(300);

/// Time the kernels and the search on this machine
#[derive(Args)]
#[command(after_help = "\
Examples:
  jottle bench
  jottle bench --simd avx2 --format json

Every job but the matrix build runs on one thread. The search's node count is
the same on every machine and at every vector level.")]
pub struct Bench {
    #[command(flatten)]
    output: FormatOption,
    #[command(flatten)]
    machine: MachineOptions,
}

struct Timing {
    name: String,
    seconds: f64,
    pairs: Option<u64>,
    nodes: Option<u64>,
}

impl Timing {
    fn of(job: Benchmark) -> jottle::Result<Self> {
        let mut timing =
            Self { name: job.name, seconds: f64::INFINITY, pairs: job.pairs, nodes: None };
        let first = Instant::now();
        while first.elapsed() < REPEAT_FOR {
            let start = Instant::now();
            timing.nodes = (job.run)()?;
            timing.seconds = timing.seconds.min(start.elapsed().as_secs_f64());
        }
        Ok(timing)
    }

    fn pairs_per_second(&self) -> Option<f64> {
        self.pairs.map(|pairs| pairs as f64 / self.seconds)
    }
}

impl Bench {
    pub fn run(self) -> Result<Exit> {
        self.machine.start_threads()?;
        let (level, mut timings) = (self.machine.simd, Vec::new());
        let spinner = progress::spinner();
        jottle::bench::each(level, |job| {
            spinner.set_message(job.name.clone());
            Timing::of(job).map(|timing| timings.push(timing))
        })?;
        drop(spinner);

        let puzzle = Puzzle::builtin(Lists::Original).build()?;
        let numbers = ["ms", "million pairs/s", "ns/pair", "nodes"].map(Column::Number);
        let mut table = Table::new([Column::Text("job")].into_iter().chain(numbers));
        for timing in &timings {
            let rate = timing.pairs_per_second();
            table.push([
                timing.name.clone(),
                format!("{:.2}", timing.seconds * 1e3),
                rate.map_or(String::new(), |rate| format!("{:.0}", rate / 1e6)),
                rate.map_or(String::new(), |rate| format!("{:.3}", 1e9 / rate)),
                timing.nodes.map_or(String::new(), |nodes| nodes.to_string()),
            ]);
        }
        match self.output.format {
            Format::Table => {
                output::print_heading(format_args!("{puzzle}; {level}"))?;
                table.print()?;
            }
            Format::Csv => table.print_csv()?,
            Format::Json => {
                let object = |timing: &Timing| {
                    let Timing { name, seconds, pairs, nodes } = timing;
                    let rate = timing.pairs_per_second().map(f64::round);
                    json!({ "name": name, "seconds": seconds, "pairs": pairs, "pairs_per_second": rate, "nodes": nodes })
                };
                let benchmarks: Vec<_> = timings.iter().map(object).collect();
                output::print_json(
                    &puzzle,
                    json!({ "simd": level.to_string(), "benchmarks": benchmarks }),
                )?;
            }
        }
        Ok(Exit::Done)
    }
}
