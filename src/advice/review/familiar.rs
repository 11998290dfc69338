//! A common word to name beside an obscure best guess.

use super::advice::Suggestion;
use super::coach::Coach;
use super::effort::{Occasion, Request};
use crate::{Position, Result, Ties};

/// In guesses on average: a word that costs no more than this is nearly as good as the best.
const NEARLY: f64 = 0.02;

/// A word that costs more than this is not worth naming.
const TOO_DEAR: f64 = 0.25;

impl Coach<'_> {
    /// If `best` is obscure: the commonest familiar word that is nearly as good, or else the best
    /// familiar word, unless that is much worse.
    pub(crate) fn familiar(
        &mut self,
        position: &Position,
        best: Suggestion,
    ) -> Result<Option<Suggestion>> {
        let puzzle = position.puzzle();
        let Some(least) = best.total else { return Ok(None) };
        if !puzzle.has_counts() || puzzle.is_familiar(best.guess) {
            return Ok(None);
        }
        let found = self.ask(position, Request::Familiar, Occasion::Prompt)?.suggestions;
        let costs_at_most = |suggestion: &&Suggestion, guesses: f64| {
            let extra = suggestion.total.unwrap_or(u64::MAX).saturating_sub(least);
            extra as f64 <= guesses * f64::from(position.weight())
        };
        let near = found.iter().filter(|each| costs_at_most(each, NEARLY));
        let commonest = near.min_by_key(|each| puzzle.rank_by(Ties::Common, each.guess));
        Ok(commonest.or(found.first().filter(|each| costs_at_most(each, TOO_DEAR))).copied())
    }
}
