//! The options that choose the word lists, and how they combine. docs/word-lists.md has the table.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::{Deserialize, Deserializer};

use super::reader::{Reader, Reading, WRITE_WORDS, is_stdin, name_of};
use crate::wording::counted;
use crate::words::MAX_LENGTH;
use crate::{
    Codes, Error, Frequencies, Game, Lists, Message, Puzzle, PuzzleBuilder, Remark, Result, Tiling,
    Weights, WordList,
};

/// Takes each note and warning as it arises, so that those before an error are not lost.
type Notify<'a> = &'a dyn Fn(Remark);

/// A user's choice of word lists.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[cfg_attr(feature = "cli", command(next_help_heading = "Word lists"))]
pub struct ListOptions {
    /// A built-in pair: original, nyt, nyt-extended, isograms, nerdle, mini-nerdle or primel
    /// [default: $JOTTLE_LISTS, or nyt-extended in Wordle and nyt in Jotto]
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub lists: Option<Lists>,

    /// The default for `lists`, in place of `JOTTLE_LISTS`. Unlike a pair that is named, it adds no
    /// guesses to the user's own answers.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub usual_lists: Option<Lists>,

    /// The possible answers: text, CSV, JSON or source code, "-" for stdin, or "all" for every
    /// legal guess
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE|all"))]
    pub answers: Option<Source<String>>,

    /// The legal guesses besides the answers, or "answers" for no others
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE|answers"))]
    pub guesses: Option<Source<String>>,

    /// Words that are no longer answers, such as past ones, but can still be guessed
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub exclude: Vec<Source<String>>,

    /// Words with counts of how common they are, or in that order [default: counts from the web]
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub frequencies: Option<Source<(String, f64)>>,

    /// How likely each answer is: words with weights, or "common" to favour common words
    /// [default: all alike]
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE|common"))]
    pub weights: Option<Source<(String, f64)>>,

    /// Give a weight of 1, in place of 0, to each answer that a file of weights leaves out
    #[cfg_attr(feature = "cli", arg(long, requires = "weights"))]
    pub weigh_missing: bool,

    /// The word length to take from files, or the pegs in a code: 2 to 11 [default: the list's own,
    /// or 5; for codes, 4]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub length: Option<usize>,

    /// The colours of codes: the first N of 1234567890, or symbols such as RGBYOP [default: 6 in
    /// Mastermind, 10 in Bulls and Cows]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N|SYMBOLS"))]
    pub colors: Option<String>,

    /// No code repeats a colour
    #[cfg_attr(feature = "cli", arg(long))]
    pub distinct: bool,

    /// The list or column to take from a file that has several, by name or number; a+b joins two.
    /// With a,b the first is for the answers and the second for other files
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME", value_delimiter = ','))]
    pub column: Vec<String>,

    /// Spellings that are one letter: accents, finals (Hebrew's), or pairs such as ё=е. With
    /// accents, ñ=ñ keeps ñ apart. code-points makes a letter of each mark
    #[cfg_attr(feature = "cli", arg(long, value_name = "RULE,...", value_delimiter = ','))]
    pub fold: Vec<String>,

    /// Spellings that take one tile, such as ll,ch, and signs that are letters, such as '
    #[cfg_attr(feature = "cli", arg(long, value_name = "TILE,...", value_delimiter = ','))]
    pub tiles: Vec<String>,

    /// The encoding of files that are not UTF-8, such as windows-1252 or koi8-r
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub encoding: Option<String>,

    /// Keep a dictionary's capitalized words, such as names and German nouns
    #[cfg_attr(feature = "cli", arg(long))]
    pub keep_capitalized: bool,
}

/// Where some words, or words with their numbers, come from.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Source<T> {
    /// A keyword of the option, such as `all`, or else a file. `-` is standard input.
    Name(PathBuf),
    /// A file, even one whose name is a keyword.
    Path(PathBuf),
    /// The contents of a file, as from an upload.
    Contents {
        /// What messages call it.
        name: PathBuf,
        /// What it holds. In JSON, this is a string with a character for each byte.
        #[serde(deserialize_with = "bytes_of_text")]
        #[cfg_attr(feature = "schema", schemars(with = "String"))]
        bytes: Vec<u8>,
    },
    /// The items themselves, of which none is skipped.
    Items(Vec<T>),
}

