//! Games at the terminal: what `assist`, `play` and `review` are made of.

pub mod adviser;
pub mod console;
pub mod guesser;
mod paper;
pub mod player;
pub mod puzzles;
pub mod verdict;
