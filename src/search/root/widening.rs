//! The order in which a search with a limit runs its beams.

use crate::search::model::Beam;

/// What the beams so far have found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SoFar {
    Nothing,
    /// A strategy, but none under the lowest cap that may yet have one.
    UnderHigherCap,
    Strategy,
}

/// Ever wider beams of both kinds.
pub struct Widening {
    full: Series,
    hasty: Series,
}

struct Series {
    next_width: usize,
    nodes_spent: u64,
}

impl Widening {
    pub fn new() -> Self {
        let from = |next_width| Series { next_width, nodes_spent: 0 };
        Self { full: from(1), hasty: from(2) }
    }

    /// A full beam fails wherever a hasty one does. So after the first, which costs little, full
    /// beams wait until there is a strategy.
    pub fn next(&self, so_far: SoFar) -> Beam {
        let is_hasty = match so_far {
            SoFar::Nothing => self.full.nodes_spent > 0,
            SoFar::UnderHigherCap => self.hasty.nodes_spent <= self.full.nodes_spent,
            SoFar::Strategy => false,
        };
        let series = if is_hasty { &self.hasty } else { &self.full };
        Beam { width: series.next_width, is_hasty }
    }

    /// Takes in that `beam` has run, and what it cost.
    pub fn widen(&mut self, beam: Beam, nodes: u64) {
        let series = if beam.is_hasty { &mut self.hasty } else { &mut self.full };
        series.next_width = beam.width + beam.width.div_ceil(2);
        series.nodes_spent += nodes + 1;
    }
}
