//! The records of CSV and its kin.

use super::cell::without_comment;
use super::log::{Log, Place};
use crate::Result;

/// Text whose cells stand between separators.
#[derive(Clone, Copy)]
pub(super) struct Records<'a> {
    text: &'a str,
    separator: char,
    /// Whether a quotation mark can hold a cell together.
    has_quoting: bool,
}

impl<'a> Records<'a> {
    /// Takes quotation marks as text if some would otherwise swallow the rows after them.
    pub fn new(text: &'a str, separator: char, log: &mut Log) -> Result<Self> {
        let mut records = Self { text, separator, has_quoting: true };
        let mut stray = None;
        if text.contains('"') {
            records.each(log, |place, own, record| {
                if !record.as_slice().contains('\n') {
                    return Ok(true);
                }
                if ends_in_quotes(own) && separator == ',' {
                    let text = "a quotation mark is never closed; close or remove it";
                    return Err(log.error(place, text));
                }
                stray = swallows_rows(own, separator).then_some(place);
                Ok(stray.is_none())
            })?;
        }
        if let Some(place) = stray {
            log.note(
                place,
                "a quotation mark does not close with its cell, so all are read as text",
            );
            records.has_quoting = false;
        }
        Ok(records)
    }

    /// Calls `visit` on the cells of each record, less any comment, while it returns true.
    pub fn visit_while(
        self,
        log: &Log,
        mut visit: impl FnMut(Place, &mut dyn Iterator<Item = &str>) -> Result<bool>,
    ) -> Result<()> {
        self.each(log, |place, own, record| {
            // A `#` inside quotes is text.
            let has_comment = !ends_in_quotes(without_comment(own));
            let mut in_comment = false;
            let mut cells = record.iter().map_while(|cell| {
                let kept = if has_comment { without_comment(cell) } else { cell };
                (!std::mem::replace(&mut in_comment, kept.len() < cell.len())).then_some(kept)
            });
            visit(place, &mut cells)
        })
    }

    /// Calls `visit` on each record and the text that it was made of, while it returns true.
    fn each(
        self,
        log: &Log,
        mut visit: impl FnMut(Place, &str, &csv::StringRecord) -> Result<bool>,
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
        while reader.read_record(&mut record).map_err(|error| log.error(Place::File, error))? {
            // What was consumed is the record, after any blank lines.
            let end = reader.position().byte() as usize;
            let consumed = self.text.get(start..end).unwrap_or_default();
            let own = consumed.trim_start_matches('\n');
            let place = Place::Line(next_line + consumed.len() - own.len());
            (start, next_line) = (end, next_line + consumed.matches('\n').count());
            if !visit(place, own, &record)? {
                break;
            }
        }
        Ok(())
    }
}

fn ends_in_quotes(text: &str) -> bool {
    text.matches('"').count() % 2 == 1
}

/// Whether a record of several lines is really several rows: a quotation ends in the middle of a
/// cell, or never, or each line has its share of separators and those are not the commas of prose.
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
