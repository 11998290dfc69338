//! The first guesses: what is proven about them, which to search next, and what that comes to.

mod ledger;
mod pass;
mod schedule;
mod setup;
mod verdict;

pub use ledger::{CapAndTotal, Ledger, LedgerEntry, TopRows, WantedRows};
pub use schedule::{Method, PassStep, Schedule};
pub use setup::{MemoryBudget, Setup};
pub use verdict::{Query, Verdict};
