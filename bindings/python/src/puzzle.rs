//! A puzzle, and each call that the package makes on one.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use jottle::FrequencyRanks;
use jottle::pasted::WrittenGame;
use jottle::report::{RankReport, ReviewReport, SheetEffort, SheetReport, WordsReport};
use jottle::review::Coach;
use jottle::session::PastGame;
use jottle::tree::TreeFormat;
use jottle::{
    Game, ListChoice, Position, Puzzle, PuzzleBuilder, Remark, Result, Tiling, UsedPaths, WordId,
    bench, misfit,
};
use pyo3::prelude::*;

use crate::errors::{raise, word};
use crate::job::{self, Job, announce, lock};
use crate::options::{Effort, PuzzleOptions, TuningOptions, from_json};
use crate::outcome::Outcome;
use crate::trees::{self, TreeSource};
use crate::{solve, sweep};

type OnTick<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

#[pyclass(name = "Puzzle", module = "jottle._native", frozen)]
pub struct NativePuzzle {
    puzzle: Puzzle,
    builder: PuzzleBuilder,
    lists: ListChoice,
    /// The files that it was read from.
    paths: UsedPaths,
    threads: Option<usize>,
    /// Those that the puzzle has sent from any thread, and Python has yet to hear.
    warnings: Arc<Mutex<Vec<Remark>>>,
}

/// The reply that `guess` gets when the answer is `answer`.
#[pyfunction]
pub fn score(
    py: Python,
    guess: &str,
    answer: &str,
    game: &str,
    fold: Vec<String>,
    tiles: Vec<String>,
) -> PyResult<String> {
    let score = || game.parse::<Game>()?.score(guess, answer, &Tiling::new(&fold, &tiles)?);
    score().map(|reply| reply.to_string()).map_err(|error| raise(py, &error))
}

#[pymethods]
impl NativePuzzle {
    #[new]
    fn new(py: Python, options: &str) -> PyResult<Self> {
        let made = job::run(py, Some(1), None, |job| {
            let options: PuzzleOptions = from_json(options)?;
            let lists = options.lists()?;
            let warnings = Arc::new(Mutex::new(Vec::new()));
            let heard = Arc::clone(&warnings);
            let builder = (options.apply(lists.builder(&mut |notice| job.notify(notice))?)?)
                .on_warning_message(move |message| {
                    lock(&heard).push(Remark::Warning(message.clone()))
                });
            Ok(Self {
                puzzle: builder.clone().build()?,
                builder,
                lists,
                paths: options.used_paths(),
                threads: options.threads,
                warnings,
            })
        })?;
        made.announce_warnings(py).map(|()| made)
    }

    fn describe(&self) -> String {
        self.puzzle.to_string()
    }

    fn rules(&self) -> (&str, &str, Option<u32>, usize) {
        let puzzle = &self.puzzle;
        (puzzle.game().name(), puzzle.mode().name(), puzzle.max_guesses(), puzzle.word_length())
    }

    fn simd(&self) -> String {
        self.puzzle.level().to_string()
    }

    fn answers(&self) -> Vec<&str> {
        self.spell(self.puzzle.answers())
    }

    fn guesses(&self) -> Vec<&str> {
        self.spell(self.puzzle.guesses())
    }

    fn weights(&self) -> Vec<u32> {
        self.puzzle.answers().map(|word| self.puzzle.weight(word)).collect()
    }

    fn counts(&self, py: Python) -> PyResult<Vec<f64>> {
        let counts = self.puzzle.answers().map(|word| self.puzzle.count(word)).collect();
        self.announce_warnings(py).map(|()| counts)
    }

    fn reply(&self, py: Python, guess: &str, answer: &str) -> PyResult<String> {
        let word = |text| self.puzzle.word(text).map_err(|error| raise(py, &error));
        Ok(self.puzzle.reply(word(guess)?, word(answer)?).spell())
    }

    fn reply_number(&self, py: Python, reply: &str) -> PyResult<u32> {
        Ok(self.puzzle.parse_reply(reply).map_err(|error| raise(py, &error))?.number())
    }

    /// The address of the cells, the bytes of one, and the bytes from one answer's to the next's.
    /// They stay there, unchanged, for as long as this object lives.
    fn matrix(&self, py: Python, on_tick: OnTick) -> PyResult<(usize, usize, usize)> {
        self.run(py, on_tick, |job| {
            let matrix = self.puzzle.start().interrupt(job.stop).matrix()?;
            Ok((
                matrix.bytes().as_ptr().expose_provenance(),
                matrix.cell_bytes(),
                matrix.answer_bytes(),
            ))
        })
    }

    fn time_matrix(&self, py: Python) -> PyResult<f64> {
        self.run(py, None, |_| Ok(bench::time_matrix(&self.puzzle)?.as_secs_f64()))
    }

    fn words(&self, py: Python, clues: Vec<String>, ranks: bool) -> PyResult<Outcome> {
        self.run(py, None, |job| {
            let ranks = ranks.then(|| FrequencyRanks::new(&self.puzzle));
            let report = match ranks.as_ref().zip(written(&clues).bare_words(&self.puzzle)) {
                Some((ranks, words)) => WordsReport::of_given(&self.puzzle, &words?, ranks)?,
                None => WordsReport::new(&position(&self.puzzle, &clues, job)?, ranks.as_ref()),
            };
            Ok(Outcome::new(&report, &self.puzzle, []))
        })
    }

