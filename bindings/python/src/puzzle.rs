//! A puzzle, and each call that the package makes.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use jottle::commands::{self, ClueOptions, Hooks, PuzzleOptions, Setup, TreeOutput, from_json};
use jottle::review::Measure;
use jottle::tree::TreeFormat;
use jottle::{Error, ErrorKind, Game, Position, Puzzle, Result, Tiling, WordId, bench};
use pyo3::prelude::*;

use crate::callback::{Packed, pack};
use crate::job::{Job, JobHooks, lock};
use crate::messages::{Mailbox, Outcome, raise};

type OnTick<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// The address of the matrix's cells, the bytes of one, the bytes from one answer's to the next's, and in
/// a custom game the reply that each value stands for.
type Cells = (usize, usize, usize, Option<Vec<u32>>);

#[pyclass(name = "Puzzle", module = "jottle._native", frozen)]
pub struct NativePuzzle {
    setup: Setup,
    mailbox: Arc<Mailbox>,
}

/// Runs the command of this name, and gives its result to the `hooks`.
fn run_command(name: &str, setup: &Setup, request: &str, hooks: &JobHooks) -> Result<()> {
    use commands::{assist, play, rank, review, review_games, sheet, solve, sweep, verify, words};
    match name {
        "words" => hooks.result(&words::run(setup, &from_json(request)?, hooks)?),
        "rank" => hooks.result(&rank::run(setup, &from_json(request)?, hooks)?),
        "sheet" => hooks.result(&sheet::run(setup, &from_json(request)?, hooks)?),
        "review" => hooks.result(&review::run(setup, &from_json(request)?, hooks)?),
        "verify" => hooks.result(&verify::run(setup, &from_json(request)?, hooks)?),
        "assist" => assist::run(setup, &from_json(request)?, hooks, &mut hooks.caller.clone())?,
        "play" => {
            let review = play::run(setup, &from_json(request)?, hooks, &mut hooks.caller.clone())?;
            review.inspect(|review| hooks.result(review));
        }
        "review_games" => {
            let mut games = Vec::new();
            let mut keep = |game: &review_games::ReviewedGame| games.push(game.json_line());
            let ended = review_games::run(setup, &from_json(request)?, hooks, &mut keep);
            if let Some(outcome) = &mut *lock(&hooks.job.outcome) {
                outcome.games = Some(format!("[{}]", games.join(",")));
            }
            ended?;
        }
        // These two give their result to the hooks themselves, before they write their files.
        "solve" => drop(solve::run(setup, &from_json(request)?, hooks)?),
        "sweep" => {
            let request: sweep::SweepRequest = from_json(request)?;
            let result = sweep::run(setup, &request, hooks)?;
            // A tree for a file is only made after that.
            if let Some(TreeOutput::File(_)) = request.tree {
                hooks.result(&result);
            }
        }
        _ => return Err(Error::new(ErrorKind::Other, format!("there is no command {name}"))),
    }
    Ok(())
}

