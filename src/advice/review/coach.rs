//! The best guess that a bounded search can find.

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use super::advice::{Advice, Basis};
use super::book::OpeningBook;
use super::effort::{
    self, Effort, Question, SUGGESTIONS, Shortlist, Suggestion, Topic, is_long_opening,
};
use crate::lock::lock;
use crate::search::{Standing, small};
use crate::strategy::{OneStep, Ranking, Strategy, WordFrequency};
use crate::{Mode, Position, Puzzle, Result, Ties, WordId, sort};

/// In guesses on average: a word that costs no more than this is nearly as good as the best.
const NEARLY: f64 = 0.02;

/// A familiar word that costs more than this is not worth naming.
const TOO_DEAR: f64 = 0.25;

/// A standing search takes a tenth of a second to set up, which about so many games repay.
const LEAST_GAMES_FOR_STANDING: usize = 12;

/// Gives advice and reviews games of one puzzle, within a fixed effort for each position.
///
/// The opening position gets much more effort than the rest, unless it is that of a built-in puzzle,
/// whose best openers are known. What is found there is kept in an [`OpeningBook`], and in the
/// puzzle's [`Cache`](crate::Cache) if it has one.
#[derive(Clone, Debug)]
pub struct Coach<'p> {
    /// The opening position, which carries the interrupt.
    pub(super) start: Position<'p>,
    /// Whether only guesses count that are sure to win within the puzzle's cap.
    is_capped: bool,
    book: OpeningBook,
    /// For many games, the answers about the opening. To look one up in the book takes a millisecond.
    at_hand: Option<Arc<Mutex<HashMap<Question, Shortlist>>>>,
    /// For a long log, the search that answers about the later positions.
    standing: Option<Arc<Standing<'p>>>,
}

impl<'p> Coach<'p> {
    /// A coach for `puzzle`, with a book of its own.
    pub fn new(puzzle: &'p Puzzle) -> Self {
        Self {
            start: puzzle.start(),
            is_capped: true,
            book: OpeningBook::default(),
            at_hand: None,
            standing: None,
        }
    }

    /// Shares `book` with other coaches.
    #[must_use]
    pub fn book(self, book: &OpeningBook) -> Self {
        Self { book: book.clone(), ..self }
    }

    /// Makes advice and reviews fail with [`ErrorKind::Interrupted`](crate::ErrorKind::Interrupted)
    /// once `flag` is set. Without this, advice heeds the flag of [`Position::interrupt`].
    #[must_use]
    pub fn interrupt(self, flag: &'p AtomicBool) -> Self {
        Self { start: self.start.interrupt(flag), ..self }
    }

    /// Makes it share what work it can among about so many `games`.
    pub(crate) fn for_many_games(self, games: usize) -> Self {
        let stands =
            games >= LEAST_GAMES_FOR_STANDING && self.puzzle().usual_wordle(Mode::Normal).is_some();
        let standing = stands.then(|| Standing::new(&self.start)).flatten().map(Arc::new);
        Self { at_hand: Some(Arc::default()), standing, ..self }
    }

