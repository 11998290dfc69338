//! What is made of a finished search, besides its rows.

mod opening;
mod tree;

pub use opening::Opening;
pub use tree::tree;
