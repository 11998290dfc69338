//! A game as a person wrote or pasted it.

mod boards;
mod grid;
mod many;
mod turns;
mod written;

pub use boards::{Field, PartTurn, fields};
pub use grid::ShareGrid;
pub use many::{games_in_text, logged_guess, logged_reply};
pub use written::WrittenGame;
