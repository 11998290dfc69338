//! The library's errors, remarks and results, in Python's terms.

use std::sync::Mutex;

use jottle::commands::{Column, Hooks, Report, Section};
use jottle::tree::TreeFormat;
use jottle::{Error, ErrorKind, Message, Puzzle, Remark, Setting};
use pyo3::prelude::*;

use crate::job::lock;

/// A message, with its options spelt as keyword arguments.
pub fn spelt(message: &Message) -> String {
    message.spelt(|Setting { name, value }| {
        let name = name.replace('-', "_");
        Some(match value.as_deref() {
            None => format!("{name}="),
            Some("true") => format!("{name}=True"),
            Some(value) => format!("{name}={value:?}"),
        })
    })
}

/// The exception of `jottle.errors` for an error.
pub fn raise(py: Python, error: &Error) -> PyErr {
    let class = match error.kind() {
        ErrorKind::BadInput => "BadInputError",
        ErrorKind::UnknownWord => "UnknownWordError",
        ErrorKind::IllegalGuess => "IllegalGuessError",
        ErrorKind::NothingFits => "NothingFitsError",
        ErrorKind::WrongTree => "WrongTreeError",
        ErrorKind::TooLarge => "TooLargeError",
        ErrorKind::Io => "FileError",
        ErrorKind::OutOfTime => "OutOfTimeError",
        _ => "JottleError",
    };
    let (errors, message) = (py.import("jottle.errors"), spelt(error.message()));
    let made = errors.and_then(|errors| match error.path() {
        Some(path) if error.kind() == ErrorKind::Io => {
            errors.call_method1(class, (message, error.raw_os_error(), path.as_os_str()))
        }
        _ => errors.call_method1(class, (message,)),
    });
    made.map_or_else(|failure| failure, PyErr::from_value)
}

/// Hands a note to the logger, or a warning to `warnings`.
pub fn announce(py: Python, remark: &Remark) -> PyResult<()> {
    let function = if let Remark::Note(_) = remark { "note" } else { "warn" };
    py.import("jottle._notices")?.call_method1(function, (spelt(remark.message()),)).map(drop)
}

/// Hooks that keep remarks from any thread, until Python's own thread announces them.
#[derive(Default)]
pub struct Mailbox(Mutex<Vec<Remark>>);

impl Hooks for Mailbox {
    fn remark(&self, remark: Remark) {
        lock(&self.0).push(remark);
    }
}

impl Mailbox {
    /// Announces the remarks so far, and then gives the `result` of the work that made them.
    pub fn deliver<T>(&self, py: Python, result: jottle::Result<T>) -> PyResult<T> {
        let remarks = std::mem::take(&mut *lock(&self.0));
        remarks.iter().try_for_each(|remark| announce(py, remark))?;
        result.map_err(|error| raise(py, &error))
    }
}

/// A result in the forms that its Python class shows. It arrives as a `dict`.
#[derive(IntoPyObject)]
pub struct Outcome {
    /// As the command line prints it.
    json: String,
    heading: String,
    /// Each column's name, and whether it has numbers.
    columns: Vec<(&'static str, bool)>,
    cells: Vec<Vec<String>>,
    /// What goes under the table.
    remarks: Vec<String>,
    /// Its tree and its games, as JSON.
    tree: Option<String>,
    pub games: Option<String>,
}

impl Outcome {
    /// The `puzzle` is needed for a result that may have a tree or games.
    pub fn new(report: &dyn Report, puzzle: Option<&Puzzle>) -> Self {
        let (mut headings, mut remarks) = (Vec::new(), Vec::new());
        for section in report.sections() {
            match section {
                Section::Heading(text) => headings.push(text),
                Section::Line(text)
                | Section::Paragraph(text)
                | Section::Caveat(text)
                | Section::Note(text) => remarks.push(spelt(&text)),
                _ => {}
            }
        }
        let table = report.table();
        let column = |column: &Column| (column.name(), matches!(column, Column::Number(_)));
        let tree = report.tree().zip(puzzle);
        Self {
            json: report.json(),
            heading: headings.join("; "),
            columns: table.columns().iter().map(column).collect(),
            cells: table.rows().to_vec(),
            remarks,
            tree: tree.map(|(tree, puzzle)| tree.render(puzzle, TreeFormat::Json)),
            games: puzzle.and_then(|puzzle| report.games_json(puzzle)),
        }
    }
}
