//! Finding the guesses among the words that were pasted with a share grid.

use super::share::ShareGrid;
use crate::{Clue, Error, Puzzle, Result};

/// What chats put around a guess to hide it or to stress it.
const WRAPPERS: &str = "><!|`*_~()[]\"'.,:;";

/// The clues of a grid whose guesses are in its `gaps`: before it, after it, or beside its rows.
/// Chatter may pass for guesses, so of those readings the first wins that some word fits.
pub(super) fn clues(puzzle: &Puzzle, grid: &ShareGrid, gaps: &[Vec<String>]) -> Result<Vec<Clue>> {
    let (above, below) = (&gaps[0], &gaps[gaps.len() - 1]);
    let guess = |text| as_guess(puzzle, text);
    let mut at_end: Vec<_> = below.iter().rev().map_while(guess).collect();
    at_end.reverse();
    let after_rows: Vec<_> = gaps[1..].iter().map_while(|gap| gap.iter().find_map(guess)).collect();
    let readings = [
        above.iter().map_while(guess).collect(),
        after_rows.clone(),
        gaps[..gaps.len() - 1].iter().map_while(|gap| gap.iter().rev().find_map(guess)).collect(),
        below.iter().map_while(guess).collect(),
        at_end,
        // A winning row may be left without its guess, and have chatter after it.
        after_rows.into_iter().take(gaps.len() - 2).collect(),
    ];

    let mut first = None;
    for reading in readings.iter().filter(|reading| grid.takes(puzzle, reading.len())) {
        let guesses: Result<Vec<_>> = reading.iter().map(|text| puzzle.word(text)).collect();
        let clues = guesses.and_then(|guesses| grid.clues(puzzle, &guesses));
        if clues.as_ref().is_ok_and(|clues| !puzzle.words_that_fit(clues).is_empty()) {
            return clues;
        }
        first.get_or_insert(clues);
    }
    first.unwrap_or_else(|| {
        let found =
            readings[..3].iter().max_by_key(|reading| reading.len()).expect("there are some");
        if let Some(clue) = above.iter().find(|text| puzzle.parse_clues(text).is_ok()) {
            return Err(has_own_reply(clue));
        }
        grid.clues(puzzle, &found.iter().map(|text| puzzle.word(text)).collect::<Result<Vec<_>>>()?)
    })
}

pub(super) fn has_own_reply(clue: &str) -> Error {
    Error::bad_input(format!(
        "{clue:?} has a reply of its own; with a share grid, give bare guesses"
    ))
}

/// The guess in a piece of text: a word of the list, or what may be a slip for one.
fn as_guess<'t>(puzzle: &Puzzle, text: &'t String) -> Option<&'t str> {
    let bare = text.trim_matches(|own| WRAPPERS.contains(own));
    let is_title = ["Wordle", "Jottle", "Nerdle", "Scoredle"].contains(&bare);
    let could_be_slip = bare.chars().all(char::is_alphabetic)
        && puzzle.tiling().length(bare) == puzzle.word_length();
    let word = [text, bare].into_iter().find(|text| puzzle.word(text).is_ok());
    word.or((could_be_slip && !is_title).then_some(bare))
}
