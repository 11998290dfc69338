//! How the options that choose the word lists combine. docs/word-lists.md has the table.

use super::Source;
use crate::wording::counted;
use crate::{
    Error, Frequencies, Lists, Message, Reader, Reading, Remark, Result, Tiling, WordList,
};
use crate::{Puzzle, PuzzleBuilder, Weights};

/// Takes each note and warning as it arises, so that those before an error are not lost.
type Notify<'a> = dyn FnMut(&Remark) + 'a;

/// A user's choice of word lists.
#[derive(Clone, Debug)]
pub struct ListChoice {
    /// The built-in pair, if one was named.
    pub lists: Option<Lists>,
    /// The built-in pair to use where one is needed and none was named.
    pub usual_lists: Lists,
    /// What the front end calls its option for `lists`. Messages put it before the pair's name.
    pub lists_option: &'static str,
    /// The possible answers.
    pub answers: AnswerChoice,
    /// The legal guesses besides the answers.
    pub guesses: GuessChoice,
    /// Lists of words that are no longer answers.
    pub excluded: Vec<Source<WordList>>,
    /// How common words are, if not by the built-in counts.
    pub frequencies: Option<Source<Frequencies>>,
    /// How likely the answers are.
    pub weights: WeightChoice,
    /// As [`Reader::length`].
    pub length: Option<usize>,
    /// As [`Reader::encoding`].
    pub encoding: Option<String>,
    /// As [`Reader::keep_capitalized`].
    pub keep_capitalized: bool,
    /// As [`Reader::tiling`].
    pub tiling: Tiling,
    /// As [`Reader::column`]: the first for the answers, and the last for other files.
    pub columns: Vec<String>,
}

/// Which words can be the answer.
#[derive(Clone, Debug)]
pub enum AnswerChoice {
    /// The built-in pair's answers.
    Builtin,
    /// Every legal guess.
    EveryGuess,
    /// The user's own.
    From(Source<WordList>),
}

/// Which words can be played besides the answers.
#[derive(Clone, Debug)]
pub enum GuessChoice {
    /// The built-in pair's guesses. With the user's own answers, the pair must have been named.
    Usual,
    /// None.
    OnlyAnswers,
    /// The user's own.
    From(Source<WordList>),
}

/// How likely the answers are.
#[derive(Clone, Debug)]
pub enum WeightChoice {
    /// All alike.
    Equal,
    /// As [`Weights::Common`].
    Common,
    /// By the user's own weights.
    From(Source<Frequencies>),
}

impl Default for ListChoice {
    fn default() -> Self {
        Self {
            lists: None,
            usual_lists: Lists::default(),
            lists_option: "the built-in lists",
            answers: AnswerChoice::Builtin,
            guesses: GuessChoice::Usual,
            excluded: Vec::new(),
            frequencies: None,
            weights: WeightChoice::Equal,
            length: None,
            encoding: None,
            keep_capitalized: false,
            tiling: Tiling::default(),
            columns: Vec::new(),
        }
    }
}

impl ListChoice {
    /// Reads the lists and starts a puzzle on them.
    ///
    /// # Errors
    /// If a list cannot be read, or the lists differ in word length.
    pub fn builder(&self, notify: &mut Notify) -> Result<PuzzleBuilder> {
        self.check_stdin()?;
        let (answers, guesses) = self.answers_and_guesses(notify)?;
        let mut builder = Puzzle::builder(answers);
        if let Some(guesses) = guesses {
            builder = builder.guesses(guesses);
        }
        if let AnswerChoice::EveryGuess = self.answers {
            builder = builder.all_answers();
        }
        for source in &self.excluded {
            builder = self.exclude(builder, source, notify)?;
        }
        self.with_numbers(builder, notify)
    }

    /// Takes a list from the answers. A note says how many that leaves.
    fn exclude(
        &self,
        builder: PuzzleBuilder,
        source: &Source<WordList>,
        notify: &mut Notify,
    ) -> Result<PuzzleBuilder> {
        let words = match self.read_words(source, Some(builder.answers()), notify) {
            // A file of past answers starts out with no words.
            Err(error) if error.message().has_remedy(super::reader::WRITE_WORDS) => {
                let note =
                    format!("{}, so nothing is excluded", error.message().clone().without_remedy());
                notify(&Remark::Note(Message::new(note)));
                return Ok(builder);
            }
            words => words?,
        };
        let listed = counted(words.len(), "word");
        let before = builder.clone().build()?.answers().len();
        let builder = builder.exclude(words);
        let after =
            builder.clone().build().map_err(|error| error.within(source.name()))?.answers().len();
        let note =
            format!("{listed}; excluding them leaves {after} of {}", counted(before, "answer"));
        notify(&Remark::Note(Message::new(note).within(source.name())));
        Ok(builder)
    }

