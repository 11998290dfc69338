//! Reading what people typed or saved: word lists, counts, pasted games and trees.

mod list_choice;
pub mod pasted;
mod reader;
mod source;
mod text;
mod trees;

pub use list_choice::{AnswerChoice, GuessChoice, ListChoice, WeightChoice};
pub use reader::{Reader, Reading};
pub use source::Source;
pub use text::decode;
