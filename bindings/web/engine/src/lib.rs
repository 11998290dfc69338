//! The library, as the page's worker calls it. Requests and results are JSON, and their TypeScript
//! types are generated from those here.
//!
//! An [`Engine`] keeps no game. Each request has all of its own, so a game fits in a link, and the page can cancel work by ending the worker.

mod advice;
mod help;
mod jotto;
mod page;
mod review;

use std::sync::Arc;

use jottle::commands::review::PlayedGame;
use jottle::commands::sheet::{self, SheetRequest, SheetResult};
use jottle::commands::sweep::{self, SweepRequest};
use jottle::commands::{Json, PuzzleOptions, Setup, Size, Source, from_json};
use jottle::session::BoardRow;
use jottle::sweep::StrategyName;
use jottle::{Error, ErrorKind, Puzzle, Result};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::page::{Page, refusal};

/// The ceiling for a search. It has room for every word of the longest built-in guess list as an
/// answer, and leaves the page under 300 MiB.
const MEMORY: u64 = 230 << 20;

/// The most answers times guesses. Splitting them takes a few seconds.
const MOST_PAIRS: u64 = 400_000_000;

/// With more than these, as in Nerdle and Primel, the proof of the best opener would take hours.
const MOST_PROVABLE_PAIRS: u64 = 50_000_000;

/// The most words, so that each turn stays quick.
const MOST_WORDS: usize = 100_000;

/// One choice of lists and rules.
#[wasm_bindgen]
pub struct Engine {
    setup: Setup,
    /// What the reader had to say.
    notes: Vec<String>,
}

/// What the page can ask.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Request {
    About,
    Table { rows: Vec<String> },
    Draft { rows: Vec<String>, word: String },
    Advise { rows: Vec<String> },
    Ponder { rows: Vec<String> },
    Prove { rows: Vec<String> },
    Jotto(jotto::JottoRequest),
    JottoGuess(jotto::JottoRequest),
    Read(review::ReviewForm),
    Review { games: Vec<PlayedGame> },
    Sheet(SheetRequest),
    Sweep(SweepRequest),
}

