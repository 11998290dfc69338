//! The lower bound of a guess, as the bounds of its parts rise.

use super::known::Known;
use super::part::Part;
use super::total::{Beta, Total};
use crate::search::limits::Stopped;

/// A turn for each candidate, plus the least total of each part.
pub struct Sum {
    pub total: Total,
    pub beta: Beta,
}

/// Why the work on a guess ended before all its parts were exact.
pub enum Cut {
    /// Its sum reached beta.
    Beaten,
    Stopped,
}

impl From<Stopped> for Cut {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

impl Sum {
    /// Gives a part what is now `known` of it, and ends the work if that sinks the guess.
    #[inline]
    pub fn raise(&mut self, part: &mut Part, known: Known) -> Result<(), Cut> {
        self.total = self.total + (known.at_least - part.known.at_least);
        part.known = known;
        if self.beta.wants(self.total) { Ok(()) } else { Err(Cut::Beaten) }
    }

    /// The total at which `part` alone would sink the guess.
    #[inline]
    pub fn beta_of(&self, part: &Part) -> Beta {
        self.beta.less(self.total - part.known.at_least)
    }
}
