//! What is made of a finished search, besides its rows.

mod certificate;
mod opening;
mod tree;

pub use certificate::Certifier;
pub use opening::Opening;
pub use tree::tree;
