//! A guess that the program picks, and the case for it.

use std::fmt;

use crate::review::{Advice, Coach, Estimate, Suggestion};
use crate::strategy::OneStep;
use crate::sweep::StrategyName;
use crate::{Position, Result, WordId};

/// The runners-up to show where there has been no search.
pub(super) const RUNNERS_UP: usize = 3;

/// A guess, and the case for it.
#[derive(Clone, Debug, PartialEq)]
pub struct Pick {
    /// The word to play.
    pub guess: WordId,
    /// Why.
    pub reason: Reason,
    /// The next best words, each with its mean number of guesses to go if that is known.
    pub runners_up: Vec<(WordId, Option<Estimate>)>,
    /// If the guess is obscure, a common word that is as good or nearly so.
    pub familiar: Option<Alternative>,
}

/// Another word than the best.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Alternative {
    /// The word.
    pub guess: WordId,
    /// The guesses that it takes on average, beyond those of the best.
    pub cost: Estimate,
}

/// Why a guess was picked. It prints as a phrase.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    /// This strategy plays it.
    Strategy(StrategyName),
    /// It is due in the player's own opening.
    Opening,
    /// It splits the answers well, and their long search is yet to be made.
    Quick,
    /// No other word fits.
    OnlyWord,
    /// It is sure to win, in the fewest guesses that were found.
    Best {
        /// The guesses to go, on average.
        mean: Estimate,
        /// Whether no other guess needs fewer.
        proven: bool,
    },
    /// No guess was found that is sure to win.
    LongShot {
        /// Whether there is none.
        proven: bool,
    },
}

impl Pick {
    /// A word that is played for a `reason` that needs no search.
    pub(super) fn plain(guess: WordId, reason: Reason) -> Self {
        Self { guess, reason, runners_up: Vec::new(), familiar: None }
    }

    /// In Wordle the most parts make the better opener. In Jotto, many guesses tie for those.
    pub(super) fn quick(position: &Position) -> Result<Self> {
        let has_tiles = position.puzzle().game().reply_kind() == crate::ReplyKind::Tiles;
        let strategy = if has_tiles { OneStep::MostParts } else { OneStep::Entropy };
        let ranking = strategy.rank_without_matrix(position, RUNNERS_UP + 1)?;
        let runners_up = ranking.words().skip(1).map(|word| (word, None)).collect();
        Ok(Self { runners_up, ..Self::plain(ranking.guesses[0].guess, Reason::Quick) })
    }

    /// The coach's advice, however long that takes.
    pub(super) fn searched(
        coach: &mut Coach,
        position: &Position,
        seeks_familiar: bool,
        preview: &mut dyn FnMut(Self),
    ) -> Result<Self> {
        let mut preview = |advice: &Advice| preview(Self::advised(position, advice, None));
        let advice = coach.advise_with_preview(position, &mut preview)?;
        let familiar = if seeks_familiar { coach.familiar(position, advice.best())? } else { None };
        Ok(Self::advised(position, &advice, familiar))
    }

    fn advised(position: &Position, advice: &Advice, familiar: Option<Suggestion>) -> Self {
        let mean = |suggestion: &Suggestion| {
            let value = suggestion.total? as f64 / f64::from(position.weight());
            Some(Estimate { value, exact: suggestion.exact })
        };
        let reason = match mean(&advice.best()) {
            _ if position.candidate_count() == 1 => Reason::OnlyWord,
            Some(mean) => Reason::Best { mean, proven: advice.proven },
            None => Reason::LongShot { proven: advice.proven },
        };
        let runners_up = advice.suggestions[1..].iter().map(|other| (other.guess, mean(other)));
        let alternative = |other: Suggestion| {
            let cost = mean(&other)? - mean(&advice.best())?;
            Some(Alternative {
                guess: other.guess,
                cost: Estimate { value: cost.value.max(0.0), ..cost },
            })
        };
        let familiar = familiar.and_then(alternative);
        Self { guess: advice.best().guess, reason, runners_up: runners_up.collect(), familiar }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Strategy(name) => write!(f, "by {name}"),
            Self::Opening => f.write_str("your opening"),
            Self::Quick => f.write_str("a quick pick that splits the words well, not proven best"),
            Self::OnlyWord => f.write_str("the only word that fits"),
            Self::Best { mean, proven } => {
                let claim = if proven { "proven best" } else { "best found, not proven" };
                write!(f, "{claim}, {} guesses to go on average", spell_mean(mean))
            }
            Self::LongShot { proven: true } => {
                f.write_str("a fair chance, as no guess is sure to win in time")
            }
            Self::LongShot { proven: false } => {
                f.write_str("a fair chance, as no sure win was found")
            }
        }
    }
}

/// A mean, with its mark.
pub(super) fn spell_mean(mean: Estimate) -> String {
    format!("{}{:.3}", mean.mark(), mean.value)
}
