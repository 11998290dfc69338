//! Advice for a game in progress, and the skill and luck of one that has been played.
//!
//! ```
//! use jottle::review::Coach;
//! use jottle::{Lists, Puzzle};
//! let puzzle = Puzzle::builtin(Lists::Original).build()?;
//! let position = puzzle.position(&puzzle.parse_clues("crane=BBBBB")?)?;
//! let advice = Coach::new(&puzzle).advise(&position)?;
//! assert_eq!(puzzle.spell(advice.best().guess), "sloth");
//! assert_eq!(advice.best().total, Some(735));
//! # Ok::<(), jottle::Error>(())
//! ```

mod advice;
mod book;
mod coach;
mod effort;
mod openers;
mod risk;
mod turns;
mod values;

pub use advice::{Advice, Basis};
pub use book::OpeningBook;
pub use coach::Coach;
pub use effort::Suggestion;
pub use openers::Openers;
pub use turns::{Estimate, Review, Turn};
pub use values::Measure;
