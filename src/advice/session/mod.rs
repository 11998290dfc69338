//! Games with a person, as state machines that neither read nor print.
//!
//! A [`Guesser`] finds a person's word, and a [`Play`] lets a person find the program's. The web
//! page drives them with buttons, and the commands `assist` and `play` with typed lines.

mod guesser;
mod paper;
mod play;
mod player;
mod puzzles;
#[cfg(test)]
mod tests;

pub use guesser::{Fit, Guesser, Role};
pub use paper::{BoardRow, BoardTile, Mark, Paper};
pub use play::{Ending, Play, Stage};
pub(crate) use player::commoner_answers;
pub use player::{Hint, Player};
pub use puzzles::{Puzzles, Step};
