use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use jottle::bench::Benchmark;
use jottle::report::{BenchReport, Report, Timing};
use jottle::{Lists, Puzzle};

use crate::exit::Exit;
use crate::options::MachineOptions;
use crate::output::{self, FormatOption};
use crate::progress;

/// How long each job is repeated for. Its fastest run counts.
const REPEAT_FOR: Duration = Duration::from_millis(300);

/// Time the kernels and the search on this machine
#[derive(Args)]
#[command(after_help = "\
Examples:
  jottle bench
  jottle bench --simd avx2 --format json

Every job but the matrix build runs on one thread. The search's node count is
the same on every machine and at every vector level. Jobs differ in the pairs
that they score, so compare their rates, not their times.")]
pub struct Bench {
    #[command(flatten)]
    output: FormatOption,
    #[command(flatten)]
    machine: MachineOptions,
}

impl Bench {
    pub fn run(self) -> Result<Exit> {
        self.machine.start_threads()?;
        let level = self.machine.simd;
        let mut timings = Vec::new();
        let spinner = progress::spinner();
        jottle::bench::each(level, |job| {
            spinner.set_message(job.name.clone());
            timings.push(time(job)?);
            Ok(())
        })?;
        drop(spinner);

        let puzzle = Puzzle::builtin(Lists::Original).build()?;
        let report = BenchReport::new(&puzzle, level, timings);
        self.output.format.print(&report, || {
            output::print_heading(format_args!("{puzzle}; {level}"))?;
            output::print_table(&report.table())
        })?;
        Ok(Exit::Done)
    }
}

fn time(job: Benchmark) -> jottle::Result<Timing> {
    let mut seconds = f64::INFINITY;
    let mut nodes = None;
    let first = Instant::now();
    while first.elapsed() < REPEAT_FOR {
        let start = Instant::now();
        nodes = (job.run)()?;
        seconds = seconds.min(start.elapsed().as_secs_f64());
    }
    Ok(Timing::new(job.name, seconds, job.pairs, nodes))
}
