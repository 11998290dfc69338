//! From text to rows of cells.

use super::cell::{CellRow, is_letters, is_number, tidy, without_comment};
use super::code;
use super::context::{Location, Log, ReadOptions};
use crate::{Error, Result};

/// A file's form is judged by this many of its first rows.
const SAMPLE: usize = 1000;

/// In order of precedence: where there are semicolons, a comma is a decimal mark.
const SEPARATORS: [char; 5] = ['\t', ';', '|', ',', ':'];

/// Room for the longest list on one line, and a bound on the memory that a row takes.
const MAX_CELLS: usize = 2_000_000;

/// A file's rows. Text is split anew on each pass, so a large file is never held as cells.
pub(super) enum Rows<'a> {
    /// Lines whose cells have spaces between them.
    Spaced(&'a str),
    Separated(CsvRecords<'a>),
    /// A Hunspell dictionary: a count, and then a stem and its flags on each line.
    Stems(&'a str),
    /// The items of a list in JSON or a program.
    Literals(Vec<CellRow>),
    /// Words to take as they stand.
    Verbatim(Vec<CellRow>),
}

impl<'a> Rows<'a> {
    pub fn of(text: &'a str, options: &ReadOptions, log: &mut Log) -> Result<Self> {
        if is_hunspell(text) {
            let note = "took the stems of this Hunspell dictionary, without their affixes; \
                        Hunspell's unmunch lists every form";
            log.note(Location::File, note);
            return Ok(Self::Stems(text));
        }
        if !code::is_code(text) {
            return Self::of_text(text, log);
        }
        // A list copied from a screen has brackets, but perhaps no quotes or only curly ones.
        let inner = text.split_once('[').and_then(|(_, rest)| rest.rsplit_once(']'));
        let bare =
            inner.map(|(inner, _)| inner).filter(|list| !list.contains(['[', '{', '(', '"']));
        match (code::rows(text, options, log), bare) {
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
        CsvRecords::new(text, separator, log).map(Self::Separated)
    }

    /// The first rows.
    pub fn sample(&self, log: &Log) -> Result<Vec<CellRow>> {
        let mut sample = Vec::new();
        let mut room = MAX_CELLS;
        self.visit_while(log, &mut |location, cells| {
            sample.push(CellRow {
                location,
                cells: cells.iter().map(|&cell| cell.to_owned()).collect(),
            });
            room = room.saturating_sub(cells.len());
            Ok(sample.len() < SAMPLE && room > 0)
        })?;
        Ok(sample)
    }

    /// Calls `visit` on the tidied cells of each row that has any, while it returns true.
    pub fn visit_while(
        &self,
        log: &Log,
        visit: &mut dyn FnMut(Location, &[&str]) -> Result<bool>,
    ) -> Result<()> {
        let tidied = if let Self::Verbatim(_) = self { str::trim } else { tidy };
        let mut offer = |location, cells: &mut dyn Iterator<Item = &str>| {
            let mut cells: Vec<_> = cells.map(tidied).take(MAX_CELLS + 1).collect();
            if cells.len() > MAX_CELLS {
                return Err(too_wide(log));
            }
            while cells.pop_if(|cell| cell.is_empty()).is_some() {}
            if cells.is_empty() { Ok(true) } else { visit(location, &cells) }
        };
        match *self {
            Self::Spaced(text) => {
                for (line, number) in text.lines().zip(1..) {
                    let cells = without_comment(line).split_whitespace();
                    let mut cells = cells.filter(|cell| !tidy(cell).is_empty());
                    if !offer(Location::Line(number), &mut cells)? {
                        break;
                    }
                }
            }
            Self::Stems(text) => {
                for (line, number) in text.lines().zip(1..).skip(1) {
                    if !offer(Location::Line(number), &mut std::iter::once(stem(line)))? {
                        break;
                    }
                }
            }
            Self::Separated(records) => records.visit_while(log, &mut offer)?,
            Self::Literals(ref rows) | Self::Verbatim(ref rows) => {
                for row in rows {
                    if !offer(row.location, &mut row.cells.iter().map(String::as_str))? {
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
    // Tabs that only indent or pad a line do not divide it.
    let line = line.trim();
    let is_in_number = |(at, _): (usize, &str)| {
        line[..at].ends_with(|symbol: char| symbol.is_ascii_digit())
            && line[at + 1..].starts_with(|symbol: char| symbol.is_ascii_digit())
    };
    match (separator, line.split_once(separator)) {
        (_, None) => false,
        // The comma of `crane 5,200` is part of a number.
        (',', _) => !(line.contains(' ') && line.match_indices(',').all(is_in_number)),
        // A colon divides `crane: 5200`, but not `12:30`.
        (':', Some((word, count))) => is_letters(tidy(word)) && is_number(tidy(count)),
        _ => true,
    }
}

/// Takes the cells of a record, and says whether to go on to the next.
type CellsVisitor<'v> = dyn FnMut(Location, &mut dyn Iterator<Item = &str>) -> Result<bool> + 'v;

/// CSV, or like text whose cells stand between tabs, semicolons, bars or colons.
#[derive(Clone, Copy)]
pub(super) struct CsvRecords<'a> {
    text: &'a str,
    separator: char,
    /// Whether a quotation mark can hold a cell together.
    has_quoting: bool,
}

impl<'a> CsvRecords<'a> {
    /// Takes quotation marks as text if some would otherwise swallow the rows after them.
    fn new(text: &'a str, separator: char, log: &mut Log) -> Result<Self> {
        let mut records = Self { text, separator, has_quoting: true };
        let mut stray = None;
        if text.contains('"') {
            records.each(log, &mut |location, own, record| {
                if !record.as_slice().contains('\n') {
                    return Ok(true);
                }
                if ends_in_quotes(own) && separator == ',' {
                    let text = "a quotation mark is never closed; close or remove it";
                    return Err(log.error(location, text));
                }
                stray = swallows_rows(own, separator).then_some(location);
                Ok(stray.is_none())
            })?;
        }
        if let Some(location) = stray {
            log.note(
                location,
                "a quotation mark does not close with its cell, so all are read as text",
            );
            records.has_quoting = false;
        }
        Ok(records)
    }

    /// Calls `visit` on the cells of each record, less any comment, while it returns true.
    fn visit_while(self, log: &Log, visit: &mut CellsVisitor) -> Result<()> {
        self.each(log, &mut |location, own, record| {
            // A `#` inside quotes is text.
            let has_comment = !ends_in_quotes(without_comment(own));
            let mut in_comment = false;
            let mut cells = record.iter().map_while(|cell| {
                let kept = if has_comment { without_comment(cell) } else { cell };
                (!std::mem::replace(&mut in_comment, kept.len() < cell.len())).then_some(kept)
            });
            visit(location, &mut cells)
        })
    }

    /// Calls `visit` on each record and the text that it was made of, while it returns true.
    fn each(
        self,
        log: &Log,
        visit: &mut dyn FnMut(Location, &str, &csv::StringRecord) -> Result<bool>,
    ) -> Result<()> {
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(self.separator as u8)
            .quoting(self.has_quoting)
            .has_headers(false)
            .flexible(true)
            .from_reader(self.text.as_bytes());
        let mut record = csv::StringRecord::new();
        let mut start = 0;
        let mut next_line = 1;
        while reader.read_record(&mut record).map_err(|error| log.error(Location::File, error))? {
            // What was consumed is the record, after any blank lines.
            let end = reader.position().byte() as usize;
            let consumed = self.text.get(start..end).unwrap_or_default();
            let own = consumed.trim_start_matches('\n');
            let location = Location::Line(next_line + consumed.len() - own.len());
            (start, next_line) = (end, next_line + consumed.matches('\n').count());
            if !visit(location, own, &record)? {
                break;
            }
        }
        Ok(())
    }
}

fn ends_in_quotes(text: &str) -> bool {
    text.matches('"').count() % 2 == 1
}

/// Whether a record of several lines is really several rows, which a stray quotation mark has
/// joined.
///
/// There are three signs of that. The quotation never ends, or it ends in the middle of a cell, or
/// each line in it has a separator with no space after it, which is not how prose uses commas.
fn swallows_rows(record: &str, separator: char) -> bool {
    let mut after_quotes = record.split('"').step_by(2).skip(1);
    let ends_cell = |after: &str| {
        let after = after.trim_start_matches(' ');
        after.is_empty() || after.starts_with([separator, '\n', '#'])
    };
    let is_cut = |line: &str| line.split(separator).skip(1).any(|cell| !cell.starts_with(' '));
    ends_in_quotes(record)
        || !after_quotes.all(ends_cell)
        || record.split('"').skip(1).step_by(2).any(|cell| {
            let mut later = cell.lines().skip(1).filter(|line| !line.is_empty()).peekable();
            later.peek().is_some() && later.all(is_cut)
        })
}
