//! Reading what people typed or saved: word lists, counts, pasted games, logs and trees.

mod lists;
mod logs;
mod migration;
pub(crate) mod npy;
pub(crate) mod pasted;
mod reader;
mod text;
mod trees;

pub(crate) use lists::variable;
pub use lists::{ListOptions, Source};
pub(crate) use logs::{LoggedGame, Record, records};
pub use reader::{Reader, Reading};
pub use text::decode;
pub(crate) use text::text_of;
