//! From JSON to rows of cells.

use std::borrow::Cow;

use indexmap::IndexMap;
use serde_json::Deserializer;

use super::cell::names_words;
use super::log::{Log, Place};
use super::row::Row;
use super::value::Value;
use crate::Result;
use crate::words::quoted;

/// A parsed value takes some 200 bytes, so this keeps a file within a gibibyte.
const MAX_VALUES: usize = 4_000_000;

/// Strips what a program or a chat puts around JSON: comments above it, a Markdown fence, or
/// `const words =` and `;`. Line numbers stay as they were, and so does any other text.
pub(super) fn unwrapped(text: Cow<'_, str>) -> Cow<'_, str> {
    let is_wrapping = |line: &&str| {
        line.trim().is_empty() || ["#", "//", "```"].iter().any(|mark| line.starts_with(mark))
    };
    let (lines, start) = (text.split_inclusive('\n').take_while(is_wrapping))
        .fold((0, 0), |(lines, start), line| (lines + 1, start + line.len()));
    let rest = text[start..].trim();
    let assigned = rest.split_once('=').filter(|(name, _)| !name.contains(['\n', '[', '{']));
    let value = assigned.map_or(rest, |(_, value)| value.trim_start_matches(' '));
    let value = value.trim_end_matches(|end: char| end.is_whitespace() || "`;".contains(end));
    if value.starts_with(['[', '{']) && value.len() < text.trim().len() {
        return ("\n".repeat(lines) + value).into();
    }
    text
}

/// The rows of an array of words, pairs or records; of an object from words to counts; or of an
/// object that wraps one of those. A file with a value on each line counts as an array.
pub(super) fn rows(text: &str, log: &Log) -> Result<Vec<Row>> {
    if text.matches([',', '[', '{']).count() > MAX_VALUES {
        return Err(log.too_large("it is past the limit of 4,000,000 JSON values; use CSV"));
    }
    let values = Deserializer::from_str(text).into_iter().take(MAX_VALUES);
    let values = values.collect::<Result<Vec<Value>, _>>().map_err(|error| {
        log.error(Place::File, format_args!("this begins as JSON, but is broken: {error}"))
    })?;
    match <[Value; 1]>::try_from(values) {
        Ok([value]) => rows_of(&value, log),
        Err(values) => Ok(array_rows(&values)),
    }
}

fn rows_of(value: &Value, log: &Log) -> Result<Vec<Row>> {
    let object = match value {
        Value::Object(object) => object,
        Value::Array(items) => return Ok(array_rows(items)),
        _ => return Ok(Vec::new()),
    };
    let nested: Vec<_> = object.iter().filter(|(_, value)| value.is_nested()).collect();
    let named: Vec<_> = nested.iter().copied().filter(|(key, _)| names_words(key)).collect();
    let is_record =
        |value: &Value| value.as_object().is_some_and(|r| !r.values().any(Value::is_nested));
    let all_records = nested.len() > 1 && object.values().all(is_record);
    let is_one_record =
        object.iter().any(|(key, value)| names_words(key) && matches!(value, Value::String(_)));
    let arrays = object.values().filter(|value| matches!(value, Value::Array(_))).count();
    match (&nested[..], &named[..]) {
        ([], _) if is_one_record => Ok(record_rows([(None, value)].into_iter())),
        ([], _) => Ok(numbered(object.iter().map(|(key, value)| vec![key.clone(), cell(value)]))),
        _ if all_records => Ok(record_rows(object.iter().map(|(key, value)| (Some(key), value)))),
        ([(_, only)], _) => rows_of(only, log),
        (_, [(_, only)]) if arrays < 2 => rows_of(only, log),
        ([(first, _), (second, _), ..], _) => Err(log.error(
            Place::File,
            format_args!(
                "it holds several lists, such as {} and {}; save the one you want on its own",
                quoted(first),
                quoted(second)
            ),
        )),
    }
}

fn array_rows(items: &[Value]) -> Vec<Row> {
    if matches!(items.first(), Some(Value::Object(_))) {
        return record_rows(items.iter().map(|item| (None, item)));
    }
    numbered(items.iter().map(|item| match item {
        Value::Array(cells) => cells.iter().map(cell).collect(),
        _ => vec![cell(item)],
    }))
}

/// A header of the records' field names, then a row for each. A record's key is its word.
fn record_rows<'a>(
    records: impl Iterator<Item = (Option<&'a String>, &'a Value)> + Clone,
) -> Vec<Row> {
    /// More would be no table, and would take memory for each record.
    const MAX_FIELDS: usize = 32;
    let mut names: Vec<&String> = Vec::new();
    let objects = records.clone().filter_map(|(_, record)| record.as_object());
    for name in objects.flat_map(IndexMap::keys) {
        if names.len() < MAX_FIELDS && !names.contains(&name) {
            names.push(name);
        }
    }
    let keyed = records.clone().any(|(key, _)| key.is_some());
    let mut rows = numbered(records.map(|(key, record)| {
        let field = |name: &String| record.as_object()?.get(name).map(cell);
        let fields = names.iter().map(|name| field(name).unwrap_or_default());
        key.cloned().into_iter().chain(fields).collect()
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

fn cell(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null | Value::Bool(_) => String::new(),
        // An exponent keeps 1.234 from being mistaken for a thousand and more.
        Value::Float(number) => format!("{number:e}"),
        _ => serde_json::to_string(value).expect("it was read from JSON"),
    }
}
