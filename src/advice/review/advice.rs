//! What is said about a position: the guess to play, and the case for it.

use serde::Serialize;

use super::effort::{SUGGESTIONS, Shortlist, Suggestion};
use super::turns::Estimate;
use crate::search::Solution;
use crate::strategy::{OneStep, Strategy};
use crate::sweep::{ANSWERS_ONLY, StrategyName};
use crate::wording::counted;
use crate::{Position, ReplyKind, Result, WordId};

/// The guess to play, with some others beside it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// The best guess, and then a few runners-up.
    pub suggestions: Vec<Suggestion>,
    /// What can be said for the first.
    pub basis: Basis,
    /// If the first is an obscure word, a common one that is as good or nearly so.
    pub familiar: Option<Suggestion>,
    /// With [`Basis::OnlyLikelyWord`], how many other words of the guess list fit the clues.
    pub unlikely_words: usize,
}

/// Why a guess is advised. The JSON has only the coach's own reasons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Basis {
    /// It is sure to win, and no guess that is has a lower total.
    Proven,
    /// It is sure to win, with the lowest total that was found.
    BestFound,
    /// No other word fits.
    OnlyWord,
    /// No other answer fits, but some words of the guess list do.
    OnlyLikelyWord,
    /// It gives a fair chance, and it is proven that no guess is sure to win.
    NoSureWin,
    /// It gives a fair chance, and no guess was found that is sure to win.
    NoSureWinFound,
    /// It splits the answers well, and the long search of the opening has yet to be made.
    Quick,
    /// It is due in the player's own opening.
    #[serde(skip)]
    Opening,
    /// This strategy plays it.
    #[serde(skip)]
    Strategy(StrategyName),
}

impl Advice {
    /// The guess to play.
    pub fn best(&self) -> Suggestion {
        self.suggestions[0]
    }

    /// What a search has found. It has no suggestion if that found no sure win.
    pub(crate) fn of_solution(solution: &Solution) -> Self {
        Self::of_shortlist(Shortlist::of(solution))
    }

    pub(super) fn of_shortlist(Shortlist { suggestions, proven }: Shortlist) -> Self {
        let basis = match (suggestions.is_empty(), proven) {
            (false, true) => Basis::Proven,
            (false, false) => Basis::BestFound,
            (true, true) => Basis::NoSureWin,
            (true, false) => Basis::NoSureWinFound,
        };
        Self { suggestions, basis, familiar: None, unlikely_words: 0 }
    }

    /// Some words, best first, that were chosen without a search.
    pub(crate) fn of_words(words: impl IntoIterator<Item = WordId>, basis: Basis) -> Self {
        let unvalued = |guess| Suggestion { guess, total: None, exact: false };
        let suggestions = words.into_iter().map(unvalued).collect();
        Self { suggestions, basis, familiar: None, unlikely_words: 0 }
    }

    /// The same advice for a `position` that has one candidate, which is then all the case for it.
    pub(super) fn for_last_candidate(self, position: &Position) -> Self {
        let unlikely_words = position.puzzle().words_that_fit(position.clues()).len() - 1;
        let basis = if unlikely_words == 0 { Basis::OnlyWord } else { Basis::OnlyLikelyWord };
        Self { basis, unlikely_words, ..self }
    }

    /// A clause such as "2 other legal words fit", if there are [`Self::unlikely_words`].
    pub fn caveat(&self) -> Option<String> {
        let verb = if self.unlikely_words == 1 { "fits" } else { "fit" };
        let words = counted(self.unlikely_words, "other legal word");
        (self.unlikely_words > 0).then(|| format!("{words} {verb}"))
    }

    /// Sentences on what a proof at `position` leaves out, if it leaves out guesses that the real
    /// game takes.
    pub fn condition(&self, position: &Position) -> Option<&'static str> {
        let is_proof = matches!(self.basis, Basis::Proven | Basis::NoSureWin);
        (is_proof && position.puzzle().has_unlisted_guesses()).then_some(ANSWERS_ONLY)
    }

    /// What the strategy called `name` plays under this `seed`, and its next best words.
    pub(crate) fn of_strategy(
        position: &Position,
        name: StrategyName,
        strategy: &dyn Strategy,
        seed: u64,
    ) -> Result<Self> {
        let guess = strategy.choose(position, seed)?;
        let ranking = strategy.rank(position, position.candidate_count().min(SUGGESTIONS))?;
        let others = ranking.words().filter(|&word| word != guess);
        Ok(Self::of_words(
            [guess].into_iter().chain(others).take(SUGGESTIONS),
            Basis::Strategy(name),
        ))
    }

    /// An opener to play while the search for the best one goes on.
    pub(super) fn quick(position: &Position) -> Result<Self> {
        let strategy = match position.puzzle().game().reply_kind() {
            ReplyKind::Tiles => OneStep::MostParts,
            // With so few replies, many guesses tie for the most parts.
            ReplyKind::Count | ReplyKind::Pegs | ReplyKind::Number => OneStep::Entropy,
        };
        let ranking = strategy.rank_without_matrix(position, SUGGESTIONS)?;
        Ok(Self::of_words(ranking.words(), Basis::Quick))
    }

    /// The case for the best guess, as a phrase to put in brackets after it.
    pub(crate) fn explain(&self, position: &Position) -> String {
        let claim = match self.basis {
            Basis::Proven if self.condition(position).is_some() => {
                "proven best if only possible answers are guessed"
            }
            Basis::Proven => "proven best",
            Basis::BestFound => "best found, not proven",
            Basis::OnlyWord => return format!("the only {} that fits", position.puzzle().noun()),
            Basis::OnlyLikelyWord => {
                return format!("the only likely word; {}", self.caveat().unwrap_or_default());
            }
            Basis::NoSureWin => "a fair chance, as no guess is sure to win in time",
            Basis::NoSureWinFound => "a fair chance, as no sure win was found",
            Basis::Quick => "a quick pick that splits the answers well, not proven best",
            Basis::Opening => "your opening",
            Basis::Strategy(name) => return format!("by {name}"),
        };
        match self.best().mean(position) {
            Some(mean) => format!("{claim}, {mean:.3} guesses to go on average"),
            None => claim.to_owned(),
        }
    }
}

impl Suggestion {
    /// The guesses that it takes on average from `position`, this one included.
    pub fn mean(self, position: &Position) -> Option<Estimate> {
        let value = self.total? as f64 / f64::from(position.weight());
        Some(Estimate { value, exact: self.exact })
    }
}
