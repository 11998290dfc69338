//! The search's node count on one thread. A change that should only tidy up must not move it.

use jottle::search::Search;
use jottle::{Lists, Puzzle, SimdLevel};

const NODES: u64 = 1116;

#[test]
fn the_node_count_is_the_same_at_every_vector_level() {
    let alone = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for level in SimdLevel::available() {
        let puzzle = Puzzle::builtin(Lists::Original).simd(level).build().unwrap();
        let (start, salet) = (puzzle.start(), puzzle.word("salet").unwrap());
        let solution = alone.install(|| Search::new(&start).guesses([salet]).run()).unwrap();
        assert_eq!((solution.rows[0].total, solution.nodes), (Some(7920), NODES), "{level}");
    }
}

#[test]
fn the_bench_runs_that_search() {
    let mut counts = Vec::new();
    jottle::bench::each(&Puzzle::builtin(Lists::Original), jottle::Game::ALL, &mut |job| {
        (job.run)().map(|nodes| counts.extend(nodes))
    })
    .unwrap();
    assert_eq!(counts, [NODES]);
}
