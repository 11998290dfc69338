//! A game as a person wrote or pasted it.

mod boards;
mod grid;
mod turns;
mod written;

pub use boards::{Field, PartTurn, fields};
pub use grid::ShareGrid;
pub use written::WrittenGame;
