//! The best guess that a bounded search can find.

use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;

use super::advice::{Advice, SUGGESTIONS, Suggestion};
use super::effort::{self, Occasion, Request};
use super::notebook::Notebook;
use crate::strategy::{OneStep, Ranking, Strategy, WordFrequency};
use crate::{Position, Puzzle, Result};

/// Gives advice and reviews games of one puzzle, within a fixed effort for each position.
///
/// The opening position gets much more effort than the rest, and what is found there is kept in
/// the puzzle's [`Cache`](crate::Cache), if it has one.
#[derive(Debug)]
pub struct Coach<'p> {
    /// The opening position, which carries the interrupt.
    pub(super) start: Position<'p>,
    /// Whether only guesses count that are sure to win within the puzzle's cap.
    is_capped: bool,
    /// Only the opening needs it.
    notebook: OnceLock<Notebook<'p>>,
}

impl<'p> Coach<'p> {
    /// A coach for `puzzle`.
    pub fn new(puzzle: &'p Puzzle) -> Self {
        Self { start: puzzle.start(), is_capped: true, notebook: OnceLock::new() }
    }

    /// A coach for the same puzzle that lets games take any number of guesses.
    pub(super) fn without_cap(&self) -> Self {
        Self { start: self.start.clone(), is_capped: false, notebook: OnceLock::new() }
    }

    fn notebook(&self) -> &Notebook<'p> {
        self.notebook.get_or_init(|| Notebook::open(self.start.puzzle(), self.is_capped))
    }

    /// Makes advice and reviews fail with [`ErrorKind::Interrupted`](crate::ErrorKind::Interrupted)
    /// once `flag` is set. Without this, advice heeds the flag of [`Position::interrupt`].
    #[must_use]
    pub fn interrupt(self, flag: &'p AtomicBool) -> Self {
        Self { start: self.start.interrupt(flag), ..self }
    }

    /// Whether the opening position has been searched, which may take some seconds.
    pub fn knows_opening(&self) -> bool {
        self.notebook().get(Request::Best(SUGGESTIONS)).is_some()
    }

    /// As [`Self::knows_opening`], with the cap or without.
    #[doc(hidden)]
    pub fn has_searched_opening(&self) -> bool {
        self.knows_opening() || self.without_cap().knows_opening()
    }

    /// Whether the familiar openers have been searched.
    pub(crate) fn knows_familiar_opening(&self) -> bool {
        self.notebook().get(Request::Familiar).is_some()
    }

    /// Takes in what other coaches have found of the opening.
    pub(crate) fn catch_up(&mut self) {
        if let Some(notebook) = self.notebook.get_mut() {
            notebook.catch_up();
        }
    }

    /// The best guesses at a position of the coach's puzzle. There is always at least one.
    ///
    /// # Errors
    /// If the game is already won, the search needs more memory than the puzzle allows, or it is
    /// interrupted.
    pub fn advise(&mut self, position: &Position<'_>) -> Result<Advice> {
        self.advise_with_preview(position, &mut |_| {})
    }

    /// As [`Self::advise`]. A guess that is proven best goes to `preview` before the runners-up are
    /// searched for.
    pub(crate) fn advise_with_preview(
        &mut self,
        position: &Position<'_>,
        preview: &mut dyn FnMut(&Advice),
    ) -> Result<Advice> {
        position.check_unfinished()?;
        let position = &match self.start.interrupt_flag() {
            Some(flag) => position.clone().interrupt(flag),
            None => position.clone(),
        };
        let mut advice = self.best(position, Occasion::Prompt)?;
        let worth_listing = SUGGESTIONS.min(position.candidate_count());
        if advice.suggestions.is_empty() {
            advice.suggestions = long_shots(position, worth_listing)?;
        } else if advice.suggestions.len() < worth_listing {
            if advice.proven {
                preview(&advice);
            }
            // Ranking several costs more than proving one, so it is asked apart.
            let best = advice.best().guess;
            let ranked =
                self.ask(position, Request::Best(SUGGESTIONS), Occasion::Prompt)?.suggestions;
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
        self.ask(position, Request::Best(top), occasion)
    }

    /// Searches, unless the notebook knows. Guesses that are not sure to win are left out.
    pub(super) fn ask(
        &mut self,
        position: &Position<'_>,
        request: Request,
        occasion: Occasion,
    ) -> Result<Advice> {
        position.check_interrupt()?;
        if self.is_capped && position.guesses_left() == Some(0) {
            return Ok(Advice { suggestions: Vec::new(), proven: true });
        }
        if !position.clues().is_empty() || !std::ptr::eq(position.puzzle(), self.start.puzzle()) {
            return effort::search(position, request, occasion, self.is_capped);
        }
        self.catch_up();
        if let Some(advice) = self.notebook().get(request) {
            return Ok(advice);
        }
        let advice = effort::search(position, request, occasion, self.is_capped)?;
        let notebook = self.notebook.get_mut().expect("it has just been read");
        notebook.insert(request, &advice);
        Ok(notebook.get(request).unwrap_or(advice))
    }
}

/// The guesses to try when none is sure to win. The last guess had better be a likely word; before
/// that, each different reply is one more answer that the next guess can name.
fn long_shots(position: &Position<'_>, top: usize) -> Result<Vec<Suggestion>> {
    let ranking = match position.guesses_left() {
        Some(0 | 1) if position.weights().is_some() => {
            let weight = |word| (word, position.puzzle().weight(word).into());
            Ranking::highest(position, position.candidates().map(weight), top)?
        }
        Some(0 | 1) => WordFrequency.rank(position, top)?,
        _ => OneStep::MostParts.rank(position, top)?,
    };
    Ok(ranking.words().map(|guess| Suggestion { guess, total: None, exact: false }).collect())
}
