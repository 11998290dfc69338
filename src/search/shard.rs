//! Dealing the first guesses out among several searches.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Result};

/// One of several shares of the first guesses, written `I/N` with I from 1.
///
/// The legal guesses are dealt to the shards in turn, in alphabetical order. That never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shard {
    of: usize,
    number: usize,
}

impl Shard {
    pub(super) const WHOLE: Self = Self { number: 1, of: 1 };

    /// Shard `number`, counted from 1, `of` so many.
    ///
    /// # Errors
    /// If there is no such shard.
    pub fn new(number: usize, of: usize) -> Result<Self> {
        if !(1..=of).contains(&number) {
            return Err(Error::bad_input(format!(
                "there is no shard {number}/{of}; in I/N, I runs from 1 to N"
            )));
        }
        Ok(Self { number, of })
    }

    /// The shard of this one's series that gets the guess at `place` in alphabetical order.
    pub(super) fn holding(self, place: usize) -> Self {
        Self { number: place % self.of + 1, ..self }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_once('/').map(|(number, of)| (number.parse(), of.parse())) {
            Some((Ok(number), Ok(of))) => Self::new(number, of),
            _ => Err(Error::bad_input(format!("{text:?} is not a shard; write I/N, as in 3/20"))),
        }
    }
}
