//! The line that says which puzzle the lines below it are about.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::puzzle::Identity;
use crate::search::{Objective, Shard};
use crate::{Position, WordList};

const FORMAT: &str = "jottle-journal";

/// The version that is written. Version 2 had no weights, losses, folds or tiles, and version 1 no
/// check that ties a line to its puzzle.
const VERSION: u32 = 3;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Header {
    format: String,
    version: u32,
    pub puzzle: Identity,
    pub candidates: usize,
    /// The number of legal guesses at the position.
    pub openers: usize,
    /// What the candidates weigh together, if the puzzle has weights.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weight: Option<u32>,
    /// Whether the lines have losses in place of totals.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    losses: bool,
    /// The shard that the lines below were started for.
    shard: String,
    /// Version 1 has none.
    check: Option<String>,
}

/// A hash of a puzzle. A check that is made with it fails in a journal of any other puzzle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seal(u64);

impl Seal {
    pub fn check(self, text: &str) -> String {
        format!("{:016x}", xxh3_64_with_seed(text.as_bytes(), self.0))
    }
}

impl Header {
    pub fn new(position: &Position, objective: Objective, shard: Shard) -> Self {
        let weight = position.weight_if_any();
        let losses = objective == Objective::Losses;
        let puzzle = position.identity();
        let header = Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            puzzle,
            candidates: position.candidate_count(),
            openers: position.legal_guesses().count(),
            weight,
            losses,
            shard: shard.to_string(),
            check: None,
        };
        Self { check: header.right_check(), ..header }
    }

    /// Reads a record that calls itself a header, or says what is wrong with it.
    pub fn parse(record: &[u8]) -> Option<Result<Self, String>> {
        let fields: serde_json::Value = serde_json::from_slice(record).ok()?;
        if fields["format"] != FORMAT {
            return None;
        }
        let version = &fields["version"];
        if !(1..=VERSION).any(|known| *version == known) {
            return Some(Err(format!(
                "the journal has format version {version}, and this jottle reads versions 1 to \
                 {VERSION}; upgrade it"
            )));
        }
        let sound = Self::deserialize(&fields).ok().filter(Self::is_sound);
        Some(sound.ok_or_else(|| {
            format!(
                "this version {version} header is damaged or was edited; restore the file, or \
                 start a new journal"
            )
        }))
    }

    /// Whether `text` is the start of a header and no more, rather than some other file.
    pub fn is_torn(text: &[u8]) -> bool {
        let start = format!("{{\"format\":\"{FORMAT}\",");
        let cut_short =
            serde_json::from_slice::<serde_json::Value>(text).is_err_and(|error| error.is_eof());
        cut_short && text.iter().zip(start.bytes()).all(|(&a, b)| a == b)
    }

    /// Whether every line below it must bear the puzzle's seal. Those of version 1 do not.
    pub fn is_sealed(&self) -> bool {
        self.version > 1
    }

    /// Whether lines may be added below it, which is so only for the version that is written.
    pub fn is_current(&self) -> bool {
        self.version == VERSION
    }

    pub fn seal(&self) -> Seal {
        let Self { puzzle, candidates, openers, weight, losses, .. } = self;
        let puzzle = if self.version >= 3 {
            serde_json::to_vec(&(puzzle, candidates, openers, weight, losses))
        } else {
            serde_json::to_vec(&(puzzle, candidates, openers))
        };
        Seal(xxh3_64(&puzzle.expect("a header has only strings and numbers")))
    }

    pub fn objective(&self) -> Objective {
        if self.losses { Objective::Losses } else { Objective::Total }
    }

    pub fn shard(&self) -> Shard {
        self.shard.parse().unwrap_or(Shard::WHOLE)
    }

    /// The guesses that the cap leaves after the clues, if there is a cap.
    pub fn guesses_left(&self) -> Option<u64> {
        let cap = u64::from(self.puzzle.max_guesses?);
        Some(cap.saturating_sub(self.puzzle.clues.len() as u64))
    }

    /// How the puzzle or position differs from `other`'s, if it does.
    pub fn difference(&self, other: &Self) -> Option<String> {
        let counts = |header: &Self| (header.candidates, header.openers, header.weight);
        let counts = counts(self) != counts(other);
        let (own, theirs) = (self.objective(), other.objective());
        self.puzzle
            .difference(&other.puzzle)
            .or((own != theirs).then(|| format!("it minimizes {own}, not {theirs}")))
            .or(counts.then(|| "its counts of words differ".to_owned()))
    }

    fn right_check(&self) -> Option<String> {
        self.is_sealed().then(|| self.seal().check(&format!("{} {}", self.version, self.shard)))
    }

    fn is_sound(&self) -> bool {
        let is_weighted = self.puzzle.weights_fingerprint.is_some();
        self.check == self.right_check()
            && self.weight.is_some() == is_weighted
            && (self.version >= 3 || self.puzzle.is_plain() && !self.losses)
            && (1..=self.openers).contains(&self.candidates)
            && self.openers <= WordList::MAX_WORDS
    }
}
