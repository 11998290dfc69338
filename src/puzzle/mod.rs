//! A puzzle (lists and rules) and the positions that play reaches in it.

mod builder;
mod clue;
mod commonness;
mod corrections;
mod counts;
mod identity;
mod list_choice;
mod matrix;
pub mod misfit;
pub mod pasted;
mod position;
mod puzzle;
mod ranks;
mod source;
mod splits;
mod ties;
mod weighing;
mod weights;
mod word_id;
mod word_set;

pub use builder::PuzzleBuilder;
pub use clue::Clue;
pub(crate) use identity::Identity;
pub use list_choice::{AnswerChoice, GuessChoice, ListChoice, WeightChoice};
pub use matrix::Matrix;
pub use position::Position;
pub use puzzle::Puzzle;
pub use ranks::FrequencyRanks;
pub use source::Source;
pub use ties::Ties;
pub use weights::Weights;
pub use word_id::WordId;
