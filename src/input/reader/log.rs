//! What the reader has to say about a file.

use std::fmt::Display;

use crate::wording::quoted;
use crate::{Error, ErrorKind, Message, Remark, Result, WordList};

/// Where in a file something is, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    File,
    Line(usize),
    /// Of an array or an object.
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

    pub fn note(&mut self, place: Place, text: impl Display) {
        self.remarks.push(Remark::Note(self.locate(place, text)));
    }

    pub fn note_with_remedy<'r>(
        &mut self,
        place: Place,
        text: impl Display,
        remedy: impl Into<Option<&'r str>>,
    ) {
        self.remarks.push(Remark::Note(self.advise(place, text, remedy.into())));
    }

    pub fn warn(&mut self, place: Place, text: impl Display) {
        self.remarks.push(Remark::Warning(self.locate(place, text)));
    }

    pub fn warn_with_remedy<'r>(
        &mut self,
        place: Place,
        text: impl Display,
        remedy: impl Into<Option<&'r str>>,
    ) {
        self.remarks.push(Remark::Warning(self.advise(place, text, remedy.into())));
    }

    pub fn error(&self, place: Place, text: impl Display) -> Error {
        Error::from_message(ErrorKind::BadInput, self.locate(place, text))
    }

    pub fn too_large(&self, text: impl Display) -> Error {
        Error::from_message(ErrorKind::TooLarge, self.locate(Place::File, text))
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

    fn advise(&self, place: Place, text: impl Display, remedy: Option<&str>) -> Message {
        let message = self.locate(place, text);
        match remedy {
            Some(remedy) => message.with_remedy(remedy),
            None => message,
        }
    }

    fn locate(&self, place: Place, text: impl Display) -> Message {
        Message::new(match place {
            Place::File => format!("{}: {text}", self.name),
            Place::Line(line) => format!("{}, line {line}: {text}", self.name),
            Place::Item(item) => format!("{}, item {item}: {text}", self.name),
        })
    }
}

/// Entries with the same flaw. However many there are, they make one remark.
#[derive(Default)]
pub(super) struct Flawed {
    pub first: Option<(Place, String)>,
    pub count: usize,
}

impl Flawed {
    pub fn add(&mut self, place: Place, entry: &str) {
        self.first.get_or_insert_with(|| (place, entry.to_owned()));
        self.count += 1;
    }

    /// The first entry, whose `flaw` completes a sentence about it, and a count of the rest.
    pub fn describe(&self, flaw: impl Display) -> Option<(Place, String)> {
        let (place, entry) = self.first.as_ref()?;
        let others = match self.count - 1 {
            0 => String::new(),
            more => format!(" (and {more} more like it)"),
        };
        Some((*place, format!("{} {flaw}{others}", quoted(entry))))
    }

    pub fn warn(&self, log: &mut Log, flaw: impl Display) {
        if let Some((place, text)) = self.describe(flaw) {
            log.warn(place, text);
        }
    }
}
