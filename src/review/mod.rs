//! Advice for a game in progress, and the skill and luck of one that has been played.

mod share;

pub use share::ShareGrid;
