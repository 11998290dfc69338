//! jottle's own form: the puzzle's identity, and then a list of guesses for each answer.
//!
//! The games are a flat list because JSON readers limit nesting, and a tree may be hundreds deep.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::{DecisionTree, Rules};
use crate::puzzle::Identity;
use crate::{Error, Puzzle, Result, WordId};

const FORMAT: &str = "jottle-tree";
const PLAIN_VERSION: u64 = 1;

/// For a puzzle with weights, folds or tiles, which a reader of the version before would overlook.
const VERSION: u64 = 2;

/// A file as it is written.
#[derive(Serialize)]
struct Written {
    format: &'static str,
    version: u64,
    puzzle: Identity,
    partial: bool,
    /// The puzzle's cap, if some games run past it.
    #[serde(skip_serializing_if = "Option::is_none")]
    missed_cap: Option<u32>,
    total: u64,
    worst: u32,
    /// Each is JSON already, so that the indented file keeps it on one line.
    games: Vec<Box<RawValue>>,
}

pub(super) fn write(tree: &DecisionTree, puzzle: &Puzzle) -> String {
    // The file records the rules that the tree keeps, and lost games go on past the cap.
    let longest = tree.clues.len() as u32 + tree.worst();
    let max_guesses = tree.identity.max_guesses.filter(|&cap| longest <= cap);
    let line = |game: &[WordId]| {
        let words: Vec<_> = game.iter().map(|&word| puzzle.spell(word)).collect();
        to_raw_value(&words).expect("strings are JSON")
    };
    let file = Written {
        format: FORMAT,
        version: version_for(&tree.identity),
        puzzle: Identity { max_guesses, ..tree.identity.clone() },
        partial: tree.partial,
        missed_cap: tree.identity.max_guesses.filter(|&cap| longest > cap),
        total: tree.weighted_total(puzzle),
        worst: tree.worst(),
        games: tree.games().map(line).collect(),
    };
    serde_json::to_string_pretty(&file).expect("strings and integers are JSON") + "\n"
}

fn version_for(puzzle: &Identity) -> u64 {
    if puzzle.is_plain() { PLAIN_VERSION } else { VERSION }
}

/// The contents of a file.
#[derive(Clone, Debug)]
pub(super) struct Contents {
    pub rules: Rules,
    pub total: Option<u64>,
    pub worst: Option<u32>,
    /// Each game's words, after its line if that is known.
    pub games: Vec<(Option<usize>, Vec<String>)>,
}

/// The fields that every version has.
#[derive(Deserialize)]
struct Label {
    format: String,
    version: u64,
}

#[derive(Deserialize)]
struct Fields<'a> {
    puzzle: Identity,
    #[serde(default)]
    partial: bool,
    missed_cap: Option<u32>,
    total: Option<u64>,
    worst: Option<u32>,
    #[serde(borrow)]
    games: Vec<Vec<Spelling<'a>>>,
}

/// A word that, unless it has escapes, is a slice of the file, and so tells where it stands.
#[derive(Deserialize)]
struct Spelling<'a>(#[serde(borrow)] Cow<'a, str>);

pub(super) fn read(text: &str) -> Result<Contents> {
    let malformed =
        |why: &str| Error::bad_input(format!("not a tree in jottle's JSON form: {why}"));
    let not_json = |error: serde_json::Error| malformed(&error.to_string());
    let Label { format, version } = serde_json::from_str(text).map_err(not_json)?;
    if format != FORMAT {
        return Err(malformed(&format!("its \"format\" is not \"{FORMAT}\"")));
    }
    if !(1..=VERSION).contains(&version) {
        return Err(Error::bad_input(format!(
            "the tree is of version {version}, and this jottle reads versions 1 to {VERSION}; \
             upgrade it"
        )));
    }
    let Fields { puzzle, partial, missed_cap, total, worst, games } = serde_json::from_str(text)
        .map_err(|error| malformed(&format!("as version {version}, {error}")))?;
    if version != version_for(&puzzle) {
        return Err(malformed(
            "a tree has weights, folds or tiles if it is of version 2, and only then",
        ));
    }

    let line_ends: Vec<_> = text.match_indices('\n').map(|(end, _)| end).collect();
    let line_of = |word: &Spelling<'_>| {
        let Cow::Borrowed(slice) = word.0 else { return None };
        let offset = slice.as_ptr().addr() - text.as_ptr().addr();
        Some(1 + line_ends.partition_point(|&end| end < offset))
    };
    let located = |game: &Vec<Spelling<'_>>| {
        (game.iter().find_map(line_of), game.iter().map(|word| word.0.to_string()).collect())
    };
    let rules = Rules {
        game: puzzle.game.parse()?,
        mode: puzzle.mode.parse()?,
        max_guesses: puzzle.max_guesses,
        clues: puzzle.clues.clone(),
        partial,
        missed_cap,
        identity: puzzle,
    };
    Ok(Contents { rules, total, worst, games: games.iter().map(located).collect() })
}
