//! The lists and rules of a game.

use std::any::Any;
use std::fmt;
use std::sync::{Arc, OnceLock};

use bytesize::ByteSize;

use super::commonness::Counts;
use super::matrix_file::StartSizes;
use super::played::UnlistedSums;
use super::replies::ReplyTable;
use super::weights::WeightTable;
use super::{PuzzleSummary, Ties};
use crate::games::Phrases;
use crate::kernels::{Columns, Grid, NEVER, Scorer, Shape, Stop, Unstored};
use crate::wording::quoted;
use crate::words::{Alphabet, MASK_BITS, Word, is_spellable, letters_of, sums, unjoined};
use crate::{
    Cache, Codes, Error, ErrorKind, Game, Lists, Message, Mode, Reply, Result, SimdLevel, Tiling,
    WordList,
};

pub(super) type WarningHandler = Arc<dyn Fn(&Message) + Send + Sync>;

/// A word of one [`Puzzle`]'s guess list, or another that was [played](Puzzle::played). The ids of
/// the list are in alphabetical order.
///
/// An id means nothing to a puzzle with other lists, whose methods may panic on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WordId(pub(crate) u32);

impl WordId {
    /// The word's place in the guess list, from 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The lists and rules of a game, with the feedback matrix once something needs it.
///
/// Work on a puzzle runs on the current [rayon](https://docs.rs/rayon) thread pool.
pub struct Puzzle {
    pub(super) game: Game,
    /// The replies of a custom game.
    pub(super) table: Option<Arc<ReplyTable>>,
    pub(super) mode: Mode,
    pub(super) max_guesses: Option<u32>,
    pub(super) alphabet: Alphabet,
    pub(super) guess_list: WordList,
    pub(super) answer_list: WordList,
    /// The guesses, by id.
    pub(super) words: Vec<Word>,
    pub(super) unlisted_sums: UnlistedSums,
    /// The answers, in order. An answer's place here is its row in the matrix.
    pub(super) answers: Vec<WordId>,
    /// For each guess that is an answer, its row.
    pub(super) rows: Vec<Option<u32>>,
    pub(super) guess_columns: Columns,
    pub(super) answer_columns: Columns,
    pub(super) counts: Arc<Counts>,
    pub(super) ties: Ties,
    /// Each guess's place among all guesses by count.
    pub(super) commonness: OnceLock<Vec<u32>>,
    pub(super) weight_table: Option<WeightTable>,
    pub(super) matrix: OnceLock<Grid>,
    pub(super) start_sizes: OnceLock<StartSizes>,
    /// What searches keep for those after them. Its type is theirs.
    pub(super) kept: OnceLock<Box<dyn Any + Send + Sync>>,
    pub(super) wordle_lists: OnceLock<Option<Lists>>,
    pub(super) level: SimdLevel,
    pub(super) memory: u64,
    pub(super) cache: Option<Cache>,
    pub(super) on_warning: Option<WarningHandler>,
}

impl Puzzle {
    /// The game.
    pub fn game(&self) -> Game {
        self.game
    }

    /// The mode.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// The most guesses that a whole game may take, if there is a cap.
    pub fn max_guesses(&self) -> Option<u32> {
        self.max_guesses
    }

    /// The number of letters in each word.
    pub fn word_length(&self) -> usize {
        self.guess_list.word_length()
    }

    /// The letters of the words, in order. One of several characters is given by its first.
    pub fn symbols(&self) -> &[char] {
        self.alphabet.symbols()
    }

    /// The words that can be the answer, in order.
    pub fn answers(&self) -> impl ExactSizeIterator<Item = WordId> + '_ {
        self.answers.iter().copied()
    }

    /// The words that can be guessed, in order. Every answer is among them.
    pub fn guesses(&self) -> impl ExactSizeIterator<Item = WordId> + use<> {
        (0..self.words.len() as u32).map(WordId)
    }

    /// Whether `word` is one of the answers.
    pub fn is_answer(&self, word: WordId) -> bool {
        self.row(word).is_some()
    }

    /// Looks up a word of the guess list, in any letter case and any spelling that is folded to it.
    /// A sum may have spaces, and `×` or `÷`, and a code spaces or commas between its pegs.
    ///
    /// # Errors
    /// [`ErrorKind::UnknownWord`] if the list does not have it.
    pub fn word(&self, text: &str) -> Result<WordId> {
        self.find_word(text).ok_or_else(|| self.unknown_word(text))
    }

    /// As [`Self::word`], without the work of wording an error.
    pub(crate) fn find_word(&self, text: &str) -> Option<WordId> {
        let spelling = self.tiling().spelling(text.trim());
        let key = self.tiling().key_of_spelling(&spelling);
        let found = self.guess_list.find(&key).filter(|_| is_spellable(&spelling));
        let found = found.or_else(|| self.guess_list.find(&sums::spelling(text)?));
        let found = found.or_else(|| {
            let pegs = spelling.split([' ', ',']).filter(|peg| !peg.is_empty());
            let is_code = self.game.rule().usual_codes.is_some();
            let is_spaced = is_code && pegs.clone().count() == self.word_length();
            is_spaced
                .then(|| self.guess_list.find(&self.tiling().key(&pegs.collect::<String>())))?
        });
        found.map(|index| WordId(index as u32))
    }

