//! From text to rows of cells.

use super::cell::{is_letters, is_number, tidy, without_comment};
use super::json;
use super::log::{Log, Place};
use super::row::Row;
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
    Separated(&'a str, char),
    Json(Vec<Row>),
}

impl<'a> Rows<'a> {
    pub fn of(text: &'a str, log: &Log) -> Result<Self> {
        let trimmed = text.trim();
        if !trimmed.starts_with(['[', '{']) {
            return Ok(Self::of_text(text));
        }
        // A list copied from a program has the brackets of JSON, but not its quotes or commas.
        let bracketed = trimmed.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        match (json::rows(text, log), bracketed) {
            (Ok(rows), _) => Ok(Self::Json(rows)),
            (Err(_), Some(list)) if !list.contains(['[', '{', '\\']) => Ok(Self::of_text(list)),
            (Err(error), _) => Err(error),
        }
    }

    /// Splits at the first separator that half of the lines have, or else at spaces.
    fn of_text(text: &'a str) -> Self {
        let lines = text.lines().map(without_comment).filter(|line| !line.trim().is_empty());
        let sample: Vec<_> = lines.take(SAMPLE).collect();
        let is_usual = |&separator: &char| {
            2 * sample.iter().filter(|line| separates(separator, line)).count() >= sample.len()
        };
        match SEPARATORS.into_iter().find(is_usual) {
            Some(separator) => Self::Separated(text, separator),
            None => Self::Spaced(text),
        }
    }

    /// The first rows.
    pub fn sample(&self, log: &Log) -> Result<Vec<Row>> {
        let (mut sample, mut room) = (Vec::new(), MAX_CELLS);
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
        let mut offer = |place, cells: &mut dyn Iterator<Item = &str>| {
            let mut cells: Vec<_> = cells.map(tidy).take(MAX_CELLS + 1).collect();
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
            Self::Separated(text, separator) => visit_records(text, separator, log, offer)?,
            Self::Json(ref rows) => {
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

/// Calls `visit` on each CSV record, less any comment, while it returns true.
fn visit_records(
    text: &str,
    separator: char,
    log: &Log,
    mut visit: impl FnMut(Place, &mut dyn Iterator<Item = &str>) -> Result<bool>,
) -> Result<()> {
    // A record is parsed whole, so its size is checked first.
    if text
        .lines()
        .any(|line| line.len() > MAX_CELLS && line.matches(separator).count() > MAX_CELLS)
    {
        return Err(too_wide(log));
    }
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator as u8)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    let (mut start, mut next_line) = (0, 1);
    while reader.read_record(&mut record).map_err(|error| log.error(Place::File, error))? {
        // What was consumed is the record, after any blank lines.
        let end = reader.position().byte() as usize;
        let consumed = text.get(start..end).unwrap_or_default();
        let own = consumed.trim_start_matches('\n');
        let place = Place::Line(next_line + consumed.len() - own.len());
        (start, next_line) = (end, next_line + consumed.matches('\n').count());

        let ends_in_quotes = |text: &str| text.matches('"').count() % 2 == 1;
        if ends_in_quotes(own) && record.as_slice().contains('\n') {
            return Err(log.error(place, "a quotation mark is never closed; close or remove it"));
        }
        // A `#` inside quotes is text.
        let has_comment = !ends_in_quotes(without_comment(own));
        let mut in_comment = false;
        let mut cells = record.iter().map_while(|cell| {
            let kept = if has_comment { without_comment(cell) } else { cell };
            (!std::mem::replace(&mut in_comment, kept.len() < cell.len())).then_some(kept)
        });
        if !visit(place, &mut cells)? {
            break;
        }
    }
    Ok(())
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