    pub(crate) fn puzzle(&self) -> &'p Puzzle {
        self.start.puzzle()
    }

    /// Makes the searches that any review of a game with this opener will need.
    pub(crate) fn study_opener(&self, guess: WordId) -> Result<()> {
        let best = self.best(&self.start, Effort::Full)?;
        if !best.suggestions.iter().any(|each| each.guess == guess && each.exact) {
            self.ask(&self.start, Topic::Total(guess), Effort::Full)?;
        }
        Ok(())
    }

    /// The same coach, but letting games take any number of guesses.
    pub(crate) fn without_cap(&self) -> Self {
        Self { is_capped: false, ..self.clone() }
    }

    /// Whether the opening position has been searched, which may take some seconds.
    pub fn knows_opening(&self) -> bool {
        self.knows(Topic::Best(SUGGESTIONS))
    }

    fn knows(&self, topic: Topic) -> bool {
        let question = Question { topic, is_capped: self.is_capped };
        self.book.get(self.start.puzzle(), question).is_some()
    }

    /// The best guesses at a position of the coach's puzzle. There is always at least one.
    ///
    /// # Errors
    /// If the game is already won, the search needs more memory than the puzzle allows, or it is
    /// interrupted.
    pub fn advise(&self, position: &Position<'_>) -> Result<Advice> {
        let effort = if position.clues().is_empty() { Effort::Full } else { Effort::Brief };
        self.rank(&self.interruptible(position), effort, &mut |_| {})
    }

    /// Advice for a person who is waiting, with a familiar word beside an obscure one. A long opening
    /// that has yet to be searched gets a quick pick. A guess that is proven best goes to `preview`
    /// before the runners-up are searched for.
    pub(crate) fn advise_promptly(
        &self,
        position: &Position<'_>,
        preview: &mut dyn FnMut(&Advice),
    ) -> Result<Advice> {
        let position = &self.interruptible(position);
        let is_long = is_long_opening(position);
        if is_long && !self.knows_opening() {
            return Advice::quick(position);
        }
        let mut advice = self.rank(position, Effort::Brief, preview)?;
        let is_open = position.clues().is_empty() && !self.knows_opening();
        if is_open && advice.best().total.is_none() {
            return Advice::quick(position);
        }
        if !is_open && (!is_long || self.knows(Topic::Familiar)) {
            advice.familiar = self.familiar(position, &advice, Effort::Brief)?;
        }
        Ok(advice)
    }

    /// Whether [`Self::ponder`] would improve the prompt advice at `position`.
    pub(crate) fn could_ponder(&self, position: &Position) -> bool {
        position.clues().is_empty() && !self.knows_opening()
            || is_long_opening(position) && !self.knows(Topic::Familiar)
    }

    /// Makes the long searches of the opening, so that later advice is at hand at once. If the best
    /// opener was not known before, `on_news` gets a sentence that names it.
    ///
    /// # Errors
    /// As for [`Self::advise`].
    pub fn ponder(&self, on_news: &mut dyn FnMut(String)) -> Result<()> {
        let is_news = !self.knows_opening();
        let advice = self.advise(&self.start)?;
        if is_news {
            let (word, why) =
                (self.start.puzzle().spell(advice.best().guess), advice.explain(&self.start));
            on_news(format!("The search is done: {word} ({why}). Type {word} to play it."));
        }
        self.familiar(&self.start, &advice, Effort::Full).map(drop)
    }

    fn interruptible<'a>(&'a self, position: &Position<'a>) -> Position<'a> {
        match self.start.interrupt_flag() {
            Some(flag) => position.clone().interrupt(flag),
            None => position.clone(),
        }
    }

    /// The best guess and its runners-up.
    fn rank(
        &self,
        position: &Position,
        effort: Effort,
        preview: &mut dyn FnMut(&Advice),
    ) -> Result<Advice> {
        position.check_unfinished()?;
        let best = self.best(position, effort)?;
        let mut advice = Advice::of_shortlist(best.clone());
        let worth_listing = SUGGESTIONS.min(position.candidate_count());
        if advice.suggestions.is_empty() {
            advice = Advice::of_words(long_shots(position, worth_listing)?.words(), advice.basis);
        } else if advice.suggestions.len() < worth_listing && !position.clues().is_empty() {
            if advice.basis == Basis::Proven {
                preview(&advice);
            }
            // Ranking several guesses costs more than proving one, so it is a search of its own.
            let ranked = self.ask(position, Topic::Best(SUGGESTIONS), effort)?;
            advice.suggestions = best.followed_by(ranked).suggestions;
        }
        advice.suggestions.truncate(worth_listing);
        Ok(if position.candidate_count() == 1 {
            advice.for_last_candidate(position)
        } else {
            advice
        })
    }

    /// If the best guess is obscure: the commonest familiar word that is nearly as good, or else the best
    /// familiar word, unless that is much worse.
    fn familiar(
        &self,
        position: &Position,
        advice: &Advice,
        effort: Effort,
    ) -> Result<Option<Suggestion>> {
        let (puzzle, best) = (position.puzzle(), advice.best());
        let Some(least) = best.total else { return Ok(None) };
        if !puzzle.has_counts() || puzzle.is_familiar(best.guess) {
            return Ok(None);
        }
        let mut found = self.ask(position, Topic::Familiar, effort)?.suggestions;
        // That search does not always reach the runners-up.
        found.extend(advice.suggestions.iter().filter(|each| puzzle.is_familiar(each.guess)));
        sort::by_key(&mut found, |each| each.total);
        let costs_at_most = |suggestion: &&Suggestion, guesses: f64| {
            let extra = suggestion.total.unwrap_or(u64::MAX).saturating_sub(least);
            extra as f64 <= guesses * f64::from(position.weight())
        };
        let near = found.iter().filter(|each| costs_at_most(each, NEARLY));
        let commonest = near.min_by_key(|each| puzzle.rank_by(Ties::Common, each.guess));
        Ok(commonest.or(found.first().filter(|each| costs_at_most(each, TOO_DEAR))).copied())
    }

    /// The best guess that is sure to win, if one is found.
    pub(super) fn best(&self, position: &Position, effort: Effort) -> Result<Shortlist> {
        // One search of the opening serves both advice and reviews.
        let top = if position.clues().is_empty() { SUGGESTIONS } else { 1 };
        self.ask(position, Topic::Best(top), effort)
    }

    /// Searches, unless the book has the answer.
    pub(super) fn ask(
        &self,
        position: &Position,
        topic: Topic,
        effort: Effort,
    ) -> Result<Shortlist> {
        position.check_interrupt()?;
        if self.is_capped && position.guesses_left() == Some(0) {
            return Ok(Shortlist::NO_SURE_WIN);
        }
        let (puzzle, question) = (position.puzzle(), Question { topic, is_capped: self.is_capped });
        if let Some(found) = self.ask_standing(position, topic) {
            let exact = |(guess, total)| Suggestion { guess, total: Some(total), exact: true };
            return Ok(Shortlist {
                suggestions: found?.map(exact).into_iter().collect(),
                proven: true,
            });
        }
        // Most parts are small, and each may be met again, on the next turn or in another game.
        let is_quicker_by_parts = !position.clues().is_empty()
            && position.candidate_count() > small::MOST_CANDIDATES
            && puzzle.game().rule().is_quickly_proven
            && !puzzle.has_weights();
        if let Topic::Total(guess) = topic
            && (is_quicker_by_parts || !puzzle.is_listed(guess))
        {
            return self.value_by_parts(position, guess, effort);
        }
        if !position.is_start() {
            return Ok(effort::search(position, question, effort)?.shortlist);
        }
        let Some(at_hand) = &self.at_hand else { return self.ask_book(question, position, effort) };
        if let Some(known) = lock(at_hand).get(&question) {
            return Ok(known.clone());
        }
        let found = self.ask_book(question, position, effort)?;
        Ok(lock(at_hand).entry(question).or_insert(found).clone())
    }

    /// The guess and total that the standing search gives, if the question is one for that.
    fn ask_standing(
        &self,
        position: &Position,
        topic: Topic,
    ) -> Option<Result<Option<(WordId, u64)>>> {
        let suits = position.candidate_count() > 2 && effort::is_sure_to_end(position);
        let standing = self.standing.as_ref().filter(|_| suits)?;
        let left = position.guesses_left().filter(|_| self.is_capped);
        match topic {
            Topic::Best(1) => Some(standing.best(position, left)),
            Topic::Total(guess) if position.puzzle().is_listed(guess) => {
                Some(standing.of_guess(position, left, guess))
            }
            _ => None,
        }
    }

    /// Answers a question on the opening `position`, and keeps what had to be searched for.
    fn ask_book(
        &self,
        question: Question,
        position: &Position,
        effort: Effort,
    ) -> Result<Shortlist> {
        let puzzle = position.puzzle();
        if let Some(known) = self.book.get(puzzle, question) {
            return Ok(known);
        }
        let found = effort::search(position, question, effort)?;
        if found.is_cut_by_clock {
            self.book.insert_cut_short(puzzle, question, &found.shortlist);
        } else if effort == Effort::Full || found.shortlist.proven {
            self.book.insert(puzzle, question, &found.shortlist);
        }
        // Another process may have done better meanwhile.
        Ok(self.book.get(puzzle, question).unwrap_or(found.shortlist))
    }

    /// The total of a guess, which need not be in the guess list. It takes one turn, and then the best
    /// play in each of its parts.
    fn value_by_parts(
        &self,
        position: &Position,
        guess: WordId,
        effort: Effort,
    ) -> Result<Shortlist> {
        // The opening has hundreds of parts, which is too many for a long search of each.
        let effort = if position.clues().is_empty() { Effort::Brief } else { effort };
        let (mut total, mut exact) = (u64::from(position.weight()), true);
        for (_, part) in position.split(guess).into_iter().filter(|(reply, _)| !reply.is_win()) {
            let found = self.best(&part, effort)?;
            let Some(own) = found.suggestions.first().and_then(|best| best.total) else {
                return Ok(Shortlist { suggestions: Vec::new(), proven: found.proven });
            };
            if position.counts(&part) {
                total += own;
                exact &= found.proven;
            }
        }
        let suggestions = vec![Suggestion { guess, total: Some(total), exact }];
        Ok(Shortlist { suggestions, proven: exact })
    }
}

/// The guesses to try when none is sure to win. The last guess had better be a likely word. Before
/// that, each different reply is one more answer that the next guess can name.
fn long_shots(position: &Position, top: usize) -> Result<Ranking> {
    match position.guesses_left() {
        Some(0 | 1) if position.weights().is_some() => {
            let weight = |word| (word, position.puzzle().weight(word).into());
            Ranking::highest(position, position.candidates().map(weight), top)
        }
        Some(0 | 1) => WordFrequency.rank(position, top),
        _ => OneStep::MostParts.rank(position, top),
    }
}
