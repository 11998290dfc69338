//! A game as a person wrote or pasted it.

mod share;
mod written;

pub use share::ShareGrid;
pub use written::WrittenGame;
