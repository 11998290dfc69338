//! How a front end drives a session with lines.

use super::pondering::Pondering;
use super::script::Speech;
use crate::Result;
use crate::session::adviser::Wait;

/// What a [`Dialogue`] needs in order to go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Need {
    /// A line from the person, at this prompt.
    Line(String),
    /// A call of [`Dialogue::think`].
    Thought(Wait),
    /// It is over.
    Nothing,
}

/// A session at a prompt. A front end shows its speech and meets its need, until it has none.
///
/// Thinking is a step of its own, so that what was said can be shown before a long search.
pub trait Dialogue {
    /// What has been said since this was last called.
    fn take_speech(&mut self) -> Vec<Speech>;

    /// What it needs next.
    fn need(&self) -> Need;

    /// Takes a trimmed line that is not blank. One that makes no sense gets a refusal.
    fn hear(&mut self, line: &str);

    /// Picks a guess or a hint.
    ///
    /// # Errors
    /// If the search fails or is interrupted. The need is then as it was.
    fn think(&mut self) -> Result<()>;

    /// Work that is worth doing while the person thinks about the next line.
    fn pondering(&self) -> Option<Pondering<'_>> {
        None
    }

    /// Takes the end of the person's input.
    fn leave(&mut self);
}
