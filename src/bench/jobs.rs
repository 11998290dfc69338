//! The jobs to time.

use std::hint::black_box;

use super::scorer::one_thread;
use crate::kernels::NEVER;
use crate::search::Search;
use crate::strategy::{OneStep, Strategy};
use crate::{Clue, Game, Mode, Puzzle, PuzzleBuilder, Result, SimdLevel};

/// The plain scorer is timed on one guess in this many.
const SAMPLE: usize = 64;

/// The clues that one run of `narrow` applies.
const CLUES: u64 = 1000;

/// An opener's exact value takes about a second on this many Wordle answers.
const MOST_SOLVED_ANSWERS: usize = 4000;

/// Where the search of a harder puzzle stops.
const NODES: u64 = 5000;

/// A game for each scoring kernel.
pub const GAMES: &[Game] = &[Game::Wordle, Game::Jotto, Game::Word500];

/// A job to time.
#[non_exhaustive]
pub struct Benchmark<'a> {
    /// What it does. The set of names may change between releases.
    pub name: String,
    /// What it does, in a phrase.
    pub(crate) about: &'static str,
    /// The pairs of a guess and an answer that one run scores, if that is its work.
    pub pairs: Option<u64>,
    /// Runs it once. A search returns the nodes that it took.
    pub run: &'a mut dyn FnMut() -> Result<Option<u64>>,
}

/// Prepares each job on a puzzle, and hands it to `time`. The scoring kernels of each of `games` run
/// at every vector level, and the rest at the puzzle's own. All but the matrix build run on one
/// thread.
///
/// # Errors
/// If `time` returns one, a thread cannot be started, the puzzle cannot be built, or its matrix
/// passes the memory ceiling.
pub fn each(
    builder: &PuzzleBuilder,
    games: &[Game],
    time: &mut dyn FnMut(Benchmark) -> Result<()>,
) -> Result<()> {
    let alone = one_thread()?;
    let builder = builder.clone().without_cache();
    let puzzle = builder.clone().build()?;
    puzzle.check_room_for_matrix()?;
    let answers = puzzle.answers().len() as u64;
    let all = answers * puzzle.guesses().len() as u64;
    let mut job = |name: &str, about, pairs, run: &mut (dyn FnMut() -> Result<()> + Send)| {
        let run = &mut || alone.install(&mut *run).map(|()| None);
        time(Benchmark { name: name.to_owned(), about, pairs: Some(pairs), run })
    };

    let mut grid = puzzle.empty_matrix()?;
    job(
        "fill",
        "writes one byte over the whole matrix: the limit for any scorer",
        all,
        &mut || {
            black_box(&mut grid).bytes_mut().fill(black_box(1));
            Ok(())
        },
    )?;
    drop(grid);
    for &game in games {
        let builder = builder.clone().game(game).mode(Mode::Normal);
        let plain = builder.clone().build()?;
        let name = format!("score {game} plain (1 in {SAMPLE})");
        let pairs = plain.guesses().step_by(SAMPLE).len() as u64 * answers;
        job(
            &name,
            "scores a pair at a time, by the rules as they are written",
            pairs,
            &mut || {
                score_plainly(&plain);
                Ok(())
            },
        )?;
        let mut grid = plain.empty_matrix()?;
        for level in SimdLevel::available() {
            let puzzle = builder.clone().simd(level).build()?;
            job(
                &format!("score {game} {level}"),
                "fills the matrix, at that vector level",
                all,
                &mut || {
                    puzzle.fill(black_box(&mut grid), NEVER);
                    Ok(())
                },
            )?;
        }
    }
    let start = puzzle.start();
    let opener = puzzle.word("salet").or_else(|_| OneStep::Entropy.choose(&start, 0))?;
    let middle = puzzle.answer(answers as u32 / 2);
    let clue = Clue { guess: opener, reply: puzzle.reply(opener, middle) };
    job(
        "narrow",
        "finds the answers that fit one clue, a thousand times",
        CLUES * answers,
        &mut || (0..CLUES).try_for_each(|_| black_box(&start).after(clue).map(drop)),
    )?;
    job(
        "rank entropy",
        "scores every pair, and finds the guess with the most entropy",
        all,
        &mut || OneStep::Entropy.rank(&start, 1).map(drop),
    )?;

    let run = &mut || builder.clone().build()?.matrix().map(|_| None);
    let about = "builds the puzzle and its matrix in new memory, on every thread";
    time(Benchmark { name: "matrix build".to_owned(), about, pairs: Some(all), run })?;

    let search = Search::new(&start).guesses([opener]);
    let (search, about) = if puzzle.game().rule().is_quickly_proven
        && puzzle.answers().len() <= MOST_SOLVED_ANSWERS
    {
        (search, "proves the total of that opener")
    } else {
        (search.node_limit(NODES), "searches that opener for some thousands of nodes")
    };
    let run = &mut || alone.install(|| search.run()).map(|solution| Some(solution.nodes));
    time(Benchmark { name: format!("solve {}", puzzle.spell(opener)), about, pairs: None, run })
}

fn score_plainly(puzzle: &Puzzle) {
    for guess in puzzle.guesses().step_by(SAMPLE) {
        for answer in puzzle.answers() {
            black_box(puzzle.reply(guess, answer));
        }
    }
}