fn bytes_of_text<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<u8>, D::Error> {
    Ok(String::deserialize(from)?.chars().map(|byte| byte as u8).collect())
}

impl<T> From<OsString> for Source<T> {
    fn from(name: OsString) -> Self {
        Self::Name(name.into())
    }
}

impl<T> Source<T> {
    /// Whether it is this keyword.
    pub fn is(&self, keyword: &str) -> bool {
        matches!(self, Self::Name(name) if name.as_os_str() == keyword)
    }

    /// The file that it names, or the keyword.
    pub(crate) fn path(&self) -> Option<&Path> {
        match self {
            Self::Name(path) | Self::Path(path) | Self::Contents { name: path, .. } => Some(path),
            Self::Items(_) => None,
        }
    }

    /// What messages call it, as the value of this `option`.
    fn name(&self, option: &str) -> String {
        self.path().map_or(option.to_owned(), name_of)
    }
}

impl ListOptions {
    /// Reads the lists and starts a puzzle on them. The `game` decides which are the usual ones.
    pub(crate) fn builder(&self, game: Game, notify: Notify) -> Result<PuzzleBuilder> {
        if self.paths().filter(|path| is_stdin(path)).count() > 1 {
            return Err(Error::bad_input("only one list can come from standard input"));
        }
        if self.length.is_some_and(|length| !(2..=MAX_LENGTH).contains(&length)) {
            return Err(Error::bad_options(&format!("--length must be from 2 to {MAX_LENGTH}")));
        }
        self.check_columns()?;
        let codes = self.codes(game)?;
        let has_all_answers = self.answers.as_ref().is_some_and(|source| source.is("all"));
        let (answers, guesses) = match (self.own_answers(), self.own_guesses()) {
            (Some(source), _) => {
                let answers = self.read_words("answers", source, None, notify)?;
                let guesses = self.guesses_beside(source, &answers, codes, notify)?;
                (answers, guesses)
            }
            (None, Some(source)) if has_all_answers && self.lists.is_none() => {
                (self.read_words("guesses", source, None, notify)?, None)
            }
            (None, _) => self.builtin_answers_and_guesses(game, codes, notify)?,
        };
        let mut builder = Puzzle::builder(answers);
        if let Some(guesses) = guesses {
            builder = builder.guesses(guesses);
        }
        if has_all_answers {
            builder = builder.all_answers();
        }
        for source in &self.exclude {
            builder = self.excluding(builder, source, notify)?;
        }
        self.with_numbers(builder, notify)
    }

    /// The codes that take the place of the built-in lists, if the game or the options call for them.
    fn codes(&self, game: Game) -> Result<Option<Codes>> {
        let is_asked = self.colors.is_some() || self.distinct;
        if is_asked && self.lists.is_some() {
            return Err(Error::bad_options("--lists cannot be used with --colors or --distinct"));
        }
        let usual = match game.usual_codes() {
            None if is_asked && game == Game::Custom => Game::Mastermind.usual_codes(),
            None if is_asked => {
                let title = game.rule().phrases.title;
                let cause = format!("--colors and --distinct make codes, and {title} has words");
                return Err(Error::bad_options(&cause).with_remedy("--game=mastermind has codes"));
            }
            usual => usual.filter(|_| self.lists.is_none()),
        };
        Ok(usual.map(|usual| Codes {
            colors: self.colors.clone().unwrap_or(usual.colors),
            length: self.length.unwrap_or(usual.length),
            distinct: self.distinct || usual.distinct,
        }))
    }

    /// Catches `--column a,b` where `a+b` was meant.
    fn check_columns(&self) -> Result<()> {
        let text = match self.column.len() {
            3.. => "--column takes one name for the answers, and one for the other files",
            2 if self.has_one_file() => {
                "the second --column is for other files, and there are none"
            }
            _ => return Ok(()),
        };
        Err(Error::bad_options(text).with_remedy("to join lists, write --column=a+b"))
    }

