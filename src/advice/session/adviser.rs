//! Who picks the program's guesses: the coach, or a named strategy.

use super::pick::{Pick, RUNNERS_UP, Reason};
use crate::review::Coach;
use crate::strategy::Strategy;
use crate::sweep::{StrategyName, Tuning};
use crate::{Position, Puzzle, Result};

/// An opening with more answers may take over a second to search, so it first gets a quick pick.
const MOST_SEARCHED_AT_ONCE: usize = 300;

pub(super) enum Adviser<'p> {
    Coach(Box<Coach<'p>>),
    Strategy { name: StrategyName, strategy: Box<dyn Strategy + Send>, seed: u64 },
}

/// How long a step may keep a person waiting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    /// It makes no search.
    Brief,
    /// A bounded search.
    Search,
    /// A review's first search of the opening position, which may take a minute.
    NewOpening,
}

impl<'p> Adviser<'p> {
    /// `optimal` is played by the coach, whose search gives up in time for the next prompt.
    pub(super) fn new(name: StrategyName, tuning: &Tuning, puzzle: &'p Puzzle) -> Result<Self> {
        if name == StrategyName::Optimal {
            return Ok(Self::coach(puzzle));
        }
        Ok(Self::Strategy { name, strategy: tuning.build(name, puzzle)?, seed: tuning.seed })
    }

    pub(super) fn coach(puzzle: &'p Puzzle) -> Self {
        Self::Coach(Box::new(Coach::new(puzzle)))
    }

    pub(super) fn wait(&self) -> Wait {
        match self {
            Self::Coach(_) => Wait::Search,
            Self::Strategy { .. } => Wait::Brief,
        }
    }

    pub(super) fn pick(&mut self, position: &Position) -> Result<Pick> {
        self.pick_with_preview(position, &mut drop)
    }

    pub(super) fn pick_with_preview(
        &mut self,
        position: &Position,
        preview: &mut dyn FnMut(Pick),
    ) -> Result<Pick> {
        position.check_interrupt()?;
        match self {
            Self::Coach(coach) if is_long_opening(position) => {
                coach.catch_up();
                if !coach.knows_opening() {
                    return Pick::quick(position);
                }
                let seeks_familiar = coach.knows_familiar_opening();
                Pick::searched(coach, position, seeks_familiar, preview)
            }
            Self::Coach(coach) => Pick::searched(coach, position, true, preview),
            Self::Strategy { name, strategy, seed } => {
                let guess = strategy.choose(position, *seed)?;
                let ranking =
                    strategy.rank(position, position.candidate_count().min(RUNNERS_UP + 1))?;
                let others = ranking.words().filter(|&word| word != guess).take(RUNNERS_UP);
                let runners_up = others.map(|word| (word, None)).collect();
                Ok(Pick { guess, reason: Reason::Strategy(*name), runners_up, familiar: None })
            }
        }
    }

    /// Whether a long search would give more than [`Self::pick`] does.
    pub(super) fn could_ponder(&self, position: &Position) -> bool {
        let Self::Coach(coach) = self else { return false };
        is_long_opening(position) && !(coach.knows_opening() && coach.knows_familiar_opening())
    }
}

fn is_long_opening(position: &Position) -> bool {
    position.clues().is_empty() && position.candidate_count() > MOST_SEARCHED_AT_ONCE
}
