//! From the options that choose a puzzle to the puzzle that commands run on.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::files::UsedPaths;
use super::hooks::Hooks;
use super::options::{ClueOptions, PuzzleOptions, refuse_together};
use crate::input::npy;
use crate::puzzle::PuzzleSummary;
use crate::review::OpeningBook;
use crate::session::Puzzles;
use crate::{
    Clue, Error, ErrorKind, Game, Mode, Position, Puzzle, PuzzleBuilder, Remark, Result, WordId,
    boards,
};

/// Gives the replies for the lists of a puzzle, in numpy's file format.
type Table<'a> = &'a dyn Fn(&Puzzle) -> Result<Vec<u8>>;

/// A puzzle whose lists have been read. Any number of commands can run on it, from any thread.
pub struct Setup {
    pub(super) options: PuzzleOptions,
    /// For the commands that need a variant of the puzzle.
    pub(super) builder: PuzzleBuilder,
    puzzle: Puzzle,
    book: OpeningBook,
    /// For each mode, the puzzles that reviews have been made on, with what those have proven.
    kept: [OnceLock<Puzzles>; 3],
}

impl Setup {
    /// Reads the lists and makes the puzzle. `hooks` gets the remarks on the lists. It is kept for
    /// any warning that the puzzle gives later, as of a cache that cannot be written.
    ///
    /// # Errors
    /// If a list cannot be read, or the options do not make a puzzle.
    pub fn new(options: PuzzleOptions, hooks: Arc<dyn Hooks>) -> Result<Self> {
        Self::read_lists(options, None, hooks)
    }

    /// As [`Self::new`], with a rule of one's own that is in no file. `table` is given a puzzle that has
    /// the lists, and returns the bytes that the file of [`PuzzleOptions::replies`] would have.
    ///
    /// # Errors
    /// Also if the table is malformed, or `table` returns an error.
    pub fn with_rule(options: PuzzleOptions, table: Table, hooks: Arc<dyn Hooks>) -> Result<Self> {
        let others = [("game", options.game.is_some()), ("replies", options.replies.is_some())];
        refuse_together(("rule", true), &others)?;
        Self::read_lists(PuzzleOptions { game: Some(Game::Custom), ..options }, Some(table), hooks)
    }

    fn read_lists(
        mut options: PuzzleOptions,
        table: Option<Table>,
        hooks: Arc<dyn Hooks>,
    ) -> Result<Self> {
        let game = options.chosen_game()?;
        options.lists.usual_lists = Some(options.lists.usual(game)?);
        let lists = options.lists.builder(game, &|remark| hooks.remark(remark))?;
        Self::on_lists(lists, options, table, hooks)
    }

    /// As [`Self::new`] or [`Self::with_rule`], for a builder that already has its lists.
    pub(super) fn on_lists(
        lists: PuzzleBuilder,
        options: PuzzleOptions,
        table: Option<Table>,
        hooks: Arc<dyn Hooks>,
    ) -> Result<Self> {
        options.machine.pool_builder()?;
        let mut builder = options.apply(lists)?;
        // A front end may not have started any threads yet, and rayon's own would not survive a fork.
        let with_rule = |builder, lists: &_, bytes: &[u8]| {
            options.machine.thread_pool()?.install(|| npy::with_rule(builder, lists, bytes))
        };
        if let Some(table) = table {
            let lists = builder.lists_of_rule()?;
            builder = with_rule(builder, &lists, &table(&lists)?)
                .map_err(|error| error.within_option("rule", None))?;
        } else if let Some(path) = &options.replies {
            let (lists, name) = (builder.lists_of_rule()?, path.display());
            builder = with_rule(builder, &lists, &npy::map(path)?)
                .map_err(|error| error.within(&name))?;
            hooks.note(format!("{name}: its rows are the guesses and its columns the answers, both in alphabetical order"));
        }
        let warn = move |message: &_| hooks.remark(Remark::Warning(Clone::clone(message)));
        let builder = builder.on_warning(warn);
        let puzzle = builder.clone().build()?;
        let setup = Self {
            puzzle,
            builder,
            options,
            book: OpeningBook::default(),
            kept: Default::default(),
        };
        setup.check_variant().map(|()| setup)
    }

    /// Refuses options that do not suit several boards, or Absurdle.
    fn check_variant(&self) -> Result<()> {
        if let Some(count) = self.boards() {
            boards::check_rules(&self.puzzle, count)?;
        }
        if self.options.target.is_some() && !self.is_absurdle() {
            return Err(Error::bad_options("--target is for --game=absurdle"));
        }
        refuse_together(
            ("game=absurdle", self.is_absurdle()),
            &[("weights", self.puzzle.has_weights())],
        )?;
        self.target().map(drop)
    }