    pub(super) fn unknown_word(&self, text: &str) -> Error {
        if let Some(error) = self.unknown_sum(text) {
            return error;
        }
        let text = sums::spelling(text).unwrap_or_else(|| self.tiling().spelling(text.trim()));
        let key = self.tiling().key_of_spelling(&text);
        let (own, length) = (letters_of(&key).count(), self.word_length());
        let shown = quoted(&text);
        let Phrases { word, letter, .. } = self.game.rule().phrases;
        let stray = letters_of(&key).find(|letter| self.alphabet.find(letter).is_none());
        let message = if own != length {
            format!("{shown} has {own} {letter}s, but this puzzle's {word}s have {length}")
        } else if self.codes().is_some() {
            let colours = self.alphabet.letters().map(|letter| self.alphabet.name(letter));
            let colours = colours.collect::<Vec<_>>().join(" ");
            match stray {
                Some(stray) => format!(
                    "{shown} has {}, which is not one of {colours}",
                    quoted(&unjoined(stray))
                ),
                None => format!("{shown} has the same {letter} twice, which no code may"),
            }
        } else {
            let likeliest_first = self.answer_list.iter().chain(self.guess_list.iter());
            let hint = crate::names::closest(&text, likeliest_first)
                .map_or(String::new(), |word| format!("; did you mean \"{word}\"?"));
            format!("{shown} is not in the guess list{hint}")
        };
        Error::new(ErrorKind::UnknownWord, message)
    }

    pub(crate) fn check_answer(&self, word: WordId) -> Result<()> {
        if self.is_answer(word) {
            return Ok(());
        }
        let cause = format!("{} is not one of the answers", quoted(self.spell(word)));
        Err(Error::new(ErrorKind::UnknownWord, cause))
    }

