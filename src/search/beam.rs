//! Beams, which find strategies but prove nothing, and the order in which a timed search runs them.

/// A search of only the most promising guesses at each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Beam {
    pub width: usize,
    /// Whether it takes the first guess that wins within the cap, and not the best. Under a tight
    /// cap, that lets it be far wider in the same time.
    pub hasty: bool,
}

impl Beam {
    pub(super) fn full(width: usize) -> Self {
        Self { width, hasty: false }
    }

    /// The guesses to try with `left` guesses left. Near the cap a guess is quickly refuted, and
    /// the one that works often does not look promising, so a hasty beam tries many more.
    pub(super) fn width_at(self, left: u32) -> usize {
        if self.hasty && left <= 3 { self.width.saturating_mul(self.width) } else { self.width }
    }
}

/// What the beams so far have found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Found {
    Nothing,
    /// A strategy, but none under the lowest cap that may yet have one.
    UnderHigherCap,
    Strategy,
}

/// Ever wider beams of both kinds.
pub(super) struct Widening {
    /// The next width, and the nodes spent so far: of full beams, then of hasty ones.
    kinds: [(usize, u64); 2],
}

impl Widening {
    pub(super) fn new() -> Self {
        Self { kinds: [(1, 0), (2, 0)] }
    }

    /// A full beam fails wherever a hasty one does, so it waits until there is a strategy.
    pub(super) fn next(&self, found: Found) -> Beam {
        let [(_, full), (_, hasty)] = self.kinds;
        let hasty = match found {
            Found::Nothing => full > 0,
            Found::UnderHigherCap => hasty <= full,
            Found::Strategy => false,
        };
        Beam { width: self.kinds[usize::from(hasty)].0, hasty }
    }

    /// Takes in that `beam` has run, and what it cost.
    pub(super) fn widen(&mut self, beam: Beam, nodes: u64) {
        let (width, spent) = &mut self.kinds[usize::from(beam.hasty)];
        (*width, *spent) = (beam.width + beam.width.div_ceil(2), *spent + nodes + 1);
    }
}
