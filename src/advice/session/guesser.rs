//! The program guesses a person's word.

use std::sync::atomic::AtomicBool;

use super::puzzles::{Puzzles, Step};
use crate::review::{Advice, Basis, Coach};
use crate::strategy::{Opening, Strategy};
use crate::sweep::{StrategyName, Tuning};
use crate::{Clue, Error, ErrorKind, Position, Puzzle, Result, WordId};

/// On whose behalf the program guesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It suggests, and the person may play something else.
    Assistant,
    /// It plays against the person, who may only reply.
    Opponent,
}

/// What fits the clues.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    /// Some of the answers.
    Answers,
    /// Only the words of a wider list than before the last change of the clues.
    Widened,
    /// Only words outside the answers, as before the last change.
    StillWide,
    /// No word at all, until a clue is corrected or undone.
    Nothing,
}

/// Suggests a guess and takes its reply, until the word is found.
pub struct Guesser<'p> {
    puzzles: &'p Puzzles,
    role: Role,
    name: StrategyName,
    seed: u64,
    /// The strategy, made for each of the puzzles. There are none for `optimal`, which the coach
    /// plays, since its search gives up in time for the next prompt.
    strategies: Vec<Box<dyn Strategy + Send>>,
    opening: Vec<WordId>,
    interrupt: Option<&'p AtomicBool>,
    /// Nothing need fit these: a slip is kept until it is corrected or undone.
    clues: Vec<Clue>,
    /// The clues before each change, for `undo`.
    history: Vec<Vec<Clue>>,
    position: Option<Position<'p>>,
    fit: Fit,
    asked: Option<WordId>,
}

impl<'p> Guesser<'p> {
    /// A guesser with no clues yet, whose guesses are those of the strategy `name`.
    ///
    /// # Errors
    /// If one of the strategy's options is out of range.
    pub fn new(
        puzzles: &'p Puzzles,
        role: Role,
        name: StrategyName,
        tuning: &Tuning,
    ) -> Result<Self> {
        let steps = if name == StrategyName::Optimal { &[] } else { puzzles.steps() };
        let build = |step: &Step| tuning.build(name, &step.puzzle);
        Ok(Self {
            puzzles,
            role,
            name,
            seed: tuning.seed,
            strategies: steps.iter().map(build).collect::<Result<_>>()?,
            opening: Vec::new(),
            interrupt: None,
            clues: Vec::new(),
            history: Vec::new(),
            position: Some(puzzles.given().start()),
            fit: Fit::Answers,
            asked: None,
        })
    }

    /// Makes [`suggest`](Self::suggest) fail, and change nothing, while `flag` is set.
    #[must_use]
    pub fn interrupt(self, flag: &'p AtomicBool) -> Self {
        Self { interrupt: Some(flag), ..self }
    }

    /// Suggests `words` first, as [`Opening`] plays them.
    #[must_use]
    pub fn opening(self, words: Vec<WordId>) -> Self {
        Self { opening: words, ..self }
    }

