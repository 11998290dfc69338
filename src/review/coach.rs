//! The best guess that a bounded search can find.

use super::effort::{self, Occasion, Question};
use super::notebook::Notebook;
use crate::strategy::{OneStep, Strategy, WordFrequency};
use crate::{Position, Puzzle, Result, WordId};

/// The best guess and three runners-up.
pub(super) const SUGGESTIONS: usize = 4;

/// Gives advice and reviews games of one puzzle, within a fixed effort for each position.
///
/// The opening position gets much more effort than the rest, and what is found there is kept in
/// the puzzle's [`Cache`](crate::Cache), if it has one.
#[derive(Debug)]
pub struct Coach<'p> {
    pub(super) puzzle: &'p Puzzle,
    notebook: Notebook<'p>,
}

/// The guesses that a [`Coach`] would play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// The best guess, and then a few runners-up.
    pub suggestions: Vec<Suggestion>,
    /// Whether the first is proven best or, if it has no total, that no guess is sure to win.
    pub proven: bool,
}

/// A guess, and what it leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suggestion {
    /// The word to play.
    pub guess: WordId,
    /// The guesses from here on, added up over the candidates, if a way was found to win every
    /// game within the cap.
    pub total: Option<u32>,
    /// Whether no strategy that starts with this guess has a lower total.
    pub exact: bool,
}

impl Advice {
    /// The guess to play.
    pub fn best(&self) -> Suggestion {
        self.suggestions[0]
    }
}

impl<'p> Coach<'p> {
    /// A coach for `puzzle`.
    pub fn new(puzzle: &'p Puzzle) -> Self {
        Self { puzzle, notebook: Notebook::open(puzzle) }
    }

    /// Whether the opening position has been searched, which may take some seconds.
    pub fn knows_opening(&self) -> bool {
        self.notebook.get(Question::Best(SUGGESTIONS)).is_some()
    }

    /// The best guesses at a position of the coach's puzzle. There is always at least one.
    ///
    /// # Errors
    /// If the game is already won, or the search needs more memory than the puzzle allows.
    pub fn advise(&mut self, position: &Position<'_>) -> Result<Advice> {
        position.check_unfinished()?;
        let mut advice = self.best(position, Occasion::Prompt)?;
        let worth_listing = SUGGESTIONS.min(position.candidate_count());
        if advice.suggestions.is_empty() {
            advice.suggestions = long_shots(position, worth_listing)?;
        } else if advice.suggestions.len() < worth_listing {
            // Ranking several costs more than proving one, so it is asked apart.
            let best = advice.best().guess;
            let ranked =
                self.ask(position, Question::Best(SUGGESTIONS), Occasion::Prompt)?.suggestions;
            advice.suggestions.extend(ranked.into_iter().filter(|other| other.guess != best));
            advice.suggestions.sort_by_key(|suggestion| suggestion.total);
        }
        advice.suggestions.truncate(worth_listing);
        Ok(advice)
    }

    /// The best guess that is sure to win, if one is found.
    pub(super) fn best(&mut self, position: &Position<'_>, occasion: Occasion) -> Result<Advice> {
        // One search of the opening serves both advice and reviews.
        let top = if position.clues().is_empty() { SUGGESTIONS } else { 1 };
        self.ask(position, Question::Best(top), occasion)
    }

    /// Searches, unless the notebook knows. Guesses that are not sure to win are left out.
    pub(super) fn ask(
        &mut self,
        position: &Position<'_>,
        question: Question,
        occasion: Occasion,
    ) -> Result<Advice> {
        if position.guesses_left() == Some(0) {
            return Ok(Advice { suggestions: Vec::new(), proven: true });
        }
        if !position.clues().is_empty() || !std::ptr::eq(position.puzzle(), self.puzzle) {
            return effort::search(position, question, occasion);
        }
        if let Some(advice) = self.notebook.get(question) {
            return Ok(advice);
        }
        let advice = effort::search(position, question, occasion)?;
        self.notebook.insert(question, &advice);
        Ok(advice)
    }
}

/// The guesses to try when none is sure to win. The last guess had better be a likely word; before
/// that, each different reply is one more answer that the next guess can name.
fn long_shots(position: &Position<'_>, top: usize) -> Result<Vec<Suggestion>> {
    let ranking = match position.guesses_left() {
        Some(0 | 1) => WordFrequency.rank(position, top)?,
        _ => OneStep::MostParts.rank(position, top)?,
    };
    Ok(ranking.words().map(|guess| Suggestion { guess, total: None, exact: false }).collect())
}
