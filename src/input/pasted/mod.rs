//! A game as a person wrote or pasted it.

mod grid;
mod written;

pub use grid::ShareGrid;
pub use written::WrittenGame;
