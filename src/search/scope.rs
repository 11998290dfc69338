//! Which strategies a search compares, and by what measure.

use std::fmt;
use std::str::FromStr;

use super::model::CostKind;
use crate::{Error, Position, Result, Ties, WordId};

/// What a search makes as small as it can.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Objective {
    /// The guesses summed over all candidates, and so their mean.
    #[default]
    Total,
    /// The longest game first, and then the total.
    Worst,
    /// The candidates that are not won within the cap, or their weight.
    Losses,
}

crate::names::by_name!(Objective, "objective");

impl Objective {
    const ALL: &[Self] = &[Self::Total, Self::Worst, Self::Losses];

    fn name(self) -> &'static str {
        match self {
            Self::Total => "total",
            Self::Worst => "worst",
            Self::Losses => "losses",
        }
    }

    /// A row's `total` and `losses`. The `value` goes into whichever of them this objective adds
    /// up.
    pub(super) fn total_and_losses(self, value: Option<u64>) -> (Option<u64>, Option<u64>) {
        if self == Self::Losses { (None, value) } else { (value, None) }
    }

    pub(super) fn kind(self) -> CostKind {
        match self {
            Self::Total | Self::Worst => CostKind::Guesses,
            Self::Losses => CostKind::Losses,
        }
    }
}

/// The position, and the first guesses that are compared there.
pub struct Scope<'a, 'p> {
    pub position: &'a Position<'p>,
    pub guesses_left: Option<u32>,
    pub objective: Objective,
    /// The first guesses, if not all that are legal.
    pub guesses: Option<Vec<WordId>>,
    pub follow_up: FollowUp,
    pub shard: Shard,
    pub ties: Ties,
}

/// What follows the first guess.
#[derive(Clone, PartialEq, Eq)]
pub enum FollowUp {
    /// The best guess for each reply.
    Free,
    /// The rest of an opening.
    Words(Vec<WordId>),
    /// One word for all replies, which is to be found.
    AnyWord,
}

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

    /// Its number, from 1, and how many shards its series has.
    pub(crate) fn numbers(self) -> (usize, usize) {
        (self.number, self.of)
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
