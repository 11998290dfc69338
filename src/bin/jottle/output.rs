//! Results on stdout, and notes, warnings and errors on stderr.
//!
//! Printing does not fail, since a closed pipe must not keep a command from writing its files. The
//! first failure is kept, and [`check`] reports it at the end.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;

use anstyle::{AnsiColor, Style};
use jottle::commands::Section;
use jottle::{Error, ErrorKind, Message, Result, Setting};
use textwrap::WordSplitter;

use crate::{drawing, progress};

/// The columns that text is wrapped to.
pub const WIDTH: usize = 79;

static FAILURE: OnceLock<io::Error> = OnceLock::new();

/// Whether a person is reading stdout.
pub fn is_terminal() -> bool {
    io::stdout().is_terminal()
}

/// Writes `bytes` to stdout as they are.
pub fn write(bytes: &[u8]) {
    write_to(&mut io::stdout(), bytes);
}

/// Prints `text` and a line break. Colour is dropped off a terminal and under `NO_COLOR`.
pub fn print(text: impl Display) {
    write_to(&mut anstream::stdout(), format!("{text}\n").as_bytes());
}

fn write_to(stdout: &mut dyn Write, bytes: &[u8]) {
    if let Err(error) = stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        FAILURE.get_or_init(|| error);
    }
}

pub fn has_failed() -> bool {
    FAILURE.get().is_some()
}

/// Fails if printing did, unless that only means that a reader such as `head` had seen enough.
pub fn check() -> Result<()> {
    match FAILURE.get().filter(|error| error.kind() != io::ErrorKind::BrokenPipe) {
        Some(error) => Err(Error::new(ErrorKind::Io, format!("cannot write to stdout: {error}"))),
        None => Ok(()),
    }
}

pub fn print_section(section: &Section) {
    match section {
        Section::ScreenHeading(_) if !is_terminal() => {}
        Section::Heading(text) | Section::ScreenHeading(text) => print_heading(text),
        Section::Table(table) if table.rows().is_empty() => {}
        Section::Table(table) => print(drawing::table(table)),
        Section::Line(message) | Section::Caveat(message) => print(spelt(message)),
        Section::Paragraph(message) => print(wrapped(&spelt(message))),
        Section::Note(message) => note(message),
        Section::Reply(row) if is_terminal() => print(drawing::row(row)),
        Section::Reply(row) => print(row.reply),
        Section::Bars { strategy, secrets, bins } => print(drawing::bars(strategy, secrets, bins)),
        Section::Gap => print(""),
    }
}

/// Prints a dim line above a result.
pub fn print_heading(text: &str) {
    let dim = Style::new().dimmed();
    print(format_args!("{dim}{text}{dim:#}"));
}

/// Text with its long lines wrapped at spaces.
pub fn wrapped(text: &str) -> String {
    let options = textwrap::Options::new(WIDTH).break_words(false);
    textwrap::fill(text, options.word_splitter(WordSplitter::NoHyphenation))
}

/// A message, with its options as they are typed in a shell.
pub fn spelt(message: &Message) -> String {
    // A sign by itself is quoted too, so that it is not taken for the sentence's.
    let is_plain = |value: &str| {
        value.contains(char::is_alphanumeric)
            && value.chars().all(|own| own.is_alphanumeric() || "-_./:,+".contains(own))
    };
    message.spelt(|Setting { name, value }| {
        Some(match value.as_deref() {
            None | Some("true") => format!("--{name}"),
            Some(value) if is_plain(value) => format!("--{name} {value}"),
            Some("'") => format!("--{name} \"'\""),
            Some(value) => format!("--{name} '{}'", value.replace('\'', r"'\''")),
        })
    })
}

pub fn note(message: &Message) {
    remark("note", AnsiColor::Cyan, message);
}

pub fn warning(message: &Message) {
    remark("warning", AnsiColor::Yellow, message);
}

pub fn error(message: &Message) {
    remark("error", AnsiColor::Red, message);
}

fn remark(label: &str, colour: AnsiColor, message: &Message) {
    let (style, text) = (colour.on_default().bold(), spelt(message));
    // With stderr gone, there is nowhere left to complain.
    progress::suspend(|| writeln!(anstream::stderr(), "{style}{label}:{style:#} {text}").ok());
}
