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
    let cells = line.split(|c: char| c == ',' || c.is_whitespace() || (semicolons && c == ';'));
    let length = puzzle.word_length();
    let mut guesses = Vec::new();
    for cell in cells {
        let cell = unquoted(cell, length)?;
        if !cell.is_empty() {
            guesses.push(read_guess(puzzle, unguarded(&cell, length))?);
        }
    }
    Ok(Entry { guesses, replies: Vec::new() })
}

/// What a cell holds. In one that is no longer than a word, a `"` is a letter.
fn unquoted(cell: &str, length: usize) -> Result<String> {
    let is_in_quotes = cell.starts_with('"') && cell.ends_with('"');
    let has_room_for_quotes = cell.chars().count() > length || cell == "\"\"";
    if !is_in_quotes || !has_room_for_quotes {
        return Ok(cell.to_owned());
    }
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(cell.as_bytes());
    let mut record = csv::StringRecord::new();
    reader.read_record(&mut record).map_err(|error| Error::bad_input(error.to_string()))?;
    Ok(record.as_slice().to_owned())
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
