//! Dismissing a guess because one of its parts cannot be won within the cap.
//!
//! Whether a set can be won is a far easier question than what it costs: the first guess that
//! wins settles it, and a loss has a small cause, which rules out many guesses at once. A set is
//! *lost* if no strategy wins all its games in the guesses left.

mod cores;
mod decide;
mod families;
mod raise;

pub use cores::{lost_in_two, strike};
pub use decide::is_lost;
pub use families::{kin, leaves_lost_kin, lost_kin};
pub use raise::{may_bite, raise_by_search};
