//! The leaderboards' form: a line for each answer, with its guesses between commas.

use super::DecisionTree;
use super::file::{Entry, read_guess};
use crate::{Puzzle, Result, WordId};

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

/// Reads a line, which may have no game on it.
pub(super) fn read(puzzle: &Puzzle, line: &str) -> Result<Entry> {
    let length = puzzle.word_length();
    // Some spreadsheets put semicolons between cells, but a word may have one too.
    let semicolons = !line.contains(',') && !puzzle.symbols().contains(&';');
    let cells = line.split(|c: char| c == ',' || c.is_whitespace() || (semicolons && c == ';'));
    let words = cells.map(|cell| unquote(cell, length)).filter(|word| !word.is_empty());
    let guesses = words.map(|word| read_guess(puzzle, &word)).collect::<Result<_>>()?;
    Ok(Entry { guesses, replies: Vec::new() })
}

/// Undoes [`quote`]. Only a cell that is longer than a word can have marks that are not letters.
fn unquote(cell: &str, length: usize) -> String {
    let is_long = |text: &str| text.chars().count() > length;
    let text = match cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inner) if is_long(cell) || inner.is_empty() => inner.replace("\"\"", "\""),
        _ => cell.to_owned(),
    };
    text.strip_prefix('\'').filter(|_| is_long(&text)).unwrap_or(&text).to_owned()
}