    /// The number of boards, if there are several.
    pub fn boards(&self) -> Option<usize> {
        self.options.boards()
    }

    pub(super) fn is_absurdle(&self) -> bool {
        self.puzzle.game() == Game::Absurdle
    }

    /// The word that Absurdle's host is to be forced to.
    ///
    /// # Errors
    /// If it is not one of the answers.
    pub fn target(&self) -> Result<Option<WordId>> {
        let answer = |text: &String| {
            let word = self.puzzle.word(text)?;
            self.puzzle.check_answer(word).map(|()| word)
        };
        let target = self.options.target.as_ref().map(answer).transpose();
        target.map_err(|error| error.within_option("target", None))
    }

    /// Refuses some `work` that is only for one board with one secret, unless the puzzle has that.
    pub(super) fn check_one_secret(&self, work: &str) -> Result<()> {
        let cause = match self.boards() {
            Some(_) => "it is for one board, and cannot be used with --boards",
            None if self.is_absurdle() => {
                "it needs a secret that stays put, and --game=absurdle has none"
            }
            None => return Ok(()),
        };
        Err(Error::bad_options(cause).within(work))
    }

    /// The puzzle as results state it, with its boards or its target.
    pub fn summary(&self) -> PuzzleSummary {
        let target = self.target().ok().flatten().map(|word| self.puzzle.spell(word).to_owned());
        PuzzleSummary { boards: self.boards(), target, ..self.puzzle().into() }
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The options that it was made from.
    pub fn options(&self) -> &PuzzleOptions {
        &self.options
    }

    /// The puzzle in `mode`, with the wider ones that advice falls back on.
    ///
    /// # Errors
    /// If the game does not have the mode.
    pub fn puzzles(&self, mode: Mode) -> Result<Puzzles> {
        Puzzles::new(self.builder.clone().mode(mode), &self.book)
    }

    /// The position after some clues.
    ///
    /// # Errors
    /// If a clue is malformed, nothing fits, or the game does not have one board and one secret.
    pub fn position(&self, game: &ClueOptions) -> Result<Position<'_>> {
        self.check_one_secret("a position")?;
        position(&self.puzzle, game, &())
    }

    /// As [`Self::puzzles`], but the same ones each time, with what has been proven on them.
    ///
    /// # Errors
    /// If the game does not have the mode.
    pub fn kept_puzzles(&self, mode: Mode) -> Result<&Puzzles> {
        let kept = &self.kept[mode as usize];
        match kept.get() {
            Some(puzzles) => Ok(puzzles),
            None => self.puzzles(mode).map(|puzzles| kept.get_or_init(|| puzzles)),
        }
    }

    /// Writes a file, whole or not at all.
    ///
    /// # Errors
    /// If it cannot be written, or is one that the puzzle was read from.
    pub fn write(&self, path: &Path, contents: &[u8]) -> Result<()> {
        self.used_paths().output(path)?.write(contents, &())
    }

    /// The files that the puzzle was read from, which no output may replace.
    pub(super) fn used_paths(&self) -> UsedPaths {
        UsedPaths::default()
            .reading(self.options.lists.paths().chain(self.options.replies.as_deref()))
    }
}

/// The position that a game has reached. Work on it heeds the interrupt of `hooks`.
pub(super) fn position<'p>(
    puzzle: &'p Puzzle,
    game: &ClueOptions,
    hooks: &'p dyn Hooks,
) -> Result<Position<'p>> {
    let written = game.written();
    if let Some(note) = written.mode_note(puzzle.mode()) {
        hooks.remark(Remark::Note(note));
    }
    Ok(hooks.watch(reached(puzzle, &written.clues(puzzle, None)?)?))
}

/// The position after some clues. If no word fits them, the error offers corrections.
pub(super) fn reached<'p>(puzzle: &'p Puzzle, clues: &[Clue]) -> Result<Position<'p>> {
    match puzzle.position(clues) {
        Err(error) if error.kind() == ErrorKind::NothingFits => Err(puzzle.nothing_fits(clues)),
        position => position,
    }
}

/// Looks up the words that were given for an `option`.
pub(super) fn words_of(option: &str, texts: &[String], puzzle: &Puzzle) -> Result<Vec<WordId>> {
    let words: Result<_> = texts.iter().map(|text| puzzle.word(text)).collect();
    words.map_err(|error| error.within_option(option, None))
}
