//! The puzzle and the position that a tree file says it was made for.

use crate::tree::RecordedPuzzle;
use crate::{Error, Game, Mode, Position, Puzzle, PuzzleBuilder, Result, Weights};

/// What a user chose in place of a tree's own rules, to see whether it keeps others too.
#[derive(Clone, Copy, Default)]
pub struct Overrides {
    pub game: Option<Game>,
    pub mode: Option<Mode>,
    pub max_guesses: Option<Option<u32>>,
}

/// A builder with the lists that `rules` record.
///
/// # Errors
/// If they are not built in.
pub fn recorded_lists(rules: &RecordedPuzzle) -> Result<PuzzleBuilder> {
    let (answers, guesses) = rules.builtin_lists().ok_or_else(|| {
        Error::bad_input("the tree's word lists are not built in")
            .with_remedy("give the --answers and --guesses that it was made with")
    })?;
    Ok(Puzzle::builder(answers).guesses(guesses))
}

/// The puzzle on these `lists` that `rules` record, but for the `overrides`. It has the built-in
/// weights if the tree was made with those, and the lists have no others.
///
/// # Errors
/// As for [`PuzzleBuilder::build`].
pub fn recorded_puzzle(
    rules: &RecordedPuzzle,
    lists: PuzzleBuilder,
    overrides: Overrides,
) -> Result<Puzzle> {
    let builder = lists
        .game(overrides.game.unwrap_or(rules.game))
        .mode(overrides.mode.unwrap_or(rules.mode))
        .max_guesses(overrides.max_guesses.unwrap_or(rules.max_guesses));
    let puzzle = builder.clone().build()?;
    let recorded = rules.identity.weights_fingerprint.as_deref();
    if recorded.is_some() && !puzzle.has_weights() {
        let common = builder.weights(Weights::Common).on_warning(|_| {}).build()?;
        if common.weights_fingerprint() == recorded {
            return Ok(common);
        }
    }
    Ok(puzzle)
}

/// The position after the clues that `rules` record. Clues that make no sense are a sign of other
/// lists, which checking the tree reports better, so they give the start.
pub fn recorded_position<'p>(rules: &RecordedPuzzle, puzzle: &'p Puzzle) -> Position<'p> {
    let clues: Result<Vec<_>> = rules.clues.iter().map(|text| puzzle.parse_clues(text)).collect();
    clues.and_then(|clues| puzzle.position(&clues.concat())).unwrap_or_else(|_| puzzle.start())
}
