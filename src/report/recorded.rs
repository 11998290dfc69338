//! The puzzle and the position that a tree file says it was made for.

use crate::tree::Rules;
use crate::{Error, Game, Mode, Position, Puzzle, PuzzleBuilder, Remedy, Result};

/// What a user chose in place of a tree's own rules, to see whether it keeps others too.
#[derive(Clone, Default)]
pub struct Overrides {
    /// A builder with the lists.
    pub lists: Option<PuzzleBuilder>,
    pub game: Option<Game>,
    pub mode: Option<Mode>,
    pub max_guesses: Option<Option<u32>>,
}

/// The puzzle that `rules` record, but for the `overrides`.
///
/// # Errors
/// If the lists are neither given nor built in, and as for [`PuzzleBuilder::build`].
pub fn recorded_puzzle(rules: &Rules, overrides: Overrides) -> Result<Puzzle> {
    let builder = match overrides.lists {
        Some(builder) => builder,
        None => {
            let (answers, guesses) = rules.builtin_lists().ok_or_else(|| {
                Error::bad_input("the tree's word lists are not built in")
                    .with_remedy(Remedy::GiveTreeLists)
            })?;
            Puzzle::builder(answers).guesses(guesses)
        }
    };
    builder
        .game(overrides.game.unwrap_or(rules.game))
        .mode(overrides.mode.unwrap_or(rules.mode))
        .max_guesses(overrides.max_guesses.unwrap_or(rules.max_guesses))
        .build()
}

/// The position after the clues that `rules` record. Clues that make no sense are a sign of other
/// lists, which checking the tree reports better, so they give the start.
pub fn recorded_position<'p>(rules: &Rules, puzzle: &'p Puzzle) -> Position<'p> {
    let clues: Result<Vec<_>> = rules.clues.iter().map(|text| puzzle.parse_clues(text)).collect();
    clues.and_then(|clues| puzzle.position(&clues.concat())).unwrap_or_else(|_| puzzle.start())
}
