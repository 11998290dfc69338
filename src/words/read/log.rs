//! What the reader has to say about a file.

use std::fmt::{self, Display};

use crate::words::quoted;
use crate::{Error, ErrorKind};

/// Something that a [`Reader`](super::Reader) skipped or assumed. The text names the file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remark {
    /// A choice that is usual for a file of this kind.
    Note(String),
    /// A sign that the file is not what its author meant.
    Warning(String),
}

impl Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Note(text) | Self::Warning(text)) = self;
        f.write_str(text)
    }
}

/// Where in a file something is, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    File,
    Line(usize),
    /// Of a JSON array or object.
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

    pub fn note(&mut self, place: Place, text: impl Display) {
        self.remarks.push(Remark::Note(self.locate(place, text)));
    }

    pub fn warn(&mut self, place: Place, text: impl Display) {
        self.remarks.push(Remark::Warning(self.locate(place, text)));
    }

    pub fn error(&self, place: Place, text: impl Display) -> Error {
        Error::bad_input(self.locate(place, text))
    }

    pub fn too_large(&self, text: impl Display) -> Error {
        Error::new(ErrorKind::TooLarge, self.locate(Place::File, text))
    }

    /// Puts the file's name on an error from elsewhere.
    pub fn adopt(&self, error: Error) -> Error {
        Error::new(error.kind(), self.locate(Place::File, error))
    }

    pub fn into_remarks(self) -> Vec<Remark> {
        self.remarks
    }

    fn locate(&self, place: Place, text: impl Display) -> String {
        match place {
            Place::File => format!("{}: {text}", self.name),
            Place::Line(line) => format!("{}, line {line}: {text}", self.name),
            Place::Item(item) => format!("{}, item {item}: {text}", self.name),
        }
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

    /// Warns of the first entry, whose `flaw` completes a sentence about it, and counts the rest.
    pub fn warn(&self, log: &mut Log, flaw: impl Display) {
        let Some((place, entry)) = &self.first else { return };
        let others = match self.count - 1 {
            0 => String::new(),
            more => format!(" (and {more} more like it)"),
        };
        log.warn(*place, format_args!("{} {flaw}{others}", quoted(entry)));
    }
}
