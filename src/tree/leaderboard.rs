//! The leaderboards' form: a line for each answer, with its guesses between commas.

use super::DecisionTree;
use crate::{Puzzle, WordId};

pub(super) fn write(tree: &DecisionTree, puzzle: &Puzzle) -> String {
    let opening: Vec<_> = tree.clues.iter().map(|clue| clue.guess).collect();
    let line = |game: &[WordId]| {
        // Readers drop the starting clues' guesses from a line that begins with them, so a game
        // that plays those words again has to be written in full.
        let opening = if game.starts_with(&opening) { &opening[..] } else { &[] };
        let cells: Vec<_> = opening.iter().chain(game).map(|&w| quote(puzzle.spell(w))).collect();
        cells.join(",") + "\n"
    };
    tree.games().map(line).collect()
}

/// A word as a cell. One that a spreadsheet would run as a formula gets a leading `'`.
fn quote(word: &str) -> String {
    let guard = if word.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    if word.contains('"') {
        format!("\"{guard}{}\"", word.replace('"', "\"\""))
    } else {
        format!("{guard}{word}")
    }
}
