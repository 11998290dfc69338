//! The leaderboards' form: a line for each answer, with its guesses between commas.

use super::DecisionTree;
use super::entry::{Entry, read_guess};
use crate::{Error, Puzzle, Result};

pub(super) fn write(tree: &DecisionTree, puzzle: &Puzzle) -> String {
    let opening: Vec<_> = tree.clues.iter().map(|clue| clue.guess).collect();
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for game in tree.games() {
        // Readers drop the starting clues' guesses from a line that begins with them, so a game
        // that plays those words again has to be written in full.
        let opening = if game.starts_with(&opening) { &opening[..] } else { &[] };
        let cells = opening.iter().chain(game).map(|&word| guarded(puzzle.spell(word)));
        writer.write_record(cells).expect("memory takes any record");
    }
    let bytes = writer.into_inner().expect("memory takes any record");
    String::from_utf8(bytes).expect("the cells are text")
}

/// Reads a line, which may have no game on it.
pub(super) fn read(puzzle: &Puzzle, line: &str) -> Result<Entry> {
    // Some spreadsheets put semicolons between cells, but a word may have one too.
    let semicolons = !line.contains(',') && !puzzle.symbols().contains(&';');
    let line = line.replace(|c: char| c.is_whitespace() || (semicolons && c == ';'), ",");
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(line.as_bytes());
    let mut cells = csv::StringRecord::new();
    reader.read_record(&mut cells).map_err(|error| Error::bad_input(error.to_string()))?;

    let words = cells.iter().filter(|cell| !cell.is_empty());
    let guesses = words.map(|cell| read_guess(puzzle, unguarded(cell, puzzle.word_length())));
    Ok(Entry { guesses: guesses.collect::<Result<_>>()?, replies: Vec::new() })
}

/// A word as a cell. One that a spreadsheet would run as a formula gets a leading `'`.
fn guarded(word: &str) -> String {
    let guard = if word.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{word}")
}

/// Undoes [`guarded`]. In a cell that is no longer than a word, a `'` is a letter.
fn unguarded(cell: &str, length: usize) -> &str {
    match cell.strip_prefix('\'') {
        Some(word) if cell.chars().count() > length => word,
        _ => cell,
    }
}
