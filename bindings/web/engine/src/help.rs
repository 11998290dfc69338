//! Help with a game that is played elsewhere. A game is the clues as they were entered, so a later
//! one for the same word corrects the earlier.

use std::sync::atomic::AtomicBool;

use jottle::report::SolveOptions;
use jottle::search::Search;
use jottle::session::lines::Pondering;
use jottle::session::{Fit, Guesser, Puzzles, Role};
use jottle::sweep::{StrategyName, Tuning};
use jottle::{Error, ErrorKind, Position, Result};
use serde::Serialize;

use crate::advice::Advice;
use crate::rows::{Faces, ShownRow};
use crate::{progress, to_json};

/// The most words that are listed. The commonest come first.
const MOST_LISTED: usize = 500;

/// The most corrections that are offered.
const MOST_SLIPS: usize = 3;

/// What a guesser knows.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Board {
    rows: Vec<ShownRow>,
    is_found: bool,
    guesses_left: Option<u32>,
    /// The words that fit, of which there may be none, and some of them.
    left: usize,
    words: Vec<String>,
    /// The list in use, as a phrase, if it is wider than the one that was chosen.
    wider_list: Option<String>,
    /// Corrections that would let an answer fit, if one is likely to be needed.
    slips: Vec<ShownRow>,
}

impl Board {
    pub fn of(guesser: &Guesser) -> Self {
        let (puzzles, position) = (guesser.puzzles(), guesser.position());
        let puzzle = puzzles.given();
        let mut words: Vec<_> = position.into_iter().flat_map(Position::candidates).collect();
        words.sort_by(|&a, &b| puzzle.count(b).total_cmp(&puzzle.count(a)));
        let may_have_slipped = position.is_none_or(|position| {
            guesser.fit() == Fit::Widened && !position.is_won() && puzzles.suggests_slip(position)
        });
        let mut slips = Vec::new();
        if may_have_slipped {
            slips = guesser.puzzle_to_correct().corrections(guesser.clues());
        }
        let step = position.map(|position| puzzles.step(position));
        Self {
            rows: guesser.clues().iter().map(|&clue| ShownRow::of(puzzle, clue)).collect(),
            is_found: guesser.is_found(),
            guesses_left: position.and_then(Position::guesses_left),
            left: words.len(),
            words: words.iter().take(MOST_LISTED).map(|&word| puzzle.spell(word).into()).collect(),
            wider_list: step.and_then(|step| step.wider_list()),
            slips: (slips.iter().take(MOST_SLIPS))
                .map(|&(_, clue)| ShownRow::of(puzzle, clue))
                .collect(),
        }
    }
}

pub fn board(puzzles: &Puzzles, clues: &[String]) -> Result<Board> {
    Ok(Board::of(&replay(puzzles, clues)?))
}

/// The tiles of `word`, if it can be played now.
pub fn draft(puzzles: &Puzzles, clues: &[String], word: &str) -> Result<Faces> {
    let guess = puzzles.given().word(word.trim())?;
    replay(puzzles, clues)?.ask_about(guess)?;
    Ok(Faces::of(puzzles.given(), guess))
}

pub fn advise(puzzles: &Puzzles, clues: &[String]) -> Result<Advice> {
    let mut guesser = replay(puzzles, clues)?;
    let position = position(&guesser)?.clone();
    let mut preview = |pick| progress::preview(&to_json(Advice::of_pick(&position, &pick)));
    let mut advice = Advice::of_pick(&position, &guesser.suggest_with_preview(&mut preview)?);
    advice.can_ponder = guesser.unsearched().is_some();
    Ok(advice)
}

/// As [`advise`], after the opening's long search.
pub fn ponder(puzzles: &Puzzles, clues: &[String]) -> Result<Advice> {
    if let Some(position) = replay(puzzles, clues)?.unsearched() {
        Pondering(position.puzzle()).run(&AtomicBool::new(false), drop);
    }
    advise(puzzles, clues)
}

/// The best guess, however long its proof takes.
pub fn prove(puzzles: &Puzzles, clues: &[String]) -> Result<Advice> {
    let guesser = replay(puzzles, clues)?;
    let position = position(&guesser)?;
    let on_progress = |step| progress::report(SolveOptions::default().share_done(step));
    let solution = Search::new(position).on_progress(&on_progress).run()?;
    Ok(Advice::of_solution(position, &solution))
}

fn replay<'p>(puzzles: &'p Puzzles, clues: &[String]) -> Result<Guesser<'p>> {
    let mut guesser =
        Guesser::new(puzzles, Role::Assistant, StrategyName::Optimal, &Tuning::default())?;
    for clue in clues {
        guesser.take(&puzzles.given().parse_clues(clue)?)?;
    }
    Ok(guesser)
}

fn position<'g, 'p>(guesser: &'g Guesser<'p>) -> Result<&'g Position<'p>> {
    guesser.position().ok_or_else(|| Error::new(ErrorKind::NothingFits, "no word fits"))
}
