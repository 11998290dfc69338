//! The journal's lines. `docs/long-runs.md` describes them for users.

use std::path::Path;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::puzzle::Identity;
use crate::search::model::Total;
use crate::search::root::{Entry, Ledger, Score};
use crate::search::{Shard, Status};
use crate::{Error, Position, Result};

const FORMAT: &str = "jottle-journal";
const VERSION: u32 = 1;

/// The first line.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Header {
    format: String,
    version: u32,
    pub puzzle: Identity,
    pub candidates: usize,
    /// The number of legal guesses at the position.
    pub openers: usize,
    /// The shard that the journal was started for.
    pub shard: String,
}

impl Header {
    pub(super) fn new(position: &Position, shard: Shard) -> Self {
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            puzzle: position.identity(),
            candidates: position.candidate_count(),
            openers: position.legal_guesses().count(),
            shard: shard.to_string(),
        }
    }

    /// How the puzzle or position differs from `other`'s, if it does.
    pub(super) fn difference(&self, other: &Self) -> Option<String> {
        let counts = (self.candidates, self.openers) != (other.candidates, other.openers);
        self.puzzle
            .difference(&other.puzzle)
            .or(counts.then(|| "its counts of words differ".to_owned()))
    }
}

/// Every further line: one first guess.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Line {
    pub word: String,
    total: Option<u32>,
    status: Status,
    /// Its place among the legal guesses, from 0, and whether it can be the answer. With these,
    /// journals can be merged without the lists.
    pub place: usize,
    pub candidate: bool,
    /// A hash of the rest, so that a changed digit cannot pass for a proof.
    check: String,
}

impl Line {
    pub(super) fn new(word: &str, place: usize, candidate: bool, value: Value) -> Self {
        let (total, status) = value.as_row();
        let line =
            Self { word: word.to_owned(), total, status, place, candidate, check: String::new() };
        Self { check: line.checksum(), ..line }
    }

    fn checksum(&self) -> String {
        let Self { word, status, place, candidate, .. } = self;
        let text = format!("{word} {} {status} {place} {candidate}", self.total.unwrap_or(0));
        format!("{:08x}", xxh3_64(text.as_bytes()) as u32)
    }

    pub(super) fn value(&self) -> Value {
        let at_least = self.total.map_or(Total::IMPOSSIBLE, Total::from);
        Value { at_least, is_exact: self.status != Status::AtLeast }
    }

    fn is_sound(&self) -> bool {
        self.check == self.checksum()
            && matches!(
                (self.status, self.total),
                (Status::Exact | Status::AtLeast, Some(_)) | (Status::Impossible, None)
            )
    }
}

/// What is proven about a first guess. A greater value says more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Value {
    pub at_least: Total,
    pub is_exact: bool,
}

impl Value {
    /// What a line can say of an entry. A total that is too large for one is kept as a bound.
    pub(super) fn of(entry: &Entry) -> Self {
        let at_least = entry.at_least().total;
        if at_least.is_possible() && at_least.number().is_none() {
            return Self { at_least: u32::MAX.into(), is_exact: false };
        }
        Self { at_least, is_exact: entry.is_exact() }
    }

    /// Both facts together, unless they cannot both be true.
    pub(super) fn and(self, other: Self) -> Option<Self> {
        let both = self.max(other);
        let agrees = |value: Self| !value.is_exact || value.at_least == both.at_least;
        (agrees(self) && agrees(other)).then_some(both)
    }

    pub(super) fn has_strategy(self) -> bool {
        self.is_exact && self.at_least.is_possible()
    }

    pub(super) fn as_row(self) -> (Option<u32>, Status) {
        if !self.at_least.is_possible() {
            return (None, Status::Impossible);
        }
        (self.at_least.number(), if self.is_exact { Status::Exact } else { Status::AtLeast })
    }

    /// Tells `ledger`, which has one cap, this about one of its entries, unless the ledger knows
    /// that it is false.
    pub(super) fn enter(self, ledger: &mut Ledger, index: usize) -> Result<(), Refuted> {
        let cap = ledger.last_cap;
        if self.has_strategy() && self.at_least < ledger.entries()[index].total_at_least(cap) {
            return Err(Refuted);
        }
        ledger.prove_at_least(index, cap, self.at_least);
        if self.has_strategy() {
            ledger.find_strategy(index, Score { cap, total: self.at_least }, None);
        }
        Ok(())
    }
}

/// A total is lower than the number of candidates allows.
pub(super) struct Refuted;

impl Refuted {
    pub(super) fn error(self, path: &Path, word: &str) -> Error {
        let why = format!("no strategy has a total as low as that of {word:?}");
        Error::bad_input(format!("{}: the journal is damaged: {why}", path.display()))
    }
}

pub(super) fn to_line(record: &impl Serialize) -> String {
    serde_json::to_string(record).expect("a record has only strings and numbers") + "\n"
}

/// A journal, read.
pub(super) struct Contents {
    /// Missing if the writer died before it had written one.
    pub header: Option<Header>,
    /// The lines, each with its number.
    pub lines: Vec<(usize, Line)>,
    /// The bytes before a torn last line.
    pub whole: usize,
}

impl Contents {
    pub(super) fn parse(path: &Path, bytes: &[u8]) -> Result<Self> {
        let mut contents = Self { header: None, lines: Vec::new(), whole: 0 };
        for (number, text) in (1..).zip(bytes.split_inclusive(|&byte| byte == b'\n')) {
            let record = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).trim_ascii();
            match contents.add(number, record) {
                Ok(()) => contents.whole += text.len(),
                Err(_) if !text.ends_with(b"\n") && (number > 1 || is_torn_header(text)) => {}
                Err(why) => {
                    return Err(Error::bad_input(format!(
                        "{}, line {number}: {why}",
                        path.display()
                    )));
                }
            }
        }
        Ok(contents)
    }

    fn add(&mut self, number: usize, record: &[u8]) -> Result<(), String> {
        let Some(header) = &self.header else {
            return parse_header(record).map(|header| self.header = Some(header));
        };
        if !record.is_empty() {
            let line = serde_json::from_slice(record).ok();
            let line = line.filter(|line: &Line| line.is_sound() && line.place < header.openers);
            self.lines.push((
                number,
                line.ok_or("this line is damaged; delete it, and its guess is searched again")?,
            ));
        }
        Ok(())
    }
}

fn parse_header(record: &[u8]) -> Result<Header, String> {
    let fields: serde_json::Value = serde_json::from_slice(record).unwrap_or_default();
    if fields["format"] != FORMAT {
        return Err("this is not a jottle journal".to_owned());
    }
    if fields["version"] != VERSION {
        let version = &fields["version"];
        return Err(format!(
            "the journal has format version {version}, and this jottle reads version {VERSION}; upgrade it"
        ));
    }
    let header: Option<Header> = serde_json::from_value(fields).ok();
    let words = 1..=crate::WordList::MAX_WORDS;
    let sound = header
        .filter(|header| words.contains(&header.openers) && words.contains(&header.candidates));
    sound.ok_or_else(|| "the journal's header is damaged".to_owned())
}

/// Whether `text` is the start of a header and no more, rather than some other file.
fn is_torn_header(text: &[u8]) -> bool {
    let start = format!("{{\"format\":\"{FORMAT}\",");
    let cut_short =
        serde_json::from_slice::<serde_json::Value>(text).is_err_and(|error| error.is_eof());
    cut_short && text.iter().zip(start.bytes()).all(|(&a, b)| a == b)
}
