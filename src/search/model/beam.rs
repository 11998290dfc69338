//! Beams, which find strategies but prove nothing.

use super::measures::Left;

/// A search of only the most promising guesses at each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Beam {
    pub width: usize,
    /// Whether it takes the first guess that wins within the cap, and not the best. Under a tight
    /// cap, that lets it be far wider in the same time.
    pub is_hasty: bool,
}

impl Beam {
    pub fn full(width: usize) -> Self {
        Self { width, is_hasty: false }
    }

    /// The guesses to try with `left` guesses left. Near the cap a guess is quickly refuted, and
    /// the one that works often does not look promising, so a hasty beam tries many more.
    pub fn width_at(self, left: Left) -> usize {
        if self.is_hasty && left <= Left(3) {
            self.width.saturating_mul(self.width)
        } else {
            self.width
        }
    }
}
