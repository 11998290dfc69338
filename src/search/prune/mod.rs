//! The rules that spare the search work. Each says, where it is defined, why it is sound.

// Bounds on a total.
pub mod candidates;
pub mod merit;
pub mod sizes;
pub mod supersets;

// Sets that cannot be won within the cap.
pub mod cap;
pub mod families;

// Which guesses to try, and which parts to search, in what order.
pub mod dominance;
pub mod orbits;
pub mod order;
pub mod pairs;
pub mod shares;

pub mod trace;
