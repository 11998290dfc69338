//! The options that choose the word lists.

use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::RangedU64ValueParser;
use jottle::{Frequencies, Lists, Puzzle, PuzzleBuilder, Reader, Reading, WordList};

use crate::output::{self, counted};
use crate::remedies;

#[derive(Args, Clone)]
#[command(next_help_heading = "Word lists")]
pub struct ListOptions {
    /// A built-in pair: original, nyt, nyt-extended or isograms [default: nyt]
    #[arg(long, value_name = "NAME")]
    lists: Option<Lists>,

    /// The possible answers: text, CSV or JSON, "-" for stdin, or "all" for every legal guess
    #[arg(long, value_name = "FILE|all")]
    answers: Option<String>,

    /// The legal guesses besides the answers, or "answers" for no others
    #[arg(long, value_name = "FILE|answers")]
    guesses: Option<String>,

    /// Words with counts of how common they are [default: counts from the web]
    #[arg(long, value_name = "FILE")]
    frequencies: Option<String>,

    /// The word length to take from files, 2 to 11 [default: the list's own, or 5]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(2..=11))]
    length: Option<usize>,

    /// The encoding of files that are not Unicode, such as koi8-r [default: windows-1252]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,

    /// Keep a dictionary's capitalized words, such as names and German nouns
    #[arg(long)]
    keep_capitalized: bool,
}

impl ListOptions {
    /// Reads the lists and starts a puzzle on them.
    pub fn builder(&self) -> Result<PuzzleBuilder> {
        let from_stdin = self.files().filter(|&path| path == "-").count();
        ensure!(from_stdin <= 1, "only one list can come from standard input");

        let (answers, guesses) = self.answers_and_guesses()?;
        let counts = self.frequencies.as_ref().map(|path| self.read_counts(path, &answers));
        let mut builder = Puzzle::builder(answers);
        if let Some(guesses) = guesses {
            builder = builder.guesses(guesses);
        }
        if self.all_answers() {
            builder = builder.all_answers();
        }
        if let Some(counts) = counts {
            builder = builder.frequencies(counts?);
        }
        Ok(builder)
    }

    /// The files that the options name, among which may be keywords such as `all`.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        [&self.answers, &self.guesses, &self.frequencies].into_iter().filter_map(Option::as_deref)
    }

    /// Reads the words of `length` letters from a file, and prints the remarks on it.
    pub fn read_words(&self, path: &str, length: usize) -> Result<WordList> {
        Ok(announce(self.reader(Some(length)).read_words(path)?))
    }

    /// Reads a file of counts. A note says if it leaves some of the `answers` without one.
    fn read_counts(&self, path: &str, answers: &WordList) -> Result<Frequencies> {
        let counts = announce(self.reader(Some(answers.word_length())).read_frequencies(path)?);
        let uncounted: Vec<_> = answers.iter().filter(|word| counts.count(word) == 0.0).collect();
        if let Some(first) = uncounted.first() {
            let some = counted(uncounted.len(), "answer");
            output::note(format_args!(
                "{}: the count is 0 for {some}, such as {first}",
                name(path)
            ));
        }
        Ok(counts)
    }

    /// The answers, and the guesses that are legal besides.
    fn answers_and_guesses(&self) -> Result<(WordList, Option<WordList>)> {
        let read = |path| self.reader(self.length).read_words(path).map(announce);
        if let Some(path) = self.answers.as_deref().filter(|_| !self.all_answers()) {
            let answers = read(path)?;
            let guesses = self.guesses_beside(path, &answers)?;
            return Ok((answers, guesses));
        }
        if let (true, None, Some(path)) = (self.all_answers(), self.lists, self.guess_file()) {
            return Ok((read(path)?, None));
        }

        let lists = self.lists.unwrap_or_default();
        let answers = lists.answers();
        let own = answers.word_length();
        ensure!(
            self.length.is_none_or(|length| length == own),
            "the built-in lists have {own} letters; for another --length, give --answers FILE"
        );
        let guesses = match self.guess_file() {
            Some(path) => Some(self.read_words(path, own)?),
            None => self.guesses.is_none().then(|| lists.guesses()),
        };
        Ok((answers, guesses))
    }

    /// The guesses that go with the `answers` from a file. A note says which they are.
    fn guesses_beside(&self, path: &str, answers: &WordList) -> Result<Option<WordList>> {
        let length = answers.word_length();
        let mut sources = Vec::new();
        if let Some(lists) = self.lists.filter(|_| self.guesses.as_deref() != Some("answers")) {
            let guesses = lists.guesses();
            ensure!(
                guesses.word_length() == length,
                "the words of {} have {length} letters, but those of --lists {lists} have {}",
                name(path),
                guesses.word_length()
            );
            sources.push((format!("--lists {lists}"), guesses));
        }
        if let Some(path) = self.guess_file() {
            sources.push((name(path).to_owned(), self.read_words(path, length)?));
        }

        let found = format!("{}: {}", name(path), counted(answers.len(), "answer"));
        if sources.is_empty() {
            let advice =
                if self.guesses.is_none() { "; --guesses or --lists adds more" } else { "" };
            output::note(format_args!("{found}, also the only guesses{advice}"));
            return Ok(None);
        }
        let names: Vec<_> = sources.iter().map(|(name, _)| name.as_str()).collect();
        output::note(format_args!("{found}; the guesses of {} are legal too", names.join(" and ")));
        Ok(Some(WordList::new(sources.iter().flat_map(|(_, guesses)| guesses.iter()))?))
    }

    fn all_answers(&self) -> bool {
        self.answers.as_deref() == Some("all")
    }

    fn guess_file(&self) -> Option<&str> {
        self.guesses.as_deref().filter(|&guesses| guesses != "answers")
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

/// What to call a file in a message.
fn name(path: &str) -> &str {
    if path == "-" { "standard input" } else { path }
}

/// Prints the remarks on a file, and hands over what it held.
fn announce<T>(reading: Reading<T>) -> T {
    reading.notices.iter().for_each(remedies::announce);
    reading.value
}