    /// Whether the answers come from a file, and nothing else does.
    pub(super) fn has_one_file(&self) -> bool {
        let weights = self.weights.as_ref().filter(|source| !source.is("common"));
        let has_numbers = self.frequencies.as_ref().or(weights).is_some();
        let has_words = self.own_guesses().is_some() || !self.exclude.is_empty();
        self.own_answers().is_some() && !has_words && !has_numbers
    }

    /// The built-in pair to use where one is needed and none was named.
    pub(crate) fn usual(&self, game: Game) -> Result<Lists> {
        match self.usual_lists {
            Some(lists) => Ok(lists),
            None => Ok(variable("JOTTLE_LISTS")?.unwrap_or(game.rule().usual_lists)),
        }
    }

    /// Whether any of the words were chosen, rather than left to the defaults.
    pub(crate) fn chooses_words(&self) -> bool {
        self.lists.is_some()
            || self.answers.is_some()
            || self.guesses.is_some()
            || !self.exclude.is_empty()
            || self.colors.is_some()
            || self.distinct
    }

    /// The files that the options name, among which may be keywords such as `all`.
    pub(crate) fn paths(&self) -> impl Iterator<Item = &Path> {
        let words = self.answers.iter().chain(&self.guesses).chain(&self.exclude);
        let numbers = self.frequencies.iter().chain(&self.weights);
        words.filter_map(Source::path).chain(numbers.filter_map(Source::path))
    }

    /// The letters that the options choose.
    pub(crate) fn tiling(&self) -> Result<Tiling> {
        Tiling::new(&self.fold, &self.tiles)
    }

    /// Where the user's own answers come from, if there are any.
    pub fn own_answers(&self) -> Option<&Source<String>> {
        self.answers.as_ref().filter(|source| !source.is("all"))
    }

    /// Where the user's own guesses come from, if there are any.
    pub fn own_guesses(&self) -> Option<&Source<String>> {
        self.guesses.as_ref().filter(|source| !source.is("answers"))
    }

    /// Whether the answers are to be the only guesses.
    pub fn guesses_only_answers(&self) -> bool {
        self.guesses.as_ref().is_some_and(|source| source.is("answers"))
    }

    fn builtin_answers_and_guesses(
        &self,
        game: Game,
        codes: Option<Codes>,
        notify: Notify,
    ) -> Result<(WordList, Option<WordList>)> {
        let lists = self.lists.unwrap_or(self.usual(game)?);
        let answers =
            self.tiled(codes.as_ref().map_or_else(|| Ok(lists.answers()), Codes::words)?)?;
        let own = answers.word_length();
        if self.length.is_some_and(|length| length != own) {
            let error = Error::bad_input(format!("the built-in lists have {own} letters"));
            return Err(error.with_remedy("for another --length, give --answers of your own"));
        }
        let guesses = match self.own_guesses() {
            Some(source) => Some(self.read_words("guesses", source, Some(&answers), notify)?),
            None if self.guesses_only_answers() || codes.is_some() => None,
            None => Some(self.tiled(lists.guesses())?),
        };
        Ok((answers, guesses))
    }