    fn rank(
        &self,
        py: Python,
        clues: Vec<String>,
        by: &str,
        top: usize,
        tuning: &str,
        on_tick: OnTick,
    ) -> PyResult<Outcome> {
        self.run(py, on_tick, |job| {
            let tuning = from_json::<TuningOptions>(tuning)?.tuning()?;
            let report =
                RankReport::new(&position(&self.puzzle, &clues, job)?, by.parse()?, &tuning, top)?;
            let heading =
                format!("{}; {} left, {}", self.puzzle, report.candidates, report.ranked_by());
            Ok(Outcome::new(&report, heading, report.note().as_ref().map(word)))
        })
    }

    fn solve(
        &self,
        py: Python,
        clues: Vec<String>,
        options: &str,
        on_tick: OnTick,
    ) -> PyResult<(Outcome, Option<String>)> {
        self.run(py, on_tick, |job| {
            let position = position(&self.puzzle, &clues, job)?;
            solve::solve(&position, from_json(options)?, self.paths.clone(), job)
        })
    }

    fn sheet(
        &self,
        py: Python,
        guess: &str,
        clues: Vec<String>,
        effort: &str,
        on_tick: OnTick,
    ) -> PyResult<Outcome> {
        self.run(py, on_tick, |job| {
            let puzzle = self.builder.clone().common_ties_by_default().build()?;
            let (position, effort) =
                (position(&puzzle, &clues, job)?, from_json::<Effort>(effort)?);
            let effort = SheetEffort {
                beam: effort.beam,
                time_limit: effort.time_limit()?.in_game(puzzle.game()),
            };
            let done = std::cell::Cell::new(0);
            let on_progress = |more| {
                done.set(done.get() + more);
                job.set_share(done.get() as f64 / position.candidate_count() as f64);
            };
            let report = SheetReport::new(&position, puzzle.word(guess)?, effort, &on_progress)?;
            Ok(Outcome::new(&report, &puzzle, report.summary().iter().map(word)))
        })
    }

    fn sweep(
        &self,
        py: Python,
        options: &str,
        functions: Vec<Py<PyAny>>,
        on_tick: OnTick,
    ) -> PyResult<sweep::Swept> {
        self.run(py, on_tick, |job| {
            let options = from_json(options)?;
            sweep::sweep(&self.puzzle, &self.lists, options, functions, self.paths.clone(), job)
        })
    }

    fn review(
        &self,
        py: Python,
        turns: Vec<String>,
        answer: Option<&str>,
        on_tick: OnTick,
    ) -> PyResult<Outcome> {
        self.run(py, on_tick, |job| {
            let game = PastGame::new(self.builder.clone(), &written(&turns), answer)?;
            let position = game.position()?;
            game.notes(&position).into_iter().for_each(|note| job.note(note));
            let assessment = Coach::new(position.puzzle())
                .interrupt(job.stop)
                .judge(position.clues(), game.answer())?;
            let report = ReviewReport::new(game.puzzles().step(&position), &position, &assessment)?;
            Ok(Outcome::new(&report, &report.puzzle, report.summary().iter().map(word)))
        })
    }

    fn verify(
        &self,
        py: Python,
        tree: TreeSource,
        clues: Vec<String>,
        partial: bool,
        allow_losses: bool,
    ) -> PyResult<Outcome> {
        self.run(py, None, |job| {
            let file = tree.open(partial, allow_losses)?;
            let given =
                (!clues.is_empty()).then(|| position(&self.puzzle, &clues, job)).transpose()?;
            trees::verify_on(&self.puzzle, given, &file, job)
        })
    }

    /// One of this puzzle's trees, in the format that the extension of `path` names. It is written
    /// there too if it `saves`.
    fn render_tree(
        &self,
        py: Python,
        json: String,
        path: PathBuf,
        saves: bool,
    ) -> PyResult<String> {
        self.run(py, None, |_| {
            let text = trees::render(&self.puzzle, json, TreeFormat::from_path(&path)?)?;
            if saves {
                self.paths.clone().output(&path)?.write(text.as_bytes())?;
            }
            Ok(text)
        })
    }
}

impl NativePuzzle {
    fn run<T: Send>(
        &self,
        py: Python,
        on_tick: OnTick,
        work: impl FnOnce(&Job) -> Result<T> + Send,
    ) -> PyResult<T> {
        let result = job::run(py, self.threads, on_tick, work)?;
        self.announce_warnings(py).map(|()| result)
    }

    fn announce_warnings(&self, py: Python) -> PyResult<()> {
        let warnings = std::mem::take(&mut *lock(&self.warnings));
        warnings.iter().try_for_each(|warning| announce(py, warning))
    }

    fn spell(&self, words: impl Iterator<Item = WordId>) -> Vec<&str> {
        words.map(|word| self.puzzle.spell(word)).collect()
    }
}

/// Each argument may have several clues between spaces, or be a pasted grid.
fn written(arguments: &[String]) -> WrittenGame {
    WrittenGame::from_text(&arguments.join("\n"))
}

fn position<'p>(puzzle: &'p Puzzle, clues: &[String], job: &Job<'p>) -> Result<Position<'p>> {
    let written = written(clues);
    if let Some(note) = written.mode_note(puzzle.mode()) {
        job.notify(&Remark::Note(note));
    }
    Ok(misfit::position(puzzle, &written.clues(puzzle, None)?)?.interrupt(job.stop))
}
