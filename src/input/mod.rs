//! Reading what people typed or saved: word lists, counts, pasted games and trees.

mod lists;
mod migration;
pub(crate) mod npy;
pub(crate) mod pasted;
mod reader;
mod text;
mod trees;

pub(crate) use lists::variable;
pub use lists::{ListOptions, Source};
pub use reader::{Reader, Reading};
pub use text::decode;
