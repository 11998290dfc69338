//! Which form a tree's file has, by what is in it.

use serde::Deserialize;
use serde_json::Value;

use super::entry::Entry;
use super::nested::Way;
use super::{TreeFormat, json, leaderboard, nested, selby};
use crate::{Error, Position, Result};

#[derive(Clone, Debug)]
pub(super) enum Contents {
    Json(Box<json::Contents>),
    Nested(Vec<Way>),
    /// The leaderboards' form or Selby's. Which, only the puzzle can tell.
    Lines(String),
}

/// A file's games, each after its line if that is known.
type Entries<'a> = Box<dyn Iterator<Item = (Option<usize>, Result<Entry>)> + 'a>;

impl Contents {
    /// `named` is the format of the file's extension. It decides for text that starts
    /// like JSON, but is none.
    pub(super) fn read(text: String, named: Option<TreeFormat>) -> Result<Self> {
        #[derive(Deserialize)]
        struct Label {
            format: Option<Value>,
        }
        let start = text.trim_start();
        // Some solvers write a script, as in `export default {...};`.
        let braced = text.find('{').zip(text.rfind('}')).and_then(|(from, to)| text.get(from..=to));
        let labelled = braced
            .filter(|json| json.contains("\":"))
            .and_then(|json| Some((json, serde_json::from_str(json).ok()?)));
        match labelled {
            Some((_, Label { format: Some(Value::String(_)) })) => {
                Ok(Self::Json(json::read(&text)?.into()))
            }
            Some((json, _)) => {
                let json = serde_json::from_str(json).map_err(|error| {
                    Error::bad_input(format!("not a tree that can be read: {error}"))
                })?;
                nested::read(&json).map(Self::Nested)
            }
            None if matches!(named, Some(TreeFormat::Csv | TreeFormat::Selby)) => {
                Ok(Self::Lines(text))
            }
            None if start.starts_with(['{', '[']) => Ok(Self::Json(json::read(&text)?.into())),
            None if start.starts_with("digraph ") || start.starts_with("<!") => {
                Err(Error::bad_input(
                    "a graph or a page cannot be read back; write the tree as .json, .csv or .tree",
                ))
            }
            None => Ok(Self::Lines(text)),
        }
    }

    pub(super) fn entries<'a>(&'a self, position: &'a Position) -> Entries<'a> {
        let puzzle = position.puzzle();
        match self {
            Self::Json(json) => {
                Box::new(json.games.iter().map(|(line, words)| (*line, Entry::of(puzzle, words))))
            }
            Self::Nested(ways) => Box::new(
                ways.iter().flat_map(|way| way.entries(position)).map(|entry| (None, entry)),
            ),
            Self::Lines(text)
                if lines(text).next().is_some_and(|(_, line)| selby::opens(puzzle, line)) =>
            {
                let mut reader = selby::Reader::default();
                Box::new(lines(text).map(move |(number, line)| (number, reader.read(puzzle, line))))
            }
            Self::Lines(text) => Box::new(
                lines(text).map(|(number, line)| (number, leaderboard::read(puzzle, line))).filter(
                    |(_, entry)| !entry.as_ref().is_ok_and(|entry| entry.guesses.is_empty()),
                ),
            ),
        }
    }
}

/// The lines that are neither blank nor a comment, each after its number.
fn lines(text: &str) -> impl Iterator<Item = (Option<usize>, &str)> {
    let numbered = (1..).map(Some).zip(text.lines());
    numbered.filter(|(_, line)| line.split_whitespace().next().is_some_and(|first| first != "#"))
}
