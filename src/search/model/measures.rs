//! The small numbers of the search, each with a type so that one cannot stand for another.

/// The number of candidates in a set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size(pub u32);

/// What an answer weighs, or several together. Without weights, each weighs 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Weight(pub u32);

/// How much a set holds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Load {
    pub size: Size,
    pub weight: Weight,
}

/// The number of parts that a guess makes of a set, plus one if it can win. With weights, each part
/// counts as its heaviest answer. Where losses are added up, the win counts only once.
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

impl std::ops::Add for Load {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            size: Size(self.size.0 + other.size.0),
            weight: Weight(self.weight.0 + other.weight.0),
        }
    }
}

impl Merit {
    /// A guess with less is wasted: it cannot win and leaves the candidates whole, so it costs a
    /// turn and can only forbid later guesses. With weights, the limit is higher.
    pub const USEFUL: Self = Self(2);

    pub fn next_lower(self) -> Self {
        Self(self.0 - 1)
    }
}

impl Left {
    /// Lost games go on with none left.
    pub fn after_guess(self) -> Self {
        Self(self.0.saturating_sub(1))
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