    /// The given puzzle and the wider ones.
    pub fn puzzles(&self) -> &'p Puzzles {
        self.puzzles
    }

    /// On whose behalf it guesses.
    pub(crate) fn role(&self) -> Role {
        self.role
    }

    /// The clues so far, as last corrected.
    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// The position after the clues, in a wider puzzle if need be. `None` if nothing fits.
    pub fn position(&self) -> Option<&Position<'p>> {
        self.position.as_ref()
    }

    /// What fits the clues.
    pub fn fit(&self) -> Fit {
        self.fit
    }

    /// Whether the word has been found.
    pub fn is_found(&self) -> bool {
        self.position().is_some_and(Position::is_won)
    }

    /// The guess whose reply is awaited. While nothing fits, that is the last one played.
    pub fn asked(&self) -> Option<WordId> {
        self.asked
    }

    /// The puzzle whose [corrections](Puzzle::corrections) to offer when no answer fits. That is the
    /// given one, unless it has none and no word at all fits.
    pub fn puzzle_to_correct(&self) -> &'p Puzzle {
        match self.fit {
            Fit::Nothing => self.puzzles.to_correct(&self.clues),
            _ => self.puzzles.given(),
        }
    }

    /// A coach whose [pondering](Coach::ponder) would improve the suggestion, if that is only a
    /// quick pick for now.
    pub fn coach_to_ponder(&self) -> Option<Coach<'p>> {
        let position = self.position().filter(|position| self.due(position).is_none())?;
        let coach = self.puzzles.coach(position.puzzle());
        (self.strategies.is_empty() && coach.could_ponder(position)).then_some(coach)
    }

    /// Picks the next guess, and awaits its reply. A guess that is proven best goes to `preview` at
    /// once, if the words to name beside it take a search of their own.
    ///
    /// # Errors
    /// If nothing fits, the word is found, or the search fails or is interrupted.
    pub fn suggest(&mut self, preview: &mut dyn FnMut(&Advice)) -> Result<Advice> {
        let mut position = self.position.clone().ok_or_else(nothing_fits)?;
        if let Some(flag) = self.interrupt {
            position = position.interrupt(flag);
        }
        position.check_interrupt()?;
        let advice = match (self.due(&position), self.strategies.get(self.step())) {
            (Some(word), _) => Advice::of_words([word], Basis::Opening),
            (None, Some(strategy)) => {
                Advice::of_strategy(&position, self.name, &**strategy, self.seed)?
            }
            (None, None) => {
                self.puzzles.coach(position.puzzle()).advise_promptly(&position, preview)?
            }
        };
        self.asked = Some(advice.best().guess);
        Ok(advice)
    }

    /// Awaits the reply to `word` instead: one that the person played, or means to correct.
    ///
    /// # Errors
    /// If the word is new and cannot be played now.
    pub fn ask_about(&mut self, word: WordId) -> Result<()> {
        self.check_guess(&self.clues, word)?;
        self.asked = Some(word);
        Ok(())
    }

    /// Takes all of `clues`, or none. Each is a correction if its guess has been played, and
    /// otherwise one more turn.
    ///
    /// # Errors
    /// If a guess cannot be played, or no word could give its reply.
    pub fn take(&mut self, clues: &[Clue]) -> Result<Fit> {
        let mut earlier = Vec::new();
        let mut now = self.clues.clone();
        for &clue in clues {
            self.check_guess(&now, clue.guess)?;
            let next = with_clue(&now, clue);
            self.puzzles.position(&next)?;
            earlier.push(std::mem::replace(&mut now, next));
        }
        self.history.append(&mut earlier);
        self.set_clues(now)
    }

    /// Starts from clues that were played before, each of which can be undone.
    ///
    /// # Errors
    /// If the mode forbids a guess, or no word could give its reply.
    pub fn resume(&mut self, clues: &[Clue]) -> Result<Fit> {
        let fit = self.set_clues(clues.to_vec())?;
        self.history = (0..clues.len()).map(|turns| clues[..turns].to_vec()).collect();
        Ok(fit)
    }

    /// Takes back the last clue or correction. `None` if there is none.
    pub fn undo(&mut self) -> Option<Fit> {
        let clues = self.history.pop()?;
        Some(self.set_clues(clues).expect("these clues were taken before"))
    }

    fn set_clues(&mut self, clues: Vec<Clue>) -> Result<Fit> {
        let step_before = self.step();
        self.position = self.puzzles.position(&clues)?;
        self.fit = match self.step() {
            _ if self.position.is_none() => Fit::Nothing,
            0 => Fit::Answers,
            step if step <= step_before => Fit::StillWide,
            _ => Fit::Widened,
        };
        self.asked = match clues.last() {
            Some(last) if self.fit == Fit::Nothing => Some(last.guess),
            _ => None,
        };
        self.clues = clues;
        Ok(self.fit)
    }

    /// Whether its next guess is a word of the opening.
    pub(crate) fn is_in_opening(&self) -> bool {
        self.position().is_some_and(|position| self.due(position).is_some())
    }

    /// The word of the opening that is due. A word that comes again ends the opening, since a reply
    /// to it would be a correction.
    fn due(&self, position: &Position) -> Option<WordId> {
        let is_new = |word: &WordId| self.clues.iter().all(|clue| clue.guess != *word);
        Opening::due_of(&self.opening, position).filter(is_new)
    }

    /// The index of the puzzle that is being played.
    fn step(&self) -> usize {
        self.position().map_or(0, |position| self.puzzles.index(position))
    }

    /// Checks that a reply to `word` can be taken after `clues`.
    fn check_guess(&self, clues: &[Clue], word: WordId) -> Result<()> {
        if self.asked == Some(word) || clues.iter().any(|clue| clue.guess == word) {
            return Ok(());
        }
        if self.role == Role::Opponent {
            let word = self.puzzles.given().spell(word);
            return Err(Error::bad_input(format!("I have not guessed {word}")));
        }
        self.position().ok_or_else(nothing_fits)?.check_guess(word)
    }
}

/// `clues` with one more, or with one corrected. A win ends the game where it stands.
fn with_clue(clues: &[Clue], clue: Clue) -> Vec<Clue> {
    let mut clues = clues.to_vec();
    let Some(index) = clues.iter().position(|earlier| earlier.guess == clue.guess) else {
        clues.push(clue);
        return clues;
    };
    clues[index] = clue;
    if clue.reply.is_win() {
        clues.truncate(index + 1);
    }
    clues
}

fn nothing_fits() -> Error {
    Error::new(ErrorKind::NothingFits, "no word fits yet; correct a reply first, or undo")
}
