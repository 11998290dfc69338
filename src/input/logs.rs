//! Logs of many games, as programs write them and as people paste them.
//!
//! ```text
//! {"guesses": ["crane", "moist"], "answer": "moist", "model": "a"}      JSON Lines, or a JSON array
//! model,answer,guesses                                                  CSV, with a header
//! crane moist foist                                                     plain text
//! ```

use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::pasted::{WrittenGame, games_in_text};
use crate::wording::unguarded;
use crate::{Error, Puzzle, Result};

/// The names of the fields that jottle reads. The first of each is the documented one.
const GUESSES: &[&str] = &["guesses"];
const REPLIES: &[&str] = &["replies", "feedback"];
const ANSWER: &[&str] = &["answer", "secret", "target", "targetword", "solution"];

/// A table may have a title above its header, of fewer lines than this.
const MOST_ABOVE: usize = 10;

/// One game of a log.
#[derive(Clone, Debug)]
pub struct Record {
    /// The line on which it starts, from 1.
    pub line: usize,
    /// The game, or why it cannot be read.
    pub game: Result<LoggedGame>,
    /// Its other fields.
    pub others: Map<String, Value>,
}

/// A game whose words have not been looked up.
#[derive(Clone, Debug)]
pub enum LoggedGame {
    /// One with a share grid.
    Pasted(WrittenGame),
    Listed {
        guesses: Vec<String>,
        /// None, or one for each guess, or one for each that the game took. An empty one is not known.
        replies: Vec<String>,
        answer: Option<String>,
    },
}

pub type Records<'a> = Box<dyn Iterator<Item = Record> + 'a>;

/// The games in `text`, each read when it is asked for. The first lines show the format.
///
/// # Errors
/// If the text as a whole is not in that format.
pub fn records<'a>(puzzle: &'a Puzzle, text: &'a str) -> Result<Records<'a>> {
    let text = text.trim_end_matches(['\x1a', '\n']);
    let lines =
        (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty() && !is_remark(line));
    let after_bracket = text.trim_start().strip_prefix('[').map(str::trim_start);
    if after_bracket.is_some_and(|rest| rest.starts_with(['{', ']'])) {
        return of_array(text);
    }
    for (number, line) in lines.clone().take(MOST_ABOVE) {
        if line.trim() == "{" {
            return Err(Error::bad_input(
                "each record must be on one line, or all in one JSON array",
            ));
        }
        if line.trim_start().starts_with('{') {
            let record =
                |(number, line): (_, &str)| of_json(number, line.trim_end().trim_end_matches(','));
            return Ok(Box::new(lines.map(record)));
        }
        if let Some(separator) = separator_of_header(puzzle, line) {
            let start = line.as_ptr().addr() - text.as_ptr().addr();
            return of_csv(&text[start..], number - 1, separator);
        }
    }
    let record = |(line, game)| Record { line, game: Ok(game), others: Map::new() };
    Ok(Box::new(games_in_text(puzzle, text).map(record)))
}

/// Whether a line is a comment, or the fence around a block of Markdown.
pub(super) fn is_remark(line: &str) -> bool {
    ["#", "//", "```"].iter().any(|mark| line.trim_start().starts_with(mark))
}

/// What parts the cells of a line, if that is the header of a table of games.
fn separator_of_header(puzzle: &Puzzle, line: &str) -> Option<char> {
    let separator = [',', ';', '\t'].into_iter().max_by_key(|&own| line.matches(own).count())?;
    let is_known = |cell: &str| {
        let name = plain(cell);
        [GUESSES, REPLIES, ANSWER, &["guess", "guess1"]].concat().contains(&name.as_str())
    };
    // "guess" is a word of Wordle too.
    let is_game = line.split(separator).all(|cell| puzzle.find_word(cell).is_some());
    (line.split(separator).any(is_known) && !is_game).then_some(separator)
}

fn of_array(text: &str) -> Result<Records<'_>> {
    let not_json = |error| Error::bad_input(format!("this is not a JSON array: {error}"));
    let items: Vec<&RawValue> = serde_json::from_str(text).map_err(not_json)?;
    let (mut line, mut counted) = (1, 0);
    Ok(Box::new(items.into_iter().map(move |item| {
        let start = item.get().as_ptr().addr() - text.as_ptr().addr();
        line += text[std::mem::replace(&mut counted, start)..start].matches('\n').count();
        of_json(line, item.get())
    })))
}

