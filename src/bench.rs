//! The jobs that `jottle bench` and `cargo bench` time. All use the `original` lists.

use std::hint::black_box;

use crate::kernels::{Grid, NEVER};
use crate::search::Search;
use crate::strategy::{OneStep, Strategy};
use crate::{Game, Lists, Puzzle, Result, SimdLevel};

/// A job to time.
#[non_exhaustive]
pub struct Benchmark<'a> {
    /// What it does. The set of names may change between releases.
    pub name: String,
    /// The pairs of a guess and an answer that one run scores, if that is its work.
    pub pairs: Option<u64>,
    /// Runs it once. A search returns the nodes that it took.
    pub run: &'a mut dyn FnMut() -> Result<Option<u64>>,
}

/// Prepares each job and hands it to `time`. The scoring kernels run at every vector level and
/// the rest at `level`. All but the matrix build run on one thread.
///
/// # Errors
/// If `time` returns one, or a thread cannot be started.
pub fn each(level: SimdLevel, mut time: impl FnMut(Benchmark) -> Result<()>) -> Result<()> {
    let alone = rayon::ThreadPoolBuilder::new().num_threads(1).build();
    let alone = alone.map_err(|error| {
        crate::Error::new(crate::ErrorKind::Io, format!("cannot start a thread: {error}"))
    })?;
    let builder = Puzzle::builtin(Lists::Original).simd(level);
    let puzzle = builder.clone().build()?;
    let (answers, guesses) = (puzzle.answers().len() as u64, puzzle.guesses().len() as u64);
    let mut job = |name: &str, pairs: u64, run: &mut (dyn FnMut() -> Result<()> + Send)| {
        let run = &mut || alone.install(&mut *run).map(|()| None);
        time(Benchmark { name: name.to_owned(), pairs: Some(pairs), run })
    };

    let mut grid = Grid::zeroed(puzzle.shape());
    job("fill", answers * guesses, &mut || {
        black_box(&mut grid).bytes_mut().fill(black_box(1));
        Ok(())
    })?;
    for &game in Game::ALL {
        const SAMPLE: usize = 64;
        let plain = builder.clone().game(game).build()?;
        let pairs = plain.guesses().step_by(SAMPLE).len() as u64 * answers;
        job(&format!("score {game} plain (1 in {SAMPLE})"), pairs, &mut || {
            score_plainly(&plain, SAMPLE);
            Ok(())
        })?;
        for level in SimdLevel::available() {
            let puzzle = builder.clone().game(game).simd(level).build()?;
            job(&format!("score {game} {level}"), answers * guesses, &mut || {
                puzzle.fill(black_box(&mut grid), NEVER);
                Ok(())
            })?;
        }
    }
    let (start, clue) = (puzzle.start(), puzzle.parse_clues("salet=BBYBG")?[0]);
    const CLUES: u64 = 1000;
    job("narrow", CLUES * answers, &mut || {
        (0..CLUES).try_for_each(|_| black_box(&start).after(clue).map(drop))
    })?;
    job("rank entropy", answers * guesses, &mut || OneStep::Entropy.rank(&start, 1).map(drop))?;

    let run = &mut || {
        builder.clone().build()?.load_matrix(NEVER);
        Ok(None)
    };
    time(Benchmark { name: "matrix build".to_owned(), pairs: Some(answers * guesses), run })?;
    let search = Search::new(&start).guesses([clue.guess]);
    let run = &mut || alone.install(|| search.run()).map(|solution| Some(solution.nodes));
    time(Benchmark { name: "solve salet".to_owned(), pairs: None, run })
}

fn score_plainly(puzzle: &Puzzle, step: usize) {
    for guess in puzzle.guesses().step_by(step) {
        for answer in puzzle.answers() {
            black_box(puzzle.reply(guess, answer));
        }
    }
}
