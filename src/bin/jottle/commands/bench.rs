use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use jottle::bench::{self, Benchmark};
use jottle::report::{BenchReport, Report, Timing};
use jottle::{Game, Lists};
use sysinfo::{CpuRefreshKind, RefreshKind, System};

use crate::exit::Exit;
use crate::options::PuzzleOptions;
use crate::output::{self, FormatOption};
use crate::{console, progress};

/// How long each job is repeated for, unless the repeats are given.
const REPEAT_FOR: Duration = Duration::from_millis(300);

/// Time the kernels and the search on this machine
#[derive(Args)]
#[command(
    mut_arg("lists", |lists| lists.help("A built-in pair, as for other commands [default: original]")),
    after_help = "\
Examples:
  jottle bench
  jottle bench --simd avx2 --format json
  jottle bench --lists nerdle --filter \"score wordle\" --repeats 5

Every job but the matrix build runs on one thread. The search's node count is
the same on every machine and at every vector level. Jobs differ in the pairs
that they score, so compare their rates, not their times."
)]
pub struct Bench {
    /// Run only the jobs whose names have this text
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    filter: String,
    /// Run each job this many times [default: as many as take 0.3 s]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    repeats: Option<u32>,
    #[command(flatten)]
    output: FormatOption,
    #[command(flatten)]
    puzzle: PuzzleOptions,
}

impl Bench {
    pub fn run(mut self) -> Result<Exit> {
        self.puzzle.machine.start_threads()?;
        self.puzzle.lists.usual = Some(Lists::Original);
        let builder = self.puzzle.builder()?.without_cache();
        // A run that names no other game times the scorers of both.
        let games =
            if self.puzzle.game == Game::default() { Game::ALL } else { &[self.puzzle.game] };
        let mut timings = Vec::new();
        let mut names = Vec::new();
        let spinner = progress::spinner();
        bench::each_of(&builder, games, |job| {
            names.push(job.name.clone());
            if job.name.contains(&self.filter) {
                spinner.set_message(job.name.clone());
                timings.push(time(job, self.repeats)?);
            }
            Ok(())
        })?;
        drop(spinner);
        ensure!(
            !timings.is_empty(),
            "no job has {:?} in its name; they are: {}",
            self.filter,
            names.join(", ")
        );

        let (puzzle, level) = (builder.build()?, self.puzzle.machine.simd);
        let report = BenchReport::new(&puzzle, level, processor(), timings)?;
        self.output.format.print(&report, || {
            output::print_heading(format_args!("{puzzle}; {level}"))?;
            output::print_heading(&report.processor)?;
            output::print_table(&report.table())?;
            output::print("")?;
            report.legend().iter().try_for_each(|line| console::say(line))
        })?;
        Ok(Exit::Done)
    }
}

fn time(job: Benchmark, repeats: Option<u32>) -> jottle::Result<Timing> {
    let mut seconds = Vec::new();
    let mut nodes = None;
    let first = Instant::now();
    let is_done =
        |runs: usize| repeats.map_or(first.elapsed() >= REPEAT_FOR, |all| runs == all as usize);
    while seconds.is_empty() || !is_done(seconds.len()) {
        let start = Instant::now();
        nodes = (job.run)()?;
        seconds.push(start.elapsed().as_secs_f64());
    }
    Ok(Timing::new(&job, seconds, nodes))
}

fn processor() -> String {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    let brand =
        system.cpus().first().map(|cpu| cpu.brand().trim()).filter(|brand| !brand.is_empty());
    brand.unwrap_or(std::env::consts::ARCH).to_owned()
}
