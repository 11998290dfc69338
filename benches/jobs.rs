//! The jobs of `jottle bench`, under Criterion.

use criterion::{Criterion, Throughput};
use jottle::{Lists, Puzzle};

fn main() -> jottle::Result<()> {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    jottle::bench::each(&Puzzle::builtin(Lists::Original), jottle::bench::GAMES, &mut |job| {
        let (kind, variant) = job.name.split_once(' ').unwrap_or((&job.name, "all"));
        let mut group = criterion.benchmark_group(kind);
        if let Some(pairs) = job.pairs {
            group.throughput(Throughput::Elements(pairs));
        }
        group
            .bench_function(variant, |bencher| bencher.iter(|| (job.run)().expect("the job runs")));
        Ok(())
    })?;
    criterion.final_summary();
    Ok(())
}