    /// What the game calls a word.
    pub(crate) fn noun(&self) -> &'static str {
        self.game.rule().phrases.word
    }

    pub(crate) fn has_weights(&self) -> bool {
        self.weight_table.is_some()
    }

    /// The spelling of a word.
    pub fn spell(&self, word: WordId) -> &str {
        if self.is_listed(word) {
            self.guess_list.get(word.index())
        } else {
            &self.unlisted(word).0
        }
    }

    /// The reply that `guess` gets when the answer is `answer`.
    pub fn reply(&self, guess: WordId, answer: WordId) -> Reply {
        match &self.table {
            None => self.game.reply(self.letters(guess), self.letters(answer)),
            Some(table) => self.reply_numbered(table.reply(guess, answer)),
        }
    }

    /// Whether the search may go by what a reply says of each letter. That takes a game such as Wordle,
    /// and an alphabet that fits a word's mask.
    pub(crate) fn reports_each_letter(&self) -> bool {
        self.game.rule().reports_each_letter && self.symbols().len() <= MASK_BITS
    }

    /// What the guess list is, if the game is played with codes and it has them all.
    pub fn codes(&self) -> Option<Codes> {
        self.game.rule().usual_codes?;
        let colours = self.alphabet.letters().map(|letter| self.alphabet.name(letter));
        Codes::of_list(colours.collect(), self.word_length(), &self.guess_list)
    }

    /// The built-in lists, if this is Wordle on those, in this `mode` and without weights.
    pub(crate) fn usual_wordle(&self, mode: Mode) -> Option<Lists> {
        if (self.game, self.mode) != (Game::Wordle, mode) || self.has_weights() {
            return None;
        }
        let is_on = |lists: &Lists| {
            self.answer_list.keys().eq(lists.answers().keys())
                && self.guess_list.keys().eq(lists.guesses().keys())
        };
        let all = [Lists::NytExtended, Lists::Nyt, Lists::Original];
        *self.wordle_lists.get_or_init(|| all.into_iter().find(is_on))
    }

    pub(crate) fn guess_list(&self) -> &WordList {
        &self.guess_list
    }

    pub(crate) fn tiling(&self) -> &Tiling {
        self.guess_list.tiling()
    }

    pub(crate) fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    pub(crate) fn key(&self, word: WordId) -> &str {
        if self.is_listed(word) { self.guess_list.key(word.index()) } else { self.spell(word) }
    }

    pub(crate) fn letters(&self, word: WordId) -> &Word {
        self.words.get(word.index()).unwrap_or_else(|| &self.unlisted(word).1)
    }

    /// An answer's row in the matrix.
    pub(crate) fn row(&self, word: WordId) -> Option<usize> {
        self.rows.get(word.index())?.map(|row| row as usize)
    }

    /// The answer in a row of the matrix.
    pub(crate) fn answer(&self, row: u32) -> WordId {
        self.answers[row as usize]
    }

    pub(crate) fn win(&self) -> Reply {
        match &self.table {
            None => Reply::win(self.game, self.word_length()),
            Some(table) => self.reply_numbered(table.win()),
        }
    }

    /// The vector instructions in use.
    pub fn level(&self) -> SimdLevel {
        self.level
    }

    pub(crate) fn memory(&self) -> u64 {
        self.memory
    }

    /// What searches keep for those after them, which is `new` at first.
    pub(crate) fn kept<T: Any + Send + Sync>(&self, new: impl FnOnce() -> T) -> &T {
        self.kept.get_or_init(|| Box::new(new())).downcast_ref().expect("one type is kept")
    }

    /// A hash of its answers and guesses, which tells it from a puzzle on other lists.
    pub fn lists_fingerprint(&self) -> String {
        let both = [&self.answer_list, &self.guess_list].map(WordList::fingerprint);
        crate::words::fingerprint(both.iter())
    }

    /// The letters of all the guesses.
    pub(crate) fn guess_columns(&self) -> &Columns {
        &self.guess_columns
    }

    pub(crate) fn cache(&self) -> Option<&Cache> {
        self.cache.as_ref()
    }

    /// Reports trouble that does not change a result.
    pub(crate) fn warn(&self, cause: &str) {
        self.send_warning(&Message::new(cause));
    }

    pub(super) fn send_warning(&self, message: &Message) {
        if let Some(on_warning) = &self.on_warning {
            on_warning(message);
        }
    }

    pub(crate) fn shape(&self) -> Shape {
        let win = self.table.as_ref().map_or(self.win().number(), |own| own.cells.shape().win);
        Shape { rows: self.answers.len(), lanes: self.words.len(), win }
    }

    /// A scorer for the answers in the given rows.
    pub(crate) fn scorer(&self, rows: impl Iterator<Item = u32>) -> Scorer<'_> {
        self.scorer_of(rows.map(|row| self.answer(row)).map(|word| (word, word.index())))
    }

    /// A scorer for some answers, each given with its own lane.
    fn scorer_of(&self, answers: impl Iterator<Item = (WordId, usize)>) -> Scorer<'_> {
        let Some(table) = &self.table else {
            let answers = answers.map(|(word, lane)| (self.letters(word), lane));
            return Scorer::new(self.level, self.game, answers);
        };
        let rows = answers.map(|(word, _)| table.row(word).expect("the table has every answer"));
        Scorer::FromTable { table: &table.cells, rows: rows.collect() }
    }

    /// The letters of `guesses`, a lane for each.
    pub(crate) fn columns(&self, guesses: &[WordId]) -> Columns {
        Columns::new(&self.words, self.symbols().len(), guesses.iter().map(|word| word.0).collect())
    }

    /// Scores some answers, each given with its own lane, against the `lanes` guesses in `columns`.
    pub(crate) fn grid(
        &self,
        answers: impl ExactSizeIterator<Item = (WordId, usize)>,
        columns: &Columns,
        lanes: usize,
    ) -> Grid {
        self.grid_until(answers, columns, lanes, NEVER).expect("nothing stops it")
    }

    /// As [`Self::grid`], unless it is told to `stop`.
    pub(crate) fn grid_until(
        &self,
        answers: impl ExactSizeIterator<Item = (WordId, usize)>,
        columns: &Columns,
        lanes: usize,
        stop: Stop,
    ) -> Option<Grid> {
        let mut grid = Grid::zeroed(Shape { rows: answers.len(), lanes, ..self.shape() });
        self.scorer_of(answers).fill(columns, 0, &mut grid, stop);
        (!stop()).then_some(grid)
    }

    /// As [`Self::grid`] for these `guesses`, but with no cells: it scores them as they are needed.
    pub(crate) fn unstored_grid(
        &self,
        answers: impl Iterator<Item = (WordId, usize)>,
        guesses: &[WordId],
    ) -> Grid {
        let words = Unstored {
            level: self.level,
            game: self.game,
            answers: answers.map(|(word, lane)| (*self.letters(word), lane)).collect(),
            guesses: guesses.iter().map(|&word| *self.letters(word)).collect(),
            columns: self.columns(guesses),
        };
        Grid::unstored(
            Shape { rows: words.answers.len(), lanes: guesses.len(), ..self.shape() },
            words,
        )
    }

    /// Refuses work that needs more `bytes` than the memory ceiling. `what` is its subject, which
    /// has this `shape`.
    pub(crate) fn check_memory(&self, what: &str, shape: Shape, bytes: u64) -> Result<()> {
        if bytes <= self.memory {
            return Ok(());
        }
        let Shape { rows, lanes, .. } = shape;
        let (needed, ceiling) = (ByteSize(bytes), ByteSize(self.memory));
        let message = format!(
            "{what} of {lanes} guesses by {rows} answers needs {needed}, and the ceiling is \
             {ceiling}"
        );
        Err(Error::new(ErrorKind::TooLarge, message)
            .with_remedy("raise --memory or use shorter lists"))
    }
}

/// States the puzzle: `wordle, normal mode, cap 6, 2315 answers, 12972 guesses`.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        PuzzleSummary::from(self).fmt(f)
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Puzzle({self})")
    }
}