    /// The guesses that go with the user's own `answers`. A note says which they are.
    fn guesses_beside(
        &self,
        source: &Source<String>,
        answers: &WordList,
        codes: Option<Codes>,
        notify: Notify,
    ) -> Result<Option<WordList>> {
        let (name, length) = (source.name("answers"), answers.word_length());
        let mut lists = Vec::new();
        if let Some(pair) = self.lists.filter(|_| !self.guesses_only_answers()) {
            let guesses = self.tiled(pair.guesses())?;
            if guesses.word_length() != length {
                return Err(Error::bad_input(format!(
                    "the words of {name} have {length} letters, but those of the built-in lists \
                     {pair} have {}",
                    guesses.word_length()
                )));
            }
            lists.push((format!("the built-in lists {pair}"), guesses));
        }
        let more = if codes.is_some() { "--colors" } else { "--lists" };
        let is_asked = (self.colors.is_some() || self.distinct) && !self.guesses_only_answers();
        if let Some(codes) = codes.filter(|_| is_asked) {
            let guesses = self.tiled(Codes { length, ..codes }.words()?)?;
            lists.push((format!("all {} codes", guesses.len()), guesses));
        }
        if let Some(source) = self.own_guesses() {
            let guesses = self.read_words("guesses", source, Some(answers), notify)?;
            lists.push((source.name("guesses"), guesses));
        }

        let found = format!("{name}: {}", counted(answers.len(), "answer"));
        let names: Vec<_> = lists.iter().map(|(name, _)| name.as_str()).collect();
        let alone = Message::new(format!("{found}, also the only guesses"));
        let note = match names.join(" and ").as_str() {
            "" if self.guesses_only_answers() => alone,
            "" => alone.with_remedy(&format!("--guesses or {more} adds more")),
            names => Message::new(format!("{found}; the guesses of {names} are legal too")),
        };
        // A program that passes the words themselves knows what they are, but may not expect that the
        // usual guesses are gone.
        if source.path().is_some() || lists.is_empty() && !self.guesses_only_answers() {
            notify(Remark::Note(note));
        }
        let words = lists.iter().flat_map(|(_, guesses)| guesses.iter());
        (!lists.is_empty()).then(|| WordList::tiled(words, answers.tiling())).transpose()
    }

    /// A built-in list, with the letters that were chosen.
    fn tiled(&self, list: WordList) -> Result<WordList> {
        let tiling = self.tiling()?;
        if tiling.has_long_tiles() {
            let error = Error::bad_input("the built-in lists have one character to a tile");
            return Err(error.with_remedy("for these --tiles, give --answers of your own"));
        }
        list.retiled(&tiling).map_err(|error| error.within("in the built-in lists"))
    }

    /// Takes a list from the answers. A note says how many that leaves.
    fn excluding(
        &self,
        builder: PuzzleBuilder,
        source: &Source<String>,
        notify: Notify,
    ) -> Result<PuzzleBuilder> {
        // A list of past answers starts out with no words.
        let words = match self.read_words("exclude", source, Some(builder.answers()), notify) {
            Err(_) if *source == Source::Items(Vec::new()) => return Ok(builder),
            Err(error) if error.message().has_remedy(WRITE_WORDS) => {
                let cause = error.message().clone().without_remedy();
                notify(Remark::Note(Message::new(format!("{cause}, so nothing is excluded"))));
                return Ok(builder);
            }
            words => words?,
        };
        let (name, listed) = (source.name("exclude"), counted(words.len(), "word"));
        let before = counted(builder.clone().build()?.answers().len(), "answer");
        let builder = builder.exclude(words);
        let after = builder.clone().build().map_err(|error| error.within(&name))?.answers().len();
        let note = format!("{name}: {listed}; excluding them leaves {after} of {before}");
        notify(Remark::Note(Message::new(note)));
        Ok(builder)
    }

    /// Reads the words of an `option`: a list that goes with `answers`, or else the answers themselves.
    pub(crate) fn read_words(
        &self,
        option: &str,
        source: &Source<String>,
        answers: Option<&WordList>,
        notify: Notify,
    ) -> Result<WordList> {
        let reader = self.reader(answers)?;
        let list = match source {
            Source::Name(path) | Source::Path(path) => {
                return Ok(report(reader.read_words(path)?, notify));
            }
            Source::Contents { name, bytes } => {
                return Ok(report(reader.parse_words(&name_of(name), bytes)?, notify));
            }
            Source::Items(words) => WordList::tiled(words, &self.tiling()?),
        };
        let list = list.map_err(|error| error.within(option))?;
        match answers.map(WordList::word_length).or(self.length) {
            Some(length) if length != list.word_length() => Err(Error::bad_input(format!(
                "{option}: its words have {} letters, not {length}",
                list.word_length()
            ))),
            _ => Ok(list),
        }
    }

