//! Games with a person, as state machines that neither read nor print.
//!
//! A [`Guesser`] finds a person's word, and a [`Play`] lets a person find the program's. Their
//! operations are typed, for a page with buttons; [`lines`] puts a prompt on top of them.

mod adviser;
mod guesser;
mod house_rules;
pub mod lines;
mod paper;
mod past_game;
mod pick;
mod play;
mod player;
mod puzzles;
mod row;
pub mod secret;

#[cfg(test)]
mod tests;

pub use adviser::Wait;
pub use guesser::{Fit, Guesser, Role};
pub use house_rules::house_rules;
pub use paper::{Mark, Paper};
pub use past_game::PastGame;
pub use pick::{Alternative, Pick, Reason};
pub use play::{Ending, Play, Stage};
pub use player::{Hint, Player};
pub use puzzles::{List, Puzzles, Step};
pub use row::Row;
