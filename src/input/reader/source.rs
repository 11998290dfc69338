//! The lists in JSON or in a program, and the rows of the one that is meant.

use indexmap::IndexSet;

use super::cell::{is_letters, names_words};
use super::choice::{Form, List, MANY, choose};
use super::literals::{self, Item, Value};
use super::log::{Log, Place};
use super::row::Row;
use super::wanted::{USUAL_LENGTH, Wanted};
use crate::Result;

/// Whether `text` opens with a bracket, or has a line that gives a literal to a variable.
pub(super) fn is_source(text: &str) -> bool {
    let is_wrapping = |line: &&str| {
        line.is_empty() || ["#", "//", "```"].iter().any(|mark| line.starts_with(mark))
    };
    let is_declaration = |line: &str| {
        let Some((name, value)) = line.split_once('=') else { return false };
        let name = name.split(':').next().unwrap_or_default();
        let is_in_name = |symbol: char| symbol.is_alphanumeric() || " _$.".contains(symbol);
        let value = value.trim_start_matches(is_in_name);
        name.chars().all(is_in_name)
            && name.contains(char::is_alphabetic)
            && (value.is_empty() && line.ends_with('=')
                || value.starts_with(['[', '{', '(', '<', '"', '\'', '`', '\\']))
    };
    let mut lines = text.lines().map(str::trim).filter(|line| !is_wrapping(line)).peekable();
    lines.peek().is_some_and(|first| first.starts_with(['[', '{']))
        || lines.any(|line| {
            line.starts_with("export default")
                || line.starts_with("return [")
                || line.split(';').any(is_declaration)
                || line.contains("var ") && line.split(',').any(is_declaration)
        })
}

/// The rows of the list that is meant, if there is any list.
pub(super) fn rows(text: &str, wanted: &Wanted, log: &mut Log) -> Result<Option<Vec<Row>>> {
    let items = literals::parse(text, log)?;
    // A file with a value on each line counts as an array.
    let is_lines =
        items.len() > 1 && items.iter().all(|(name, value)| name.is_none() && value.is_nested());
    let whole = if is_lines {
        Value::Array(items.into_iter().map(|(_, value)| value).collect())
    } else {
        Value::Block(items)
    };
    let mut lists = Vec::new();
    let length = wanted.length.unwrap_or(USUAL_LENGTH);
    collect(&whole, "", length, &mut lists);
    // Many short strings are a glossary, or a program's messages.
    let is_short_string = |list: &List| list.form == Form::String && list.is_doubtful();
    if lists.iter().filter(|list| is_short_string(list)).count() > 1 {
        lists.retain(|list| !is_short_string(list));
    }
    let Some(list) = choose(lists, wanted, log)? else { return Ok(None) };
    if list.form == Form::Joined {
        log.note(Place::File, format_args!("cut its long string into words of {length} letters"));
    }
    Ok(Some(list.rows))
}

/// Finds each array of words, pairs or records, each object from words to counts or records, and
/// each named string of words. Words with nothing between them have `length` letters.
fn collect(value: &Value, path: &str, length: usize, lists: &mut Vec<List>) {
    let is_flat = |items: &[Item]| !items.iter().any(|(_, value)| value.is_nested());
    let is_record = |(_, value): &Item| matches!(value, Value::Object(fields) if is_flat(fields));
    let has_word = |(name, value): &Item| {
        name.as_deref().is_some_and(names_words) && matches!(value, Value::Text(_))
    };
    let (form, rows) = match value {
        Value::Array(values) => (Form::Array, array_rows(values)),
        Value::Text(text) if is_letters(text) && text.chars().count() >= MANY * length => {
            let letters: Vec<_> = text.chars().take(length * literals::MAX_VALUES).collect();
            (
                Form::Joined,
                numbered(letters.chunks(length.max(1)).map(|word| vec![word.iter().collect()])),
            )
        }
        Value::Text(text) if text.contains([',', ' ', '\n']) => {
            (Form::String, array_rows(&value.pieces(",")))
        }
        Value::Object(items) if is_flat(items) && items.iter().any(has_word) => {
            (Form::Object, record_rows([(None, value)].into_iter()))
        }
        Value::Object(items) if is_flat(items) => {
            let row = |(name, value): &Item| name.iter().cloned().chain([value.cell()]).collect();
            (Form::Object, numbered(items.iter().map(row)))
        }
        Value::Object(items) if items.len() > 1 && items.iter().all(is_record) => {
            (Form::Object, record_rows(items.iter().map(|(name, record)| (name.as_ref(), record))))
        }
        Value::Object(items) | Value::Block(items) => {
            for (name, inner) in items {
                match name {
                    // The width bounds the memory that the paths of many lists take.
                    Some(name) => {
                        collect(inner, &format!("{path:.100}.{name:.100}"), length, lists)
                    }
                    None if inner.is_nested() => collect(inner, path, length, lists),
                    // Such as a docstring.
                    None => {}
                }
            }
            return;
        }
        _ => return,
    };
    if !rows.is_empty() {
        lists.push(List { path: path.to_owned(), rows, form });
    }
}

fn array_rows(values: &[Value]) -> Vec<Row> {
    if matches!(values.first(), Some(Value::Object(_))) {
        return record_rows(values.iter().map(|record| (None, record)));
    }
    numbered(values.iter().map(|value| match value {
        Value::Array(cells) => cells.iter().map(Value::cell).collect(),
        _ => vec![value.cell()],
    }))
}

/// A header of the records' field names, then a row for each. A record's key is its word.
fn record_rows<'a>(
    records: impl Iterator<Item = (Option<&'a String>, &'a Value)> + Clone,
) -> Vec<Row> {
    /// More would be no table, and would take memory for each record.
    const MAX_FIELDS: usize = 32;
    let fields = |record: &'a Value| match record {
        Value::Object(fields) => &fields[..],
        _ => &[],
    };
    let names = records.clone().flat_map(|(_, record)| fields(record)).flat_map(|(name, _)| name);
    let names: Vec<_> = names.collect::<IndexSet<_>>().into_iter().take(MAX_FIELDS).collect();
    let keyed = records.clone().any(|(key, _)| key.is_some());
    let mut rows = numbered(records.map(|(key, record)| {
        let field =
            |&name: &&String| fields(record).iter().find(|(own, _)| own.as_ref() == Some(name));
        let cells =
            names.iter().map(|name| field(name).map_or(String::new(), |(_, value)| value.cell()));
        key.cloned().into_iter().chain(cells).collect()
    }));
    let header: Vec<_> =
        keyed.then(|| "word".to_owned()).into_iter().chain(names.into_iter().cloned()).collect();
    // A lone name would pass for a word.
    if header.len() > 1 {
        rows.insert(0, Row { place: Place::File, cells: header });
    }
    rows
}

fn numbered(rows: impl Iterator<Item = Vec<String>>) -> Vec<Row> {
    rows.zip(1..).map(|(cells, item)| Row { place: Place::Item(item), cells }).collect()
}
