//! A puzzle, and the wider ones to fall back on when the word is outside its answers.

use crate::review::{Coach, OpeningBook};
use crate::{Clue, ErrorKind, Lists, Position, Puzzle, PuzzleBuilder, Result, WordId};

/// Puzzles with ever more answers. They have one guess list, so words and clues pass between them.
#[derive(Debug)]
pub struct Puzzles {
    /// The first is the one that was asked for. In a built-in game, every guess is an answer of at least one.
    steps: Vec<Step>,
    book: OpeningBook,
}

/// One of the [`Puzzles`].
#[derive(Debug)]
pub struct Step {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// What its answers are.
    pub(crate) list: AnswerList,
}

/// The answers of a [`Step`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AnswerList {
    /// Those that were asked for.
    Given,
    /// The same, with those that were excluded.
    WithExcluded,
    /// The likely answers of [`Lists::NytExtended`].
    Extended,
    /// Every guess.
    All,
}

impl AnswerList {
    /// The name that JSON has.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Given => "answers",
            Self::WithExcluded => "with-excluded",
            Self::Extended => Lists::NytExtended.name(),
            Self::All => "all",
        }
    }
}

impl Step {
    /// Its answers as a phrase, unless they are those that were asked for.
    pub fn wider_list(&self) -> Option<String> {
        let count = self.puzzle.answers().len();
        let is_weighted = self.puzzle.has_weights();
        Some(match self.list {
            AnswerList::Given => return None,
            AnswerList::WithExcluded => format!("all {count} answers, the excluded ones too"),
            AnswerList::Extended => format!("the {count} likely answers of today's Wordle"),
            AnswerList::All if is_weighted => {
                format!("all {count} words of the guess list, each by how likely it is")
            }
            AnswerList::All => format!("all {count} words of the guess list"),
        })
    }
}

impl Puzzles {
    /// Builds each step that has an answer that those before it lack. Their coaches share `book`.
    ///
    /// # Errors
    /// As for [`PuzzleBuilder::build`].
    pub fn new(builder: PuzzleBuilder, book: &OpeningBook) -> Result<Self> {
        let given = builder.clone().build()?;
        let has_exclusions = builder.has_exclusions();
        let whole = builder.without_exclusions();
        // This step fails to build if none of its answers has a weight, or a table lacks them. It is then
        // skipped.
        let extended = whole.clone().with_likely_answers().and_then(|likely| likely.build().ok());
        // A table of replies has none for the words that are not its answers.
        let all = whole.clone().all_answers().favouring_common_words();
        let all = (!given.has_own_rule()).then(|| all.build()).transpose()?;
        let whole = has_exclusions.then(|| whole.build()).transpose()?;
        let mut steps = vec![Step { puzzle: given, list: AnswerList::Given }];
        for (puzzle, list) in [
            (whole, AnswerList::WithExcluded),
            (extended, AnswerList::Extended),
            (all, AnswerList::All),
        ] {
            let Some(puzzle) = puzzle else { continue };
            let is_new = |word| steps.iter().all(|step| !step.puzzle.is_answer(word));
            if puzzle.answers().any(is_new) {
                steps.push(Step { puzzle, list });
            }
        }
        Ok(Self { steps, book: book.clone() })
    }

    /// The puzzle that was asked for.
    pub fn given(&self) -> &Puzzle {
        &self.steps[0].puzzle
    }

    /// A coach for one of the puzzles.
    pub fn coach<'p>(&self, puzzle: &'p Puzzle) -> Coach<'p> {
        Coach::new(puzzle).book(&self.book)
    }

    /// The last puzzle to fall back on.
    fn widest(&self) -> &Puzzle {
        &self.steps[self.steps.len() - 1].puzzle
    }

    /// The first puzzle that has `word` among its answers.
    pub(crate) fn holding(&self, word: WordId) -> &Puzzle {
        let mut puzzles = self.steps.iter().map(|step| &step.puzzle);
        puzzles.find(|puzzle| puzzle.is_answer(word)).unwrap_or(self.widest())
    }

    /// The step whose puzzle `position` is of.
    pub fn step(&self, position: &Position) -> &Step {
        &self.steps[self.index(position)]
    }

    /// The given puzzle, and then each wider one.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub(super) fn index(&self, position: &Position) -> usize {
        let is_its_own = |step: &Step| std::ptr::eq(&step.puzzle, position.puzzle());
        self.steps.iter().position(is_its_own).expect("the position is of one of the puzzles")
    }

    /// The position after `clues` in the first puzzle that has one, or `None` if nothing fits.
    ///
    /// # Errors
    /// If the mode forbids a guess, or no word could give its reply.
    pub fn position(&self, clues: &[Clue]) -> Result<Option<Position<'_>>> {
        for Step { puzzle, .. } in &self.steps {
            match puzzle.position(clues) {
                Err(error) if error.kind() == ErrorKind::NothingFits => {}
                position => return position.map(Some),
            }
        }
        Ok(None)
    }

    /// The [corrections](Puzzle::corrections) to offer for `clues`, if a reply may have been mistyped. Where
    /// no word fits and no slip explains it, they are those of the widest list.
    pub fn slips(&self, clues: &[Clue]) -> Vec<(usize, Clue)> {
        match self.position(clues) {
            Ok(None) => self.to_correct(clues).corrections(clues),
            Ok(Some(position)) if !position.is_won() && self.suggests_slip(&position) => {
                self.given().corrections(clues)
            }
            _ => Vec::new(),
        }
    }

    /// The puzzle whose corrections to offer for `clues` that no word fits.
    pub(super) fn to_correct(&self, clues: &[Clue]) -> &Puzzle {
        if self.given().corrections(clues).is_empty() { self.widest() } else { self.given() }
    }

    /// Whether to ask if a reply was mistyped, now that only a wider list has words that fit. There
    /// is no cause to if the player may pick any word, or if the word is an excluded past answer.
    pub fn suggests_slip(&self, position: &Position) -> bool {
        let given = self.given();
        !given.game().rule().has_free_secrets
            && matches!(self.step(position).list, AnswerList::Extended | AnswerList::All)
            && !given.corrections(position.clues()).is_empty()
    }
}
