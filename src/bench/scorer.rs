//! Holding another scorer to jottle's.

use std::fmt;
use std::hint::black_box;
use std::time::Duration;

use rayon::ThreadPool;
use web_time::Instant;

use crate::kernels::NEVER;
use crate::{Error, ErrorKind, Puzzle, Reply, Result};

/// What [`check_scorer`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// The first pair that differs, by guess and then by answer.
    pub mismatch: Option<Mismatch>,
    /// The pairs of a guess and an answer.
    pub pairs: u64,
    /// What the scorer took for them all.
    pub time: Duration,
    /// What jottle takes, on one thread.
    pub jottle_time: Duration,
}

/// A pair that two scorers give different replies.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mismatch {
    /// The guess.
    pub guess: String,
    /// The answer.
    pub answer: String,
    /// jottle's reply.
    pub expected: Reply,
    /// The other scorer's number.
    pub found: u32,
}

/// Runs `scorer` on every pair of a puzzle, and sets it beside jottle's for results and for time.
///
/// It is given a guess and all the answers, and writes the [number](crate::Reply::number) of each
/// reply.
///
/// ```
/// use jottle::{Puzzle, WordList, bench};
/// let puzzle = Puzzle::builder(WordList::new(["ab", "ba"])?).build()?;
/// let knows_no_yellow = |guess: &str, answers: &[&str], replies: &mut [u32]| {
///     for (answer, reply) in answers.iter().zip(replies) {
///         *reply = if guess == *answer { 8 } else { 0 };
///     }
/// };
/// let mismatch = bench::check_scorer(&puzzle, knows_no_yellow)?.mismatch.unwrap();
/// assert_eq!(mismatch.to_string(), "the guess ab gets 4 (YY) from the answer ba, not 0");
/// # Ok::<(), jottle::Error>(())
/// ```
///
/// # Errors
/// If the matrix passes the puzzle's memory ceiling, or a thread cannot be started.
pub fn check_scorer(
    puzzle: &Puzzle,
    mut scorer: impl FnMut(&str, &[&str], &mut [u32]),
) -> Result<Comparison> {
    let jottle_time = time_matrix(puzzle)?;
    let answers: Vec<_> = puzzle.answers().map(|word| puzzle.spell(word)).collect();
    let mut time = Duration::ZERO;
    let mut mismatch = None;
    let mut found = vec![0; answers.len()];
    puzzle.matrix()?.for_each_guess(|guess, expected| {
        found.fill(u32::MAX);
        let start = Instant::now();
        scorer(puzzle.spell(guess), &answers, &mut found);
        time += start.elapsed();
        if mismatch.is_none()
            && let Some(row) = found.iter().zip(expected).position(|(a, b)| a != b)
        {
            mismatch = Some(Mismatch {
                guess: puzzle.spell(guess).to_owned(),
                answer: answers[row].to_owned(),
                expected: puzzle.reply_numbered(expected[row]),
                found: found[row],
            });
        }
    });
    let pairs = answers.len() as u64 * puzzle.guesses().len() as u64;
    Ok(Comparison { mismatch, pairs, time, jottle_time })
}

/// The best of a few times for scoring every pair, on one thread.
///
/// # Errors
/// As for [`check_scorer`].
pub fn time_matrix(puzzle: &Puzzle) -> Result<Duration> {
    const RUNS: usize = 3;
    let mut grid = puzzle.empty_matrix()?;
    let run = |_| {
        let start = Instant::now();
        puzzle.fill(black_box(&mut grid), NEVER);
        start.elapsed()
    };
    Ok(one_thread()?.install(|| (0..RUNS).map(run).fold(Duration::MAX, Duration::min)))
}

pub(super) fn one_thread() -> Result<ThreadPool> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
    pool.map_err(|error| Error::new(ErrorKind::Io, format!("cannot start a thread: {error}")))
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { guess, answer, expected, found } = self;
        let (number, spelt) = (expected.number(), expected.spell());
        write!(f, "the guess {guess} gets {number} ({spelt}) from the answer {answer}, not {found}")
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.mismatch {
            Some(mismatch) => writeln!(f, "The scorers differ: {mismatch}.")?,
            None => writeln!(f, "The scorers agree on all {} pairs.", self.pairs)?,
        }
        write!(
            f,
            "Yours took {:.2?}, and jottle's {:.2?} on one thread.",
            self.time, self.jottle_time
        )
    }
}
