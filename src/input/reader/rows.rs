//! From text to rows of cells.

use super::cell::{is_letters, is_number, tidy, without_comment};
use super::log::{Log, Place};
use super::records::Records;
use super::row::Row;
use super::source;
use super::wanted::Wanted;
use crate::{Error, Result};

/// The rows that a file's form is judged by.
const SAMPLE: usize = 1000;

/// In order of precedence: where there are semicolons, a comma is a decimal mark.
const SEPARATORS: [char; 5] = ['\t', ';', '|', ',', ':'];

/// Room for the longest list on one line, and a bound on the memory that a row takes.
const MAX_CELLS: usize = 2_000_000;

/// A file's rows. Text is split anew on each pass, so a large file is never held as cells.
pub(super) enum Rows<'a> {
    Spaced(&'a str),
    Separated(Records<'a>),
    /// A Hunspell dictionary: a count, and then a stem and its flags on each line.
    Stems(&'a str),
    /// Of JSON or a program.
    Literals(Vec<Row>),
    /// Words to take as they stand.
    Verbatim(Vec<Row>),
}

impl<'a> Rows<'a> {
    pub fn of(text: &'a str, wanted: &Wanted, log: &mut Log) -> Result<Self> {
        if is_hunspell(text) {
            let note = "took the stems of this Hunspell dictionary, without their affixes; \
                        Hunspell's unmunch lists every form";
            log.note(Place::File, note);
            return Ok(Self::Stems(text));
        }
        if !source::is_source(text) {
            return Self::of_text(text, log);
        }
        // A list copied from a screen has brackets, but perhaps no quotes or only curly ones.
        let inner = text.split_once('[').and_then(|(_, rest)| rest.rsplit_once(']'));
        let bare =
            inner.map(|(inner, _)| inner).filter(|list| !list.contains(['[', '{', '(', '"']));
        match (source::rows(text, wanted, log), bare) {
            (Ok(Some(rows)), _) => Ok(Self::Literals(rows)),
            (_, Some(list)) => Self::of_text(list, log),
            (Ok(None), None) if text.trim_start().starts_with(['[', '{']) => {
                Ok(Self::Literals(Vec::new()))
            }
            (Ok(None), None) => Self::of_text(text, log),
            (Err(error), None) => Err(error),
        }
    }

    /// Splits at the first separator that half of the lines have, or else at spaces.
    fn of_text(text: &'a str, log: &mut Log) -> Result<Self> {
        let lines = text.lines().map(without_comment).filter(|line| !line.trim().is_empty());
        let sample: Vec<_> = lines.take(SAMPLE).collect();
        let is_usual = |&separator: &char| {
            2 * sample.iter().filter(|line| separates(separator, line)).count() >= sample.len()
        };
        let Some(separator) = SEPARATORS.into_iter().find(is_usual) else {
            return Ok(Self::Spaced(text));
        };
        // A record is parsed whole, so its size is checked first.
        let is_too_wide =
            |line: &str| line.len() > MAX_CELLS && line.matches(separator).count() > MAX_CELLS;
        if text.lines().any(is_too_wide) {
            return Err(too_wide(log));
        }
        Records::new(text, separator, log).map(Self::Separated)
    }

    /// The first rows.
    pub fn sample(&self, log: &Log) -> Result<Vec<Row>> {
        let mut sample = Vec::new();
        let mut room = MAX_CELLS;
        self.visit_while(log, |place, cells| {
            sample.push(Row { place, cells: cells.iter().map(|&cell| cell.to_owned()).collect() });
            room = room.saturating_sub(cells.len());
            Ok(sample.len() < SAMPLE && room > 0)
        })?;
        Ok(sample)
    }

    /// Calls `visit` on the tidied cells of each row that has any, while it returns true.
    pub fn visit_while(
        &self,
        log: &Log,
        mut visit: impl FnMut(Place, &[&str]) -> Result<bool>,
    ) -> Result<()> {
        let tidied = if let Self::Verbatim(_) = self { str::trim } else { tidy };
        let mut offer = |place, cells: &mut dyn Iterator<Item = &str>| {
            let mut cells: Vec<_> = cells.map(tidied).take(MAX_CELLS + 1).collect();
            if cells.len() > MAX_CELLS {
                return Err(too_wide(log));
            }
            while cells.pop_if(|cell| cell.is_empty()).is_some() {}
            if cells.is_empty() { Ok(true) } else { visit(place, &cells) }
        };
        match *self {
            Self::Spaced(text) => {
                for (line, number) in text.lines().zip(1..) {
                    let cells = without_comment(line).split_whitespace();
                    let mut cells = cells.filter(|cell| !tidy(cell).is_empty());
                    if !offer(Place::Line(number), &mut cells)? {
                        break;
                    }
                }
            }
            Self::Stems(text) => {
                for (line, number) in text.lines().zip(1..).skip(1) {
                    if !offer(Place::Line(number), &mut std::iter::once(stem(line)))? {
                        break;
                    }
                }
            }
            Self::Separated(records) => records.visit_while(log, offer)?,
            Self::Literals(ref rows) | Self::Verbatim(ref rows) => {
                for row in rows {
                    if !offer(row.place, &mut row.cells.iter().map(String::as_str))? {
                        break;
                    }
                }
            }
        }
        Ok(())
    }
}

fn is_hunspell(text: &str) -> bool {
    let mut lines = text.lines();
    let count = lines.next().and_then(|line| without_comment(line).trim().parse::<u32>().ok());
    let mut flagged = lines.take(SAMPLE).filter_map(|line| line.split_once('/'));
    count.is_some() && flagged.any(|(stem, _)| is_letters(stem))
}

/// What stands before a line's flags, and its fields such as `po:noun`. A tab opens a comment.
fn stem(line: &str) -> &str {
    let stem = without_comment(line).split(['/', '\t']).next().unwrap_or_default();
    let before_field = stem.split_once(':').and_then(|(before, _)| before.rsplit_once(' '));
    before_field.map_or(stem, |(stem, _)| stem)
}

fn too_wide(log: &Log) -> Error {
    log.too_large("a line is past the limit of 1,000,000 words")
}

/// Whether `separator` divides `line` into cells.
fn separates(separator: char, line: &str) -> bool {
    // Tabs that only indent or pad do not.
    let line = line.trim();
    let is_in_number = |(at, _): (usize, &str)| {
        line[..at].ends_with(|symbol: char| symbol.is_ascii_digit())
            && line[at + 1..].starts_with(|symbol: char| symbol.is_ascii_digit())
    };
    match (separator, line.split_once(separator)) {
        (_, None) => false,
        // Not in `crane 5,200`.
        (',', _) => !(line.contains(' ') && line.match_indices(',').all(is_in_number)),
        // In `crane: 5200`, but not in `12:30`.
        (':', Some((word, count))) => is_letters(tidy(word)) && is_number(tidy(count)),
        _ => true,
    }
}
