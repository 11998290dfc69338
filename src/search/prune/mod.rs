//! The rules that spare the search work, each in a file that opens with why it is sound.

// Bounds on a total.
pub mod anagrams;
pub mod branching;
pub mod candidates;
pub mod cap;
pub mod merit;
pub mod recall;
pub mod sizes;
pub mod supersets;
pub mod uncapped;

// Which guesses to try, and which parts to search, in what order.
pub mod dominance;
pub mod order;
pub mod pairs;
pub mod shares;

// Helpers.
mod descent;
pub mod trace;
