//! The small numbers of the search, each with a type so that one cannot stand for another.

/// The number of candidates in a set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size(pub u32);

/// The number of parts that a guess makes of a set, plus one if it can win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Merit(pub u32);

/// The guesses that the cap still allows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Left(pub u32);

impl Size {
    pub fn of<T>(set: &[T]) -> Self {
        Self(set.len() as u32)
    }
}

impl Merit {
    /// The least merit of a guess that is not wasted. One with less cannot win and leaves the
    /// candidates whole, so it costs a turn and can only forbid later guesses.
    pub const USEFUL: Self = Self(2);

    pub fn next_lower(self) -> Self {
        Self(self.0 - 1)
    }
}

impl Left {
    pub fn after_guess(self) -> Self {
        Self(self.0 - 1)
    }

    /// Whether there is a guess for each candidate, so that the cap makes no difference.
    #[inline]
    pub fn is_ample_for(self, size: Size) -> bool {
        self.0 >= size.0
    }

    /// No strategy needs more guesses than there are candidates, so all such caps are alike.
    pub fn at_most(self, size: Size) -> Self {
        Self(self.0.min(size.0))
    }
}
