//! What a journal knows of one first guess.

use std::path::Path;

use super::refusal::{error_at, untrue};
use crate::Error;
use crate::search::Status;
use crate::search::model::Total;
use crate::search::root::{Entry, Ledger, Score};
use crate::wording::quoted;

/// What is proven about a first guess. A greater value says more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Value {
    pub at_least: Total,
    pub is_exact: bool,
}

impl Value {
    pub fn of(entry: &Entry) -> Self {
        Self { at_least: entry.at_least().total, is_exact: entry.is_exact() }
    }

    /// Both facts together, unless they cannot both be true.
    pub fn and(self, other: Self) -> Option<Self> {
        let both = self.max(other);
        let agrees = |value: Self| !value.is_exact || value.at_least == both.at_least;
        (agrees(self) && agrees(other)).then_some(both)
    }

    pub fn has_strategy(self) -> bool {
        self.is_exact && self.at_least.is_possible()
    }

    pub fn as_row(self) -> (Option<u64>, Status) {
        if !self.at_least.is_possible() {
            return (None, Status::Impossible);
        }
        (self.at_least.number(), if self.is_exact { Status::Exact } else { Status::AtLeast })
    }

    /// Tells `ledger`, which has one cap, this about one of its entries, unless the ledger knows
    /// that it is false.
    pub fn enter(self, ledger: &mut Ledger, index: usize) -> Result<(), Refuted> {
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

/// A total is lower than its guess allows.
pub(super) struct Refuted;

impl Refuted {
    pub fn error(self, path: &Path, word: &str) -> Error {
        let why = format!("no strategy has a total as low as that of {}", quoted(word));
        error_at(path, None, untrue(why))
    }
}
