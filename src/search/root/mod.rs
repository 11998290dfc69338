//! The first guesses: what is proven about them, which to search next, and what that comes to.

mod budget;
mod ledger;
mod pass;
mod podium;
mod schedule;
mod scope;
mod setup;
mod verdict;
mod widening;

pub use budget::Budget;
pub use ledger::{Entry, Ledger, Score};
pub use podium::{Podium, Wanted};
pub use schedule::{Method, Schedule, Step};
pub use scope::{Scope, Then};
pub use setup::Setup;
pub use verdict::{Query, Verdict};
