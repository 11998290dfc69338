//! A game as a person wrote or pasted it.

mod share;

pub use share::ShareGrid;
