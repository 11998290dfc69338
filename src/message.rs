//! What the library has to tell a user, in a form that a front end can finish wording.

use std::fmt::{self, Display};

use crate::remedy::Remedy;

/// A cause, and perhaps a remedy. `Display` words both for a Rust caller.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    cause: String,
    remedy: Option<Remedy>,
}

/// A message that does not stop the work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// A choice that is usual.
    Note(Message),
    /// A sign that the input is not what its author meant.
    Warning(Message),
}

impl Message {
    /// A cause that has no remedy, or that words its own without naming an option.
    pub fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), remedy: None }
    }

    /// The same cause, with a remedy.
    #[must_use]
    pub(crate) fn with_remedy(self, remedy: Remedy) -> Self {
        Self { remedy: Some(remedy), ..self }
    }

    /// The same message after `place` and a colon.
    #[must_use]
    pub fn within(self, place: impl Display) -> Self {
        Self { cause: format!("{place}: {}", self.cause), ..self }
    }

    /// What happened, without the remedy.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// What the user can do about it.
    pub fn remedy(&self) -> Option<&Remedy> {
        self.remedy.as_ref()
    }
}

impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.remedy {
            Some(remedy) => f.write_str(&remedy.after(&self.cause)),
            None => f.write_str(&self.cause),
        }
    }
}
