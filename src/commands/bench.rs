//! `bench`: how fast the kernels and the search are on this machine.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::hooks::Hooks;
use super::report::Column::{Number, Text};
use super::report::{Figure, Report, Section, Table, cell_or};
use super::setup::Setup;
use crate::bench::{self, Benchmark};
use crate::puzzle::PuzzleSummary;
use crate::{Error, Game, Message, Result, sort};

/// How long each job is repeated for, unless the repeats are given.
const REPEAT_FOR: Duration = Duration::from_millis(300);

const MOST_REPEATS: usize = 1_000_000;

/// What `bench` is asked.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct BenchRequest {
    /// Run only the jobs whose names have this text
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT"))]
    pub filter: Option<String>,

    /// Run each job this many times [default: as many as take 0.3 s]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub repeats: Option<usize>,
}

/// How long the jobs took.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct BenchResult {
    /// The vector instructions in use.
    pub simd: String,
    /// The jobs.
    pub benchmarks: Vec<Timing>,
    /// The puzzle.
    pub puzzle: PuzzleSummary,
    /// The processor's name.
    pub processor: String,
    /// The matrix's checksum, in decimal. Many readers of JSON would round so large a number.
    pub checksum: String,
}

/// One job's runs.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Timing {
    /// The job.
    pub name: String,
    /// The time of its fastest run.
    pub seconds: f64,
    /// The pairs of a guess and an answer that a run scores.
    pub pairs: Option<u64>,
    /// The rate of the fastest run.
    pub pairs_per_second: Option<Figure<0>>,
    /// The nodes that a search takes.
    pub nodes: Option<u64>,
    /// How often it was run.
    pub runs: usize,
    /// The median time.
    pub median_seconds: f64,
    /// The time of the slowest run.
    pub slowest_seconds: f64,
    /// What it does.
    pub about: &'static str,
}

/// Times the jobs.
///
/// # Errors
/// If no job passes the filter, or the puzzle's matrix passes its memory ceiling.
pub fn run(setup: &Setup, request: &BenchRequest, hooks: &dyn Hooks) -> Result<BenchResult> {
    if request.repeats.is_some_and(|repeats| !(1..=MOST_REPEATS).contains(&repeats)) {
        return Err(Error::bad_options(&format!("--repeats must be from 1 to {MOST_REPEATS}")));
    }
    let builder = setup.builder.clone().without_cache();
    let filter = request.filter.as_deref().unwrap_or_default();
    // In the default game, it times the scorers of them all.
    let game = setup.puzzle().game();
    let games = if game == Game::default() { bench::GAMES } else { &[game] };
    let mut benchmarks = Vec::new();
    let mut names = Vec::new();
    bench::each(&builder, games, &mut |job| {
        names.push(job.name.clone());
        if job.name.contains(filter) {
            hooks.begin(&job.name);
            benchmarks.push(Timing::of(job, request.repeats)?);
        }
        Ok(())
    })?;
    if benchmarks.is_empty() {
        let names = names.join(", ");
        return Err(Error::bad_input(format!(
            "no job has {filter:?} in its name; they are: {names}"
        )));
    }
    let puzzle = builder.build()?;
    Ok(BenchResult {
        simd: puzzle.level().to_string(),
        benchmarks,
        puzzle: (&puzzle).into(),
        processor: processor(),
        checksum: puzzle.matrix()?.checksum().to_string(),
    })
}

/// The name that the processor gives itself, in 48 bytes from three of its identification leaves.
#[cfg(target_arch = "x86_64")]
fn processor() -> String {
    let leaves = (0x8000_0002..=0x8000_0004).map(std::arch::x86_64::__cpuid);
    let registers = leaves.flat_map(|leaf| [leaf.eax, leaf.ebx, leaf.ecx, leaf.edx]);
    let bytes: Vec<_> = registers.flat_map(u32::to_le_bytes).collect();
    String::from_utf8_lossy(&bytes).trim_matches(['\0', ' ']).to_owned()
}

#[cfg(not(target_arch = "x86_64"))]
fn processor() -> String {
    std::env::consts::ARCH.to_owned()
}

impl Timing {
    fn of(job: Benchmark, repeats: Option<usize>) -> Result<Self> {
        let mut seconds = Vec::new();
        let mut nodes = None;
        let first = Instant::now();
        let is_done = |runs| repeats.map_or(first.elapsed() >= REPEAT_FOR, |all| runs == all);
        while seconds.is_empty() || !is_done(seconds.len()) {
            let start = Instant::now();
            nodes = (job.run)()?;
            seconds.push(start.elapsed().as_secs_f64());
        }
        sort::by(&mut seconds, f64::total_cmp);
        let runs = seconds.len();
        Ok(Self {
            name: job.name,
            seconds: seconds[0],
            pairs: job.pairs,
            pairs_per_second: job.pairs.map(|pairs| Figure(pairs as f64 / seconds[0])),
            nodes,
            runs,
            median_seconds: seconds[(runs - 1) / 2].midpoint(seconds[runs / 2]),
            slowest_seconds: seconds[runs - 1],
            about: job.about,
        })
    }

    fn nanoseconds_a_pair(&self) -> String {
        cell_or("", self.pairs_per_second.map(|rate| format!("{:.3}", 1e9 / rate.0)))
    }
}

fn milliseconds(seconds: f64) -> String {
    format!("{:.2}", seconds * 1e3)
}

impl BenchResult {
    /// The lines that go under the table: what each kind of job is, and the checksum.
    fn legend(&self) -> Vec<String> {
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

impl Report for BenchResult {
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

    fn sections(&self) -> Vec<Section> {
        let mut sections = vec![
            Section::Heading(format!("{}; {}", self.puzzle, self.simd)),
            Section::Heading(self.processor.clone()),
            Section::Table(self.table()),
            Section::Gap,
        ];
        sections.extend(self.legend().into_iter().map(Message::new).map(Section::Paragraph));
        sections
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
