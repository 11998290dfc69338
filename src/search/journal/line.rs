//! The line of one first guess.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::header::{Header, Seal};
use super::value::Value;
use crate::search::model::Total;
use crate::search::{Objective, Status};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Line {
    pub word: String,
    total: Option<u64>,
    status: Status,
    /// Its place among the legal guesses, from 0, and whether it can be the answer. With these,
    /// journals can be merged without the lists.
    pub place: usize,
    pub candidate: bool,
    /// A hash of the rest, so that neither a changed digit nor a line of another puzzle can pass
    /// for a proof.
    check: String,
}

impl Line {
    pub fn new(word: &str, place: usize, candidate: bool, value: Value, seal: Seal) -> Self {
        let (total, status) = value.as_row();
        let line =
            Self { word: word.to_owned(), total, status, place, candidate, check: String::new() };
        Self { check: seal.check(&line.checked_text()), ..line }
    }

    pub fn value(&self) -> Value {
        let at_least = self.total.map_or(Total::IMPOSSIBLE, Total::from);
        Value { at_least, is_exact: self.status != Status::AtLeast }
    }

    pub fn has_seal(&self, seal: Seal) -> bool {
        self.check == seal.check(&self.checked_text())
    }

    /// Whether it passes the check of version 1, which says nothing of the puzzle.
    pub fn has_plain_check(&self) -> bool {
        self.check == format!("{:08x}", xxh3_64(self.checked_text().as_bytes()) as u32)
    }

    /// Whether it could be true of some puzzle with the header's counts and cap.
    ///
    /// At best a guess finds one answer, and the next finds any other. And whatever the lists and
    /// the mode, the candidates can be guessed in turn, if the cap leaves room for that.
    pub fn is_possible_under(&self, header: &Header) -> bool {
        let size = header.candidates as u64;
        let wasted = u64::from(!self.candidate);
        let left = header.guesses_left().unwrap_or(size + wasted);
        let is_sure_to_win = size + wasted <= left;
        let counts_losses = header.objective() == Objective::Losses;
        let least = 2 * size - 1 + wasted;
        let (least, most) = match header.weight.map(u64::from) {
            weight if counts_losses => (0, if is_sure_to_win { 0 } else { weight.unwrap_or(size) }),
            Some(weight) => (weight, weight * left.min(size + wasted)),
            None if is_sure_to_win => (least, size * (size + 1) / 2 + size * wasted),
            None if self.candidate => (least, 1 + (size - 1) * left),
            None => (least, size * left),
        };
        let has_total = is_sure_to_win || counts_losses;
        let fits = match (self.status, self.total) {
            (Status::Exact, Some(total)) => (least..=most).contains(&total),
            (Status::AtLeast, Some(bound)) => {
                if has_total {
                    bound <= most
                } else {
                    Total::from(bound).is_possible()
                }
            }
            (Status::Impossible, None) => !has_total,
            _ => false,
        };
        fits && self.place < header.openers
    }

    fn checked_text(&self) -> String {
        let Self { word, status, place, candidate, .. } = self;
        format!("{word} {} {status} {place} {candidate}", self.total.unwrap_or(0))
    }
}
