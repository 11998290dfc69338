//! How the options that choose the word lists combine. docs/word-lists.md has the table.

use super::{Puzzle, PuzzleBuilder, Source, Weights};
use crate::wording::counted;
use crate::{
    Error, Frequencies, Lists, Message, Notice, Reader, Reading, Remedy, Result, WordList,
};

/// Takes each note and warning as it arises, so that those before an error are not lost.
type Notify<'a> = dyn FnMut(&Notice) + 'a;

/// A user's choice of word lists.
#[derive(Clone, Debug)]
pub struct ListChoice {
    /// The built-in pair, if one was named.
    pub lists: Option<Lists>,
    /// What the front end calls its option for `lists`. Messages put it before the pair's name.
    pub lists_option: &'static str,
    /// The possible answers.
    pub answers: AnswerChoice,
    /// The legal guesses besides the answers.
    pub guesses: GuessChoice,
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
            lists_option: "the built-in lists",
            answers: AnswerChoice::Builtin,
            guesses: GuessChoice::Usual,
            frequencies: None,
            weights: WeightChoice::Equal,
            length: None,
            encoding: None,
            keep_capitalized: false,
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
        self.with_numbers(builder, notify)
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
        let length = builder.answers.word_length();
        if let Some(source) = &self.frequencies {
            let counts = self.read_counts(source, &builder.answers, notify)?;
            builder = builder.frequencies(counts);
        }
        match &self.weights {
            WeightChoice::Equal => Ok(builder),
            WeightChoice::Common => Ok(builder.weights(Weights::Common)),
            WeightChoice::From(source) => self.with_weights(builder, source, length, notify),
        }
    }

    /// Reads a list as these options ask, taking the words of `length` letters if that is given.
    ///
    /// # Errors
    /// If it cannot be read, or has no such words.
    pub fn read_words(
        &self,
        source: &Source<WordList>,
        length: Option<usize>,
        notify: &mut Notify,
    ) -> Result<WordList> {
        let reader = self.reader(length);
        match source {
            Source::File(path) => Ok(report(reader.read_words(path)?, notify)),
            Source::Bytes { name, bytes } => Ok(report(reader.parse_words(name, bytes)?, notify)),
            Source::Value { name, value } => match length {
                Some(length) if length != value.word_length() => Err(Error::bad_input(format!(
                    "{name}: its words have {} letters, not {length}",
                    value.word_length()
                ))),
                _ => Ok(value.clone()),
            },
        }
    }

    fn check_stdin(&self) -> Result<()> {
        let from_stdin = [
            matches!(&self.answers, AnswerChoice::From(source) if source.is_stdin()),
            matches!(&self.guesses, GuessChoice::From(source) if source.is_stdin()),
            self.frequencies.as_ref().is_some_and(Source::is_stdin),
            matches!(&self.weights, WeightChoice::From(source) if source.is_stdin()),
        ];
        if from_stdin.into_iter().filter(|&is_stdin| is_stdin).count() > 1 {
            return Err(Error::bad_input("only one list can come from standard input"));
        }
        Ok(())
    }

    /// The answers, and the guesses that are legal besides.
    fn answers_and_guesses(&self, notify: &mut Notify) -> Result<(WordList, Option<WordList>)> {
        match (&self.answers, &self.guesses) {
            (AnswerChoice::From(source), _) => {
                let answers = self.read_words(source, self.length, notify)?;
                let guesses = self.guesses_beside(&source.name(), &answers, notify)?;
                Ok((answers, guesses))
            }
            (AnswerChoice::EveryGuess, GuessChoice::From(source)) if self.lists.is_none() => {
                Ok((self.read_words(source, self.length, notify)?, None))
            }
            _ => self.builtin_answers_and_guesses(notify),
        }
    }

    fn builtin_answers_and_guesses(
        &self,
        notify: &mut Notify,
    ) -> Result<(WordList, Option<WordList>)> {
        let lists = self.lists.unwrap_or_default();
        let answers = lists.answers();
        let own = answers.word_length();
        if self.length.is_some_and(|length| length != own) {
            let error = Error::bad_input(format!("the built-in lists have {own} letters"));
            return Err(error.with_remedy(Remedy::GiveAnswers));
        }
        let guesses = match &self.guesses {
            GuessChoice::Usual => Some(lists.guesses()),
            GuessChoice::OnlyAnswers => None,
            GuessChoice::From(source) => Some(self.read_words(source, Some(own), notify)?),
        };
        Ok((answers, guesses))
    }

    /// The guesses that go with the user's own `answers`. A note says which they are.
    fn guesses_beside(
        &self,
        name: &str,
        answers: &WordList,
        notify: &mut Notify,
    ) -> Result<Option<WordList>> {
        let length = answers.word_length();
        let mut sources = Vec::new();
        if let Some(lists) = self.lists
            && !matches!(self.guesses, GuessChoice::OnlyAnswers)
        {
            let pair = format!("{} {lists}", self.lists_option);
            let guesses = lists.guesses();
            if guesses.word_length() != length {
                return Err(Error::bad_input(format!(
                    "the words of {name} have {length} letters, but those of {pair} have {}",
                    guesses.word_length()
                )));
            }
            sources.push((pair, guesses));
        }
        if let GuessChoice::From(source) = &self.guesses {
            sources.push((source.name(), self.read_words(source, Some(length), notify)?));
        }

        let found = format!("{name}: {}", counted(answers.len(), "answer"));
        if sources.is_empty() {
            let mut note = Message::new(format!("{found}, also the only guesses"));
            if let GuessChoice::Usual = self.guesses {
                note = note.with_remedy(Remedy::AddGuesses);
            }
            notify(&Notice::Note(note));
            return Ok(None);
        }
        let names: Vec<_> = sources.iter().map(|(name, _)| name.as_str()).collect();
        let note = format!("{found}; the guesses of {} are legal too", names.join(" and "));
        notify(&Notice::Note(Message::new(note)));
        Ok(Some(WordList::new(sources.iter().flat_map(|(_, guesses)| guesses.iter()))?))
    }

    /// Reads counts. A note says if they leave some of the `answers` without one.
    fn read_counts(
        &self,
        source: &Source<Frequencies>,
        answers: &WordList,
        notify: &mut Notify,
    ) -> Result<Frequencies> {
        let reader = self.reader(Some(answers.word_length()));
        let counts = match source {
            Source::File(path) => report(reader.read_frequencies(path)?, notify),
            Source::Bytes { name, bytes } => report(reader.parse_frequencies(name, bytes)?, notify),
            Source::Value { value, .. } => value.clone(),
        };
        let uncounted: Vec<_> = answers.iter().filter(|word| counts.count(word) == 0.0).collect();
        if let Some(first) = uncounted.first() {
            let some = counted(uncounted.len(), "answer");
            let note = Message::new(format!("the count is 0 for {some}, such as {first}"));
            notify(&Notice::Note(note.within(source.name())));
        }
        Ok(counts)
    }

    /// Reads weights for `builder`. A note says if they are not used as they are.
    fn with_weights(
        &self,
        builder: PuzzleBuilder,
        source: &Source<Frequencies>,
        length: usize,
        notify: &mut Notify,
    ) -> Result<PuzzleBuilder> {
        let reader = self.reader(Some(length));
        let weights = Weights::Given(match source {
            Source::File(path) => report(reader.read_weights(path)?, notify),
            Source::Bytes { name, bytes } => report(reader.parse_weights(name, bytes)?, notify),
            Source::Value { value, .. } => value.clone(),
        });
        let mut notes = Vec::new();
        let whole = weights.whole(&builder.clone().build()?, &mut notes);
        whole.map_err(|error| error.within(source.name()))?;
        for note in notes {
            notify(&Notice::Note(note.within(source.name())));
        }
        Ok(builder.weights(weights))
    }

    fn reader(&self, length: Option<usize>) -> Reader {
        let mut reader = Reader::new().keep_capitalized(self.keep_capitalized);
        if let Some(length) = length {
            reader = reader.length(length);
        }
        if let Some(encoding) = &self.encoding {
            reader = reader.encoding(encoding);
        }
        reader
    }
}

/// Passes on the remarks on a file, and hands over what it held.
fn report<T>(reading: Reading<T>, notify: &mut Notify) -> T {
    reading.notices.iter().for_each(notify);
    reading.value
}