/// A field's name in small letters, without spaces, quotes and the like.
fn plain(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|own| own.to_ascii_lowercase()).collect()
}

fn of_json(line: usize, text: &str) -> Record {
    match serde_json::from_str(text) {
        Ok(fields) => of_fields(line, fields),
        Err(error) => {
            let cause =
                format!("this is not a JSON object: it goes wrong at column {}", error.column());
            Record { line, game: Err(Error::bad_input(cause)), others: Map::new() }
        }
    }
}

/// The rows of a table, which has so many lines `above` its header.
fn of_csv(text: &str, above: usize, separator: char) -> Result<Records<'_>> {
    let mut reader = (csv::ReaderBuilder::new().delimiter(separator as u8))
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());
    let names = reader.headers().map_err(|error| Error::bad_input(error.to_string()))?.clone();
    if !names.iter().map(plain).any(|name| name == "guesses" || name == "guess1") {
        return Err(Error::bad_input(
            "the table needs a row for each game, with a column \"guesses\", or \"guess1\", \"guess2\" and so on",
        ));
    }
    let is_game = |row: &csv::StringRecord| {
        row.iter().any(|cell| !cell.is_empty()) && !row[0].starts_with("```")
    };
    let rows = reader.into_records().flatten().filter(is_game);
    Ok(Box::new(rows.map(move |row| {
        let line = above + row.position().map_or(0, |position| position.line() as usize);
        let cells =
            names.iter().zip(&row).map(|(name, cell)| (name.to_owned(), unguarded(cell).into()));
        let mut record = of_fields(line, cells.collect());
        if row.iter().skip(names.len()).any(|cell| !cell.is_empty()) {
            let cause =
                "the row has more cells than the header; put quotes around a cell with commas";
            record.game = Err(Error::bad_input(cause));
        }
        record
    })))
}

fn of_fields(line: usize, mut others: Map<String, Value>) -> Record {
    let mut take = |names: &[&str]| {
        let key =
            names.iter().find_map(|name| others.keys().find(|key| plain(key) == *name))?.clone();
        others.remove(&key)
    };
    let mut list = |names: &[&str], one: &str| match take(names) {
        Some(value) => items(&value),
        None => {
            (1..).map_while(|turn| take(&[&format!("{one}{turn}")])).map(|own| text(&own)).collect()
        }
    };
    let (mut guesses, mut replies) = (list(GUESSES, "guess"), list(REPLIES, "reply"));
    // A table has as many columns as its longest game.
    for cells in [&mut guesses, &mut replies] {
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    }
    let answer = take(ANSWER).map(|own| text(&own)).filter(|own| !own.is_empty());
    let game = match guesses.is_empty() {
        true => Err(Error::bad_input("the record has no guesses")),
        false => Ok(LoggedGame::Listed { guesses, replies, answer }),
    };
    Record { line, game, others }
}

/// The items of a list, or of a text such as `crane moist` or `['crane', 'moist']`.
fn items(value: &Value) -> Vec<String> {
    let Value::String(cell) = value else {
        return value
            .as_array()
            .map_or(vec![text(value)], |items| items.iter().map(text).collect());
    };
    if cell.starts_with('[')
        && let Ok(list @ Value::Array(_)) = serde_json::from_str(&cell.replace('\'', "\""))
    {
        return items(&list);
    }
    // A comma by itself parts two counts, as in `1,2 0,3`.
    let is_counts =
        |item: &str| item.len() == 3 && item.split(',').all(|own| own.parse::<u8>().is_ok());
    let items = cell.split(|own: char| own.is_whitespace() || ";|".contains(own));
    let items =
        items.flat_map(|item| item.splitn(if is_counts(item) { 1 } else { usize::MAX }, ','));
    items.filter(|item| !item.is_empty()).map(str::to_owned).collect()
}

/// A word or a reply. It may be a number, or a list of pegs or counts.
fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.trim().to_owned(),
        Value::Null => String::new(),
        Value::Array(items) => items.iter().map(text).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}