/// The type of the result of each kind of [`Request`].
#[cfg(feature = "schema")]
#[derive(schemars::JsonSchema)]
#[schemars(rename_all = "camelCase")]
pub struct Results {
    pub about: About,
    pub table: help::Table,
    pub draft: help::Guess,
    pub advise: advice::Advice,
    pub ponder: advice::Advice,
    pub prove: advice::Advice,
    pub jotto: jotto::JottoTable,
    pub jotto_guess: String,
    pub read: review::Reading,
    pub review: review::Reviews,
    pub sheet: Sheet,
    pub sweep: sweep::SweepResult,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Sheet {
    report: SheetResult,
    /// One for each of its replies.
    rows: Vec<BoardRow>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct About {
    answers: usize,
    guesses: usize,
    length: usize,
    cap: Option<u32>,
    /// What words are made of, in order.
    symbols: Vec<char>,
    /// Whether the lists are short enough for a proof of the best opener.
    can_prove: bool,
    /// It tells these lists from others.
    fingerprint: String,
    notes: Vec<String>,
    house_rules: Option<String>,
    /// Each one's name and rule.
    strategies: Vec<(StrategyName, &'static str)>,
    migrated: Migrated,
}

/// The options that the migration of a stored list may change, as they were used.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Migrated {
    length: Option<usize>,
    column: Vec<String>,
    fold: Vec<String>,
}

#[wasm_bindgen]
impl Engine {
    /// The bytes are those of the files that the `options` name. If an earlier version of the page
    /// stored them, `migrates` adds the options that give the words it had.
    #[wasm_bindgen(constructor)]
    pub fn new(
        options: &str,
        answers: Option<Vec<u8>>,
        guesses: Option<Vec<u8>>,
        migrates: bool,
    ) -> Result<Engine, String> {
        let open = |options| Self::open(options, [answers, guesses], migrates);
        from_json(options).and_then(open).map_err(refusal)
    }

    /// Answers a request. It throws a string for the user, and anything else only for a fault.
    pub fn run(&self, request: &str) -> Result<String, String> {
        from_json(request).and_then(|request| self.answer(request)).map_err(refusal)
    }
}

impl Engine {
    fn open(
        mut options: PuzzleOptions,
        files: [Option<Vec<u8>>; 2],
        migrates: bool,
    ) -> Result<Self> {
        for (source, bytes) in
            [&mut options.lists.answers, &mut options.lists.guesses].into_iter().zip(files)
        {
            if let (Some(Source::Path(name)), Some(bytes)) = (source.take(), bytes) {
                *source = Some(Source::Contents { name, bytes });
            }
        }
        if migrates {
            options.lists = options.lists.migrated();
        }
        options.machine.memory = Some(Size(MEMORY));
        options.machine.no_cache = true;

        let page = Arc::new(Page::default());
        let setup = Setup::new(options, page.clone())?;
        check_size(setup.puzzle())?;
        Ok(Self { setup, notes: page.notes() })
    }

    fn answer(&self, request: Request) -> Result<String> {
        let (setup, page) = (&self.setup, &Page::default());
        let puzzles = setup.kept_puzzles(setup.puzzle().mode())?;
        Ok(match request {
            Request::About => self.about().json(),
            Request::Table { rows } => help::table(setup, puzzles, &rows)?.json(),
            Request::Draft { rows, word } => help::draft(setup, puzzles, &rows, &word)?.json(),
            Request::Advise { rows } => advice::advise(setup, puzzles, &rows)?.json(),
            Request::Ponder { rows } => advice::ponder(setup, puzzles, &rows)?.json(),
            Request::Prove { rows } => advice::prove(setup, puzzles, &rows, page)?.json(),
            Request::Jotto(request) => jotto::table(puzzles, &request)?.json(),
            Request::JottoGuess(request) => jotto::guess(puzzles, &request)?.json(),
            Request::Read(form) => review::read(setup, &form)?.json(),
            Request::Review { games } => review::review(setup, &games, page)?.json(),
            Request::Sheet(request) => {
                let report = sheet::run(setup, &request, page)?;
                let rows = report.replies.iter().map(|reply| reply.row.clone()).collect();
                Sheet { rows, report }.json()
            }
            Request::Sweep(request) => sweep::run(setup, &request, page)?.json(),
        })
    }

    fn about(&self) -> About {
        let (puzzle, lists) = (self.setup.puzzle(), &self.setup.options().lists);
        About {
            answers: puzzle.answers().len(),
            guesses: puzzle.guesses().len(),
            length: puzzle.word_length(),
            cap: puzzle.max_guesses(),
            symbols: puzzle.symbols().to_vec(),
            can_prove: pairs(puzzle) <= MOST_PROVABLE_PAIRS,
            fingerprint: puzzle.lists_fingerprint()[..8].to_owned(),
            notes: self.notes.clone(),
            house_rules: puzzle.game().house_rules(puzzle.word_length()),
            strategies: StrategyName::ALL.iter().map(|&name| (name, name.rule())).collect(),
            migrated: Migrated {
                length: lists.length,
                column: lists.column.clone(),
                fold: lists.fold.clone(),
            },
        }
    }
}

fn pairs(puzzle: &Puzzle) -> u64 {
    puzzle.answers().len() as u64 * puzzle.guesses().len() as u64
}

fn check_size(puzzle: &Puzzle) -> Result<()> {
    let (answers, guesses) = (puzzle.answers().len(), puzzle.guesses().len());
    if guesses <= MOST_WORDS && pairs(puzzle) <= MOST_PAIRS {
        return Ok(());
    }
    let cause = format!(
        "{answers} answers and {guesses} guesses are too many for a browser, which takes up to \
         {MOST_WORDS} words and {} million pairs of them; jottle's command line takes more",
        MOST_PAIRS / 1_000_000
    );
    Err(Error::new(ErrorKind::TooLarge, cause))
}