/// Calls the package's `table` with the guesses and the answers, for the bytes of their replies.
fn replies_of(table: &Py<PyAny>, lists: &Puzzle) -> PyResult<Vec<u8>> {
    let guesses: Vec<_> = lists.guesses().map(|word| lists.spell(word)).collect();
    let answers: Vec<_> = lists.answers().map(|word| lists.spell(word)).collect();
    Python::attach(|py| Ok(table.call1(py, (guesses, answers))?.extract::<&[u8]>(py)?.to_vec()))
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

/// What some journals say together.
#[pyfunction]
pub fn merge(py: Python, request: &str) -> PyResult<Outcome> {
    let result = py.detach(|| commands::merge::run(&from_json(request)?));
    Ok(Outcome::new(&result.map_err(|error| raise(py, &error))?, None))
}

/// Checks a tree on the puzzle that it records, or else on the default one.
#[pyfunction]
pub fn verify(py: Python, request: &str) -> PyResult<Outcome> {
    let mailbox = Arc::new(Mailbox::default());
    let result = py.detach(|| {
        let (options, hooks) = (PuzzleOptions::default(), mailbox.clone());
        commands::verify::run_as_recorded(options, &from_json(request)?, hooks, &|_, _| Ok(()))
    });
    Ok(Outcome::new(&mailbox.deliver(py, result)?, None))
}

#[pymethods]
impl NativePuzzle {
    #[new]
    #[pyo3(signature = (options, table=None))]
    fn new(py: Python, options: &str, table: Option<Py<PyAny>>) -> PyResult<Self> {
        let mailbox = Arc::new(Mailbox::default());
        let options = from_json::<PuzzleOptions>(options).map_err(|error| raise(py, &error))?;
        // The rule is called on this thread, where Ctrl-C reaches it.
        let exception = OnceLock::new();
        let setup = py.detach(|| match &table {
            None => Setup::new(options, mailbox.clone()),
            Some(table) => {
                let replies = |lists: &Puzzle| {
                    replies_of(table, lists).map_err(|raised| {
                        exception.get_or_init(|| raised);
                        Error::new(ErrorKind::Other, "the rule failed")
                    })
                };
                Setup::with_rule(options, &replies, mailbox.clone())
            }
        });
        if let Some(raised) = exception.into_inner() {
            return Err(raised);
        }
        Ok(Self { setup: mailbox.deliver(py, setup)?, mailbox })
    }

    /// Runs a command. If an exception comes after its result, it has that as `_outcome`.
    fn run(
        &self,
        py: Python,
        command: &str,
        request: &str,
        functions: HashMap<String, Py<PyAny>>,
        on_tick: OnTick,
    ) -> PyResult<Option<Outcome>> {
        let job = Job::default();
        let work = |hooks: &JobHooks| run_command(command, &self.setup, request, hooks);
        let ended = job.run(py, &self.setup, functions, on_tick, work);
        let outcome = lock(&job.outcome).take();
        match (ended.and_then(|result| self.mailbox.deliver(py, result)), outcome) {
            (Err(error), Some(outcome)) => {
                error.value(py).setattr("_outcome", outcome).and(Err(error))
            }
            (ended, outcome) => ended.map(|()| outcome),
        }
    }

    /// The result of `solve`, if that needs no threads. They take longer to start than such a search.
    fn solve_at_once(&self, py: Python, request: &str) -> PyResult<Option<Outcome>> {
        let result =
            py.detach(|| commands::solve::run_at_once(&self.setup, &from_json(request).ok()?));
        self.mailbox.deliver(py, Ok(result.map(|result| Outcome::new(&result, None))))
    }

    fn position(&self, py: Python, clues: String) -> PyResult<Packed> {
        self.mailbox.deliver(py, self.reached(clues).map(|position| pack(&position)))
    }

    fn split(&self, py: Python, clues: String, guess: &str) -> PyResult<Vec<(String, Packed)>> {
        let parts = self.reached(clues).and_then(|position| {
            let guess = position.puzzle().played(guess)?;
            position.check_guess(guess)?;
            Ok(position
                .split(guess)
                .iter()
                .map(|(reply, part)| (reply.spell(), pack(part)))
                .collect())
        });
        self.mailbox.deliver(py, parts)
    }

    /// The mean or the win rate of each legal guess, as 64-bit floats. With `at_once`, there are none if
    /// they would take threads.
    fn figures(
        &self,
        py: Python,
        clues: String,
        is_mean: bool,
        at_once: bool,
        on_tick: OnTick,
    ) -> PyResult<Option<Vec<u8>>> {
        let measure = if is_mean { Measure::Mean } else { Measure::WinRate };
        let position = self.mailbox.deliver(py, self.reached(clues))?;
        let figures = match at_once {
            true => py.detach(|| measure.at_once(&position)),
            false => Some(self.work(py, on_tick, |hooks| {
                measure.of_every_guess(&(hooks as &dyn Hooks).watch(position))
            })?),
        };
        Ok(figures.map(|figures| {
            figures.into_iter().map(f64::to_ne_bytes).collect::<Vec<_>>().into_flattened()
        }))
    }

    fn describe(&self) -> String {
        self.setup.summary().to_string()
    }

    fn rules(&self) -> (&str, &str, Option<u32>, usize) {
        let puzzle = self.setup.puzzle();
        (puzzle.game().name(), puzzle.mode().name(), puzzle.max_guesses(), puzzle.word_length())
    }

    /// The built-in pair that was the default when the puzzle was made.
    fn usual_lists(&self) -> Option<&str> {
        self.setup.options().lists.usual_lists.map(|lists| lists.name())
    }

    fn simd(&self) -> String {
        self.setup.puzzle().level().to_string()
    }

    fn answers(&self) -> Vec<&str> {
        self.spell(self.setup.puzzle().answers())
    }

    fn guesses(&self) -> Vec<&str> {
        self.spell(self.setup.puzzle().guesses())
    }

    fn weights(&self) -> Vec<u32> {
        let puzzle = self.setup.puzzle();
        puzzle.answers().map(|word| puzzle.weight(word)).collect()
    }

    fn counts(&self, py: Python) -> PyResult<Vec<f64>> {
        let puzzle = self.setup.puzzle();
        self.mailbox.deliver(py, Ok(puzzle.answers().map(|word| puzzle.count(word)).collect()))
    }

    fn reply(&self, py: Python, guess: &str, answer: &str) -> PyResult<String> {
        let puzzle = self.setup.puzzle();
        let word = |text| puzzle.word(text).map_err(|error| raise(py, &error));
        Ok(puzzle.reply(word(guess)?, word(answer)?).spell())
    }

    fn reply_number(&self, py: Python, reply: &str) -> PyResult<u32> {
        Ok(self.setup.puzzle().parse_reply(reply).map_err(|error| raise(py, &error))?.number())
    }

    /// The cells stay where they are, unchanged, for as long as this object lives.
    fn matrix(&self, py: Python, on_tick: OnTick) -> PyResult<Cells> {
        self.work(py, on_tick, |hooks| {
            let matrix = (hooks as &dyn Hooks).watch(self.setup.puzzle().start()).matrix()?;
            let address = matrix.bytes().as_ptr().expose_provenance();
            let numbers = matrix.numbers().map(<[u32]>::to_vec);
            Ok((address, matrix.cell_bytes(), matrix.answer_bytes(), numbers))
        })
    }

    fn time_matrix(&self, py: Python) -> PyResult<f64> {
        self.work(py, None, |_| Ok(bench::time_matrix(self.setup.puzzle())?.as_secs_f64()))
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
        self.work(py, None, |_| {
            let format = TreeFormat::from_path(&path)?;
            let text = commands::verify::convert(self.setup.puzzle(), json, format)?;
            if saves {
                self.setup.write(&path, text.as_bytes())?;
            }
            Ok(text)
        })
    }
}

impl NativePuzzle {
    fn reached(&self, clues: String) -> Result<Position<'_>> {
        self.setup.position(&ClueOptions { pasted: Some(clues), ..Default::default() })
    }

    /// Runs long work that is not a command.
    fn work<T: Send>(
        &self,
        py: Python,
        on_tick: OnTick,
        work: impl FnOnce(&JobHooks) -> Result<T> + Send,
    ) -> PyResult<T> {
        self.mailbox
            .deliver(py, Job::default().run(py, &self.setup, HashMap::new(), on_tick, work)?)
    }

    fn spell(&self, words: impl Iterator<Item = WordId>) -> Vec<&str> {
        words.map(|word| self.setup.puzzle().spell(word)).collect()
    }
}
