//! A game as a person wrote or pasted it.

mod beside;
mod scan;
mod share;
mod written;

pub use share::ShareGrid;
pub use written::WrittenGame;
