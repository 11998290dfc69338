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
mod assessment;
mod coach;
mod effort;
mod familiar;
mod notebook;
mod review;

pub use crate::input::pasted::ShareGrid;
pub use advice::{Advice, Suggestion};
#[doc(hidden)]
pub use assessment::Assessment;
pub use coach::Coach;
pub use review::{Estimate, Review, Turn};
