//! What is made of a finished search, besides its rows.

mod certificate;
mod start;
mod tree;

pub use certificate::Certifier;
pub use start::Start;
pub use tree::tree;
