//! The leaderboards' form: a line for each answer, with its guesses between commas.

use super::DecisionTree;
use super::entry::Entry;
use crate::wording::guarded;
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
    let cells = if puzzle.symbols().contains(&',') {
        // Only its quotes tell a word's commas from the others.
        cells_of(line.trim())?
    } else {
        let cells = line.split(|c: char| c == ',' || c.is_whitespace() || (semicolons && c == ';'));
        cells.map(|cell| unquoted(puzzle, cell)).collect::<Result<_>>()?
    };
    let filled = cells.iter().filter(|cell| !cell.is_empty());
    Entry::of(puzzle, &filled.map(|cell| without_apostrophe(puzzle, cell)).collect::<Vec<_>>())
}

fn cells_of(text: &str) -> Result<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    reader.read_record(&mut record).map_err(|error| Error::bad_input(error.to_string()))?;
    Ok(record.iter().map(str::to_owned).collect())
}

/// What a cell holds. In one that is no longer than a word, a `"` is a letter.
fn unquoted(puzzle: &Puzzle, cell: &str) -> Result<String> {
    let is_in_quotes = cell.starts_with('"') && cell.ends_with('"');
    if is_in_quotes && (is_longer_than_a_word(puzzle, cell) || cell == "\"\"") {
        return Ok(cells_of(cell)?.concat());
    }
    Ok(cell.to_owned())
}

fn is_longer_than_a_word(puzzle: &Puzzle, cell: &str) -> bool {
    puzzle.tiling().length(cell) > puzzle.word_length()
}

/// Undoes [`guarded`]. In a cell that is no longer than a word, a `'` is a letter.
fn without_apostrophe<'c>(puzzle: &Puzzle, cell: &'c str) -> &'c str {
    match cell.strip_prefix('\'') {
        Some(word) if is_longer_than_a_word(puzzle, cell) => word,
        _ => cell,
    }
}
