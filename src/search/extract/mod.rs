//! What is made of a finished search, besides its rows.

mod tree;

pub use tree::tree;
