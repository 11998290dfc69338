//! A journal, read and checked.

use std::path::Path;

use super::header::{Header, Seal};
use super::line::Line;
use super::refusal::{error_at, untrue};
use crate::Result;
use crate::search::Shard;
use crate::wording::quoted;

/// Room for several lines on each of a million guesses.
pub(super) const MAX_BYTES: u64 = 1 << 30;

pub(super) struct Contents {
    /// The last header. All are of one puzzle. There is none if the writer died before it had
    /// written one.
    pub header: Option<(Header, Seal)>,
    /// The finest series of shards that a header names.
    pub series: Shard,
    /// The lines, each with its number.
    pub lines: Vec<(usize, Line)>,
    /// The bytes before a torn last line.
    pub whole: usize,
}

impl Contents {
    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self> {
        let mut contents = Self { header: None, series: Shard::WHOLE, lines: Vec::new(), whole: 0 };
        for (number, text) in (1..).zip(bytes.split_inclusive(|&byte| byte == b'\n')) {
            let record = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).trim_ascii();
            match contents.add(number, record) {
                Ok(()) => contents.whole += text.len(),
                Err(_) if !text.ends_with(b"\n") && is_torn(number, text) => {}
                Err(why) => return Err(error_at(path, Some(number), why)),
            }
        }
        Ok(contents)
    }

    /// An error advises only edits after which no line can be taken for one of another puzzle.
    fn add(&mut self, number: usize, record: &[u8]) -> Result<(), String> {
        const DELETE: &str = "this line is damaged, or is of another puzzle; delete it, and its \
                              guess is searched again";
        // It may have been a header, and nothing else tells whose the unsealed lines below it are.
        const CUT: &str = "this line is damaged; delete it and every line after it, and their \
                           guesses are searched again";

        let Some((header, seal)) = &self.header else {
            if let Some(cause) = crate::files::compressed(record) {
                return Err(cause.to_owned());
            }
            return self.add_header(Header::parse(record).ok_or("this is not a jottle journal")??);
        };
        if record.is_empty() {
            return Ok(());
        }
        let Ok(line) = serde_json::from_slice::<Line>(record) else {
            let advice = if header.is_sealed() { DELETE } else { CUT };
            return self.add_header(Header::parse(record).ok_or(advice)??);
        };
        let is_checked = line.has_seal(*seal) || !header.is_sealed() && line.has_plain_check();
        if !is_checked {
            return Err(DELETE.to_owned());
        }
        if !line.is_possible_under(header) {
            let word = &line.word;
            return Err(untrue(format_args!(
                "the header's puzzle cannot give {} this value",
                quoted(word)
            )));
        }
        self.lines.push((number, line));
        Ok(())
    }

    fn add_header(&mut self, header: Header) -> Result<(), String> {
        let above = self.header.as_ref();
        if let Some(difference) = above.and_then(|(above, _)| header.difference(above)) {
            return Err(format!(
                "the journal of another puzzle starts here: {difference}; the two cannot be \
                 joined, so use the files that they came from"
            ));
        }
        self.series = self.series.max(header.shard());
        let seal = header.seal();
        self.header = Some((header, seal));
        Ok(())
    }
}

/// Whether a last line, which has no line feed and cannot be used, was cut short by a crash.
fn is_torn(number: usize, text: &[u8]) -> bool {
    if number == 1 {
        return Header::is_torn(text);
    }
    serde_json::from_slice::<serde::de::IgnoredAny>(text).is_err()
}
