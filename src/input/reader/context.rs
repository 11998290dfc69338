//! What every step of the reader is handed: the options to read by, and a log for its remarks.

use std::cell::Cell;
use std::fmt::Display;

use crate::wording::quoted;
use crate::words::letters_of;
use crate::{Error, ErrorKind, Message, Remark, Result, Tiling, WordList};

/// The length that is taken from a dictionary unless another is asked for.
pub(super) const USUAL_LENGTH: usize = 5;

/// A [`Reader`](super::Reader)'s options, for one file.
pub(super) struct ReadOptions<'a> {
    pub length: Option<usize>,
    pub keep_capitalized: bool,
    pub tiling: &'a Tiling,
    /// The name or number of the list or column that was asked for.
    pub column: Option<&'a str>,
    /// Whether some step has found that list or column.
    pub is_column_found: Cell<bool>,
}

impl ReadOptions<'_> {
    /// The index of the list or column, if it was asked for by number.
    pub fn column_number(&self) -> Option<usize> {
        self.column?.parse::<usize>().ok()?.checked_sub(1)
    }

    /// The shape of an entry: whether it is all letters, and its length. The words of a list have
    /// the same shape, which sets them apart from titles and numbers.
    pub fn shape(&self, entry: &str) -> (bool, usize) {
        let key = self.tiling.key(entry);
        let is_letters = !key.is_empty() && self.tiling.first_sign(&key).is_none();
        (is_letters, letters_of(&key).count())
    }
}

/// Where in a file something is, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Location {
    File,
    Line(usize),
    /// An item of an array or an object.
    Item(usize),
}

/// The remarks on one file.
pub(super) struct Log<'a> {
    name: &'a str,
    remarks: Vec<Remark>,
}

impl<'a> Log<'a> {
    pub fn new(name: &'a str) -> Self {
        Self { name, remarks: Vec::new() }
    }

    pub fn name(&self) -> &str {
        self.name
    }

    pub fn note(&mut self, location: Location, text: impl Display) {
        self.remarks.push(Remark::Note(self.locate(location, text)));
    }

    pub fn note_with_remedy<'r>(
        &mut self,
        location: Location,
        text: impl Display,
        remedy: impl Into<Option<&'r str>>,
    ) {
        self.remarks.push(Remark::Note(self.advise(location, text, remedy.into())));
    }

    pub fn warn(&mut self, location: Location, text: impl Display) {
        self.remarks.push(Remark::Warning(self.locate(location, text)));
    }

    pub fn warn_with_remedy<'r>(
        &mut self,
        location: Location,
        text: impl Display,
        remedy: impl Into<Option<&'r str>>,
    ) {
        self.remarks.push(Remark::Warning(self.advise(location, text, remedy.into())));
    }

    pub fn error(&self, location: Location, text: impl Display) -> Error {
        Error::from_message(ErrorKind::BadInput, self.locate(location, text))
    }

    pub fn too_large(&self, text: impl Display) -> Error {
        Error::from_message(ErrorKind::TooLarge, self.locate(Location::File, text))
    }

    /// Refuses a file that has given too many `words`.
    pub fn check_words(&self, words: usize) -> Result<()> {
        if words > WordList::MAX_WORDS {
            return Err(self.too_large("it is past the limit of 1,000,000 words"));
        }
        Ok(())
    }

    /// Puts the file's name on an error from elsewhere.
    pub fn adopt(&self, error: Error) -> Error {
        error.within(self.name)
    }

    pub fn into_remarks(self) -> Vec<Remark> {
        self.remarks
    }

    fn advise(&self, location: Location, text: impl Display, remedy: Option<&str>) -> Message {
        let message = self.locate(location, text);
        match remedy {
            Some(remedy) => message.with_remedy(remedy),
            None => message,
        }
    }

    fn locate(&self, location: Location, text: impl Display) -> Message {
        Message::new(match location {
            Location::File => format!("{}: {text}", self.name),
            Location::Line(line) => format!("{}, line {line}: {text}", self.name),
            Location::Item(item) => format!("{}, item {item}: {text}", self.name),
        })
    }
}

/// Entries with the same flaw. However many there are, they make one remark.
#[derive(Default)]
pub(super) struct Flawed {
    pub first: Option<(Location, String)>,
    pub count: usize,
}

impl Flawed {
    pub fn add(&mut self, location: Location, entry: &str) {
        self.first.get_or_insert_with(|| (location, entry.to_owned()));
        self.count += 1;
    }

    /// A remark such as `"cran" has 4 letters (and 2 more like it)`, where `flaw` is `has 4
    /// letters`, and the location of the entry that it quotes.
    pub fn describe(&self, flaw: impl Display) -> Option<(Location, String)> {
        let (location, entry) = self.first.as_ref()?;
        let others = match self.count - 1 {
            0 => String::new(),
            more => format!(" (and {more} more like it)"),
        };
        Some((*location, format!("{} {flaw}{others}", quoted(entry))))
    }

    pub fn warn(&self, log: &mut Log, flaw: impl Display) {
        if let Some((location, text)) = self.describe(flaw) {
            log.warn(location, text);
        }
    }
}