    /// Reads the counts and the weights for a `builder` that has its lists.
    pub(crate) fn with_numbers(
        &self,
        mut builder: PuzzleBuilder,
        notify: Notify,
    ) -> Result<PuzzleBuilder> {
        if let Some(source) = &self.frequencies {
            let counts = self.read_counts(source, builder.answers(), notify)?;
            builder = builder.frequencies(counts);
        }
        match &self.weights {
            None => Ok(builder),
            Some(source) if source.is("common") => Ok(builder.weights(Weights::Common)),
            Some(source) => self.with_weights(builder, source, notify),
        }
    }

    /// Reads counts. A note says if they leave some of the `answers` without one.
    fn read_counts(
        &self,
        source: &Source<(String, f64)>,
        answers: &WordList,
        notify: Notify,
    ) -> Result<Frequencies> {
        let (reader, name) = (self.reader(Some(answers))?, source.name("frequencies"));
        let counts = match source {
            Source::Name(path) | Source::Path(path) => {
                report(reader.read_frequencies(path)?, notify)
            }
            Source::Contents { bytes, .. } => {
                report(reader.parse_frequencies(&name, bytes)?, notify)
            }
            Source::Items(pairs) => numbers(&name, pairs)?,
        };
        let tiled = counts.clone().tiled(answers.tiling());
        let uncounted: Vec<_> = answers.iter().filter(|word| tiled.count(word) == 0.0).collect();
        if let Some(first) = uncounted.first() {
            let some = counted(uncounted.len(), "answer");
            let note = format!("{name}: the count is 0 for {some}, such as {first}");
            notify(Remark::Note(Message::new(note)));
        }
        Ok(counts)
    }

    /// Reads weights for `builder`. A note says if they are not used as they are.
    fn with_weights(
        &self,
        builder: PuzzleBuilder,
        source: &Source<(String, f64)>,
        notify: Notify,
    ) -> Result<PuzzleBuilder> {
        let (reader, name) = (self.reader(Some(builder.answers()))?, source.name("weights"));
        let weights = Weights::Given(match source {
            Source::Name(path) | Source::Path(path) => report(reader.read_weights(path)?, notify),
            Source::Contents { bytes, .. } => report(reader.parse_weights(&name, bytes)?, notify),
            Source::Items(pairs) => numbers(&name, pairs)?,
        });
        let mut notes = Vec::new();
        weights
            .whole(&builder.clone().build()?, self.weigh_missing, &mut notes)
            .map_err(|error| error.within(&name))?;
        notes.into_iter().for_each(|note| notify(Remark::Note(note.within(&name))));
        Ok(builder.weights(weights).weigh_missing(self.weigh_missing))
    }

    /// The reader for a file that goes with `answers`, or else for the answers themselves.
    fn reader(&self, answers: Option<&WordList>) -> Result<Reader> {
        let tiling = answers.map_or(self.tiling()?, |answers| answers.tiling().clone());
        let mut reader = Reader::new().keep_capitalized(self.keep_capitalized).tiling(tiling);
        if let Some(length) = self.length {
            reader = reader.length(length);
        }
        if let Some(answers) = answers {
            reader = reader.answer_length(answers.word_length());
        }
        let column = if answers.is_some() { self.column.last() } else { self.column.first() };
        if let Some(column) = column.filter(|column| !column.is_empty()) {
            reader = reader.column(column).needs_column(answers.is_none() && self.has_one_file());
        }
        if let Some(encoding) = &self.encoding {
            reader = reader.encoding(encoding);
        }
        Ok(reader)
    }
}

/// Passes on the remarks on a file, and hands over what it held.
fn report<T>(reading: Reading<T>, notify: Notify) -> T {
    reading.remarks.into_iter().for_each(notify);
    reading.value
}

fn numbers(name: &str, pairs: &[(String, f64)]) -> Result<Frequencies> {
    let pairs = pairs.iter().map(|(word, number)| (word, *number));
    Frequencies::new(pairs).map_err(|error| error.within(name))
}

/// The value of an environment variable, unless it is unset or blank.
pub(crate) fn variable<T: FromStr<Err = Error>>(name: &str) -> Result<Option<T>> {
    match std::env::var_os(name).unwrap_or_default().to_string_lossy().trim() {
        "" => Ok(None),
        text => text
            .parse()
            .map(Some)
            .map_err(|error: Error| error.within(format_args!("{name}={text}"))),
    }
}