    /// Reads the counts and the weights for a `builder` that has its lists.
    ///
    /// # Errors
    /// If a file cannot be read, or has no weight above 0 for any answer.
    pub fn with_numbers(
        &self,
        mut builder: PuzzleBuilder,
        notify: &mut Notify,
    ) -> Result<PuzzleBuilder> {
        if let Some(source) = &self.frequencies {
            let counts = self.read_counts(source, builder.answers(), notify)?;
            builder = builder.frequencies(counts);
        }
        match &self.weights {
            WeightChoice::Equal => Ok(builder),
            WeightChoice::Common => Ok(builder.weights(Weights::Common)),
            WeightChoice::From(source) => self.with_weights(builder, source, notify),
        }
    }

    /// Reads more words for `puzzle`, such as secrets to play, as these options ask.
    ///
    /// # Errors
    /// If the list cannot be read, or has no words of the puzzle's length.
    pub fn read_for(
        &self,
        puzzle: &Puzzle,
        source: &Source<WordList>,
        notify: &mut Notify,
    ) -> Result<WordList> {
        self.read_words(source, Some(puzzle.guess_list()), notify)
    }

    /// Reads a list that goes with `answers`, or else the answers themselves.
    fn read_words(
        &self,
        source: &Source<WordList>,
        answers: Option<&WordList>,
        notify: &mut Notify,
    ) -> Result<WordList> {
        let reader = self.reader(answers);
        let (name, list) = match source {
            Source::File(path) => return Ok(report(reader.read_words(path)?, notify)),
            Source::Bytes { name, bytes } => {
                return Ok(report(reader.parse_words(name, bytes)?, notify));
            }
            Source::Value { name, value } => (name, value.clone()),
        };
        let list = if self.tiling.is_plain() { list } else { list.retiled(&self.tiling)? };
        match answers.map(WordList::word_length).or(self.length) {
            Some(length) if length != list.word_length() => Err(Error::bad_input(format!(
                "{name}: its words have {} letters, not {length}",
                list.word_length()
            ))),
            _ => Ok(list),
        }
    }

    fn check_stdin(&self) -> Result<()> {
        let from_stdin = [
            matches!(&self.answers, AnswerChoice::From(source) if source.is_stdin()),
            matches!(&self.guesses, GuessChoice::From(source) if source.is_stdin()),
            self.frequencies.as_ref().is_some_and(Source::is_stdin),
            matches!(&self.weights, WeightChoice::From(source) if source.is_stdin()),
        ];
        let from_stdin = from_stdin.into_iter().chain(self.excluded.iter().map(Source::is_stdin));
        if from_stdin.filter(|&is_stdin| is_stdin).count() > 1 {
            return Err(Error::bad_input("only one list can come from standard input"));
        }
        Ok(())
    }

    /// The answers, and the guesses that are legal besides.
    fn answers_and_guesses(&self, notify: &mut Notify) -> Result<(WordList, Option<WordList>)> {
        match (&self.answers, &self.guesses) {
            (AnswerChoice::From(source), _) => {
                let answers = self.read_words(source, None, notify)?;
                let guesses = self.guesses_beside(source, &answers, notify)?;
                Ok((answers, guesses))
            }
            (AnswerChoice::EveryGuess, GuessChoice::From(source)) if self.lists.is_none() => {
                Ok((self.read_words(source, None, notify)?, None))
            }
            _ => self.builtin_answers_and_guesses(notify),
        }
    }

    fn builtin_answers_and_guesses(
        &self,
        notify: &mut Notify,
    ) -> Result<(WordList, Option<WordList>)> {
        let lists = self.lists.unwrap_or(self.usual_lists);
        let answers = self.tiled(lists.answers())?;
        let own = answers.word_length();
        if self.length.is_some_and(|length| length != own) {
            let error = Error::bad_input(format!("the built-in lists have {own} letters"));
            return Err(error.with_remedy("for another --length, give --answers of your own"));
        }
        let guesses = match &self.guesses {
            GuessChoice::Usual => Some(self.tiled(lists.guesses())?),
            GuessChoice::OnlyAnswers => None,
            GuessChoice::From(source) => Some(self.read_words(source, Some(&answers), notify)?),
        };
        Ok((answers, guesses))
    }

    /// The guesses that go with the user's own `answers`. A note says which they are.
    fn guesses_beside(
        &self,
        source: &Source<WordList>,
        answers: &WordList,
        notify: &mut Notify,
    ) -> Result<Option<WordList>> {
        let (name, length) = (source.name(), answers.word_length());
        let mut sources = Vec::new();
        if let Some(lists) = self.lists
            && !matches!(self.guesses, GuessChoice::OnlyAnswers)
        {
            let pair = format!("{} {lists}", self.lists_option);
            let guesses = self.tiled(lists.guesses())?;
            if guesses.word_length() != length {
                return Err(Error::bad_input(format!(
                    "the words of {name} have {length} letters, but those of {pair} have {}",
                    guesses.word_length()
                )));
            }
            sources.push((pair, guesses));
        }
        if let GuessChoice::From(source) = &self.guesses {
            sources.push((source.name(), self.read_words(source, Some(answers), notify)?));
        }

        let found = format!("{name}: {}", counted(answers.len(), "answer"));
        // A program that passes the words themselves knows what they are.
        let is_read = !matches!(source, Source::Value { .. });
        let mut tell = |note| {
            if is_read {
                notify(&Remark::Note(note));
            }
        };
        if sources.is_empty() {
            let mut note = Message::new(format!("{found}, also the only guesses"));
            if let GuessChoice::Usual = self.guesses {
                note = note.with_remedy("--guesses or --lists adds more");
            }
            tell(note);
            return Ok(None);
        }
        let names: Vec<_> = sources.iter().map(|(name, _)| name.as_str()).collect();
        let note = format!("{found}; the guesses of {} are legal too", names.join(" and "));
        tell(Message::new(note));
        let words = sources.iter().flat_map(|(_, guesses)| guesses.iter());
        Ok(Some(WordList::tiled(words, answers.tiling())?))
    }

    /// A built-in list, with the letters that were chosen.
    fn tiled(&self, list: WordList) -> Result<WordList> {
        if self.tiling.has_long_tiles() {
            let error = Error::bad_input("the built-in lists have one character to a tile");
            return Err(error.with_remedy("for these --tiles, give --answers of your own"));
        }
        list.retiled(&self.tiling).map_err(|error| error.within("in the built-in lists"))
    }

    /// Reads counts. A note says if they leave some of the `answers` without one.
    fn read_counts(
        &self,
        source: &Source<Frequencies>,
        answers: &WordList,
        notify: &mut Notify,
    ) -> Result<Frequencies> {
        let reader = self.reader(Some(answers));
        let counts = match source {
            Source::File(path) => report(reader.read_frequencies(path)?, notify),
            Source::Bytes { name, bytes } => report(reader.parse_frequencies(name, bytes)?, notify),
            Source::Value { value, .. } => value.clone(),
        };
        let tiled = counts.clone().tiled(answers.tiling());
        let uncounted: Vec<_> = answers.iter().filter(|word| tiled.count(word) == 0.0).collect();
        if let Some(first) = uncounted.first() {
            let some = counted(uncounted.len(), "answer");
            let note = Message::new(format!("the count is 0 for {some}, such as {first}"));
            notify(&Remark::Note(note.within(source.name())));
        }
        Ok(counts)
    }

    /// Reads weights for `builder`. A note says if they are not used as they are.
    fn with_weights(
        &self,
        builder: PuzzleBuilder,
        source: &Source<Frequencies>,
        notify: &mut Notify,
    ) -> Result<PuzzleBuilder> {
        let reader = self.reader(Some(builder.answers()));
        let weights = Weights::Given(match source {
            Source::File(path) => report(reader.read_weights(path)?, notify),
            Source::Bytes { name, bytes } => report(reader.parse_weights(name, bytes)?, notify),
            Source::Value { value, .. } => value.clone(),
        });
        let mut notes = Vec::new();
        let whole = weights.whole(&builder.clone().build()?, &mut notes);
        whole.map_err(|error| error.within(source.name()))?;
        for note in notes {
            notify(&Remark::Note(note.within(source.name())));
        }
        Ok(builder.weights(weights))
    }

    /// The reader for a file that goes with `answers`, or else for the answers themselves.
    fn reader(&self, answers: Option<&WordList>) -> Reader {
        let tiling = answers.map_or(&self.tiling, WordList::tiling);
        let mut reader =
            Reader::new().keep_capitalized(self.keep_capitalized).tiling(tiling.clone());
        if let Some(length) = answers.map(WordList::word_length).or(self.length) {
            reader = reader.length(length);
        }
        let column = if answers.is_some() { self.columns.last() } else { self.columns.first() };
        if let Some(column) = column {
            reader = reader.column(column);
        }
        if let Some(encoding) = &self.encoding {
            reader = reader.encoding(encoding);
        }
        reader
    }
}

/// Passes on the remarks on a file, and hands over what it held.
fn report<T>(reading: Reading<T>, notify: &mut Notify) -> T {
    reading.remarks.iter().for_each(notify);
    reading.value
}
