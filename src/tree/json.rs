//! jottle's own form: the puzzle's identity, and then a list of guesses for each answer.
//!
//! The games are a flat list because JSON readers limit nesting, and a tree may be hundreds deep.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::decision_tree::DecisionTree;
use crate::puzzle::Identity;
use crate::{Codes, Error, Game, Lists, Mode, Position, Puzzle, Result, WordId, WordList};

const FORMAT: &str = "jottle-tree";

/// The version that is written. Version 1, which is still read, has no weights, folds or tiles.
const VERSION: u64 = 2;

/// A file as it is written.
#[derive(Serialize)]
struct WrittenTree {
    format: &'static str,
    version: u64,
    puzzle: Identity,
    partial: bool,
    /// The puzzle's cap, if some games run past it.
    #[serde(skip_serializing_if = "Option::is_none")]
    missed_cap: Option<u32>,
    total: u64,
    worst: u32,
    /// Each game is turned into JSON beforehand, so that the indented file keeps it on one line.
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
    let file = WrittenTree {
        format: FORMAT,
        version: VERSION,
        puzzle: Identity { max_guesses, ..tree.identity.clone() },
        partial: tree.partial,
        missed_cap: tree.identity.max_guesses.filter(|&cap| longest > cap),
        total: tree.total(),
        worst: tree.worst(),
        games: tree.games().map(line).collect(),
    };
    serde_json::to_string_pretty(&file).expect("strings and integers are JSON") + "\n"
}

/// A file that has been read.
#[derive(Clone, Debug)]
pub(super) struct JsonTree {
    pub recorded: RecordedPuzzle,
    pub total: Option<u64>,
    pub worst: Option<u32>,
    /// The number of each game's line, if that is known, and its words.
    pub games: Vec<(Option<usize>, Vec<String>)>,
}

/// The fields that every version has.
#[derive(Deserialize)]
struct FormatAndVersion {
    format: String,
    version: u64,
}

/// The rest of a file, which is read once its version is known to be one of ours.
#[derive(Deserialize)]
struct StoredTree<'a> {
    puzzle: Identity,
    #[serde(default)]
    partial: bool,
    missed_cap: Option<u32>,
    total: Option<u64>,
    worst: Option<u32>,
    #[serde(borrow)]
    games: Vec<Vec<BorrowedWord<'a>>>,
}

/// A word of a game. Unless it has escapes, it is a slice of the file's text, so its address tells
/// which line it is on.
#[derive(Deserialize)]
struct BorrowedWord<'a>(#[serde(borrow)] Cow<'a, str>);

pub(super) fn read(text: &str) -> Result<JsonTree> {
    let malformed =
        |why: &str| Error::bad_input(format!("not a tree in jottle's JSON form: {why}"));
    let not_json = |error: serde_json::Error| malformed(&error.to_string());
    let FormatAndVersion { format, version } = serde_json::from_str(text).map_err(not_json)?;
    if format != FORMAT {
        return Err(malformed(&format!("its \"format\" is not \"{FORMAT}\"")));
    }
    if !(1..=VERSION).contains(&version) {
        return Err(Error::bad_input(format!(
            "the tree is of version {version}, and this jottle reads versions 1 to {VERSION}; \
             upgrade it"
        )));
    }
    let StoredTree { puzzle, partial, missed_cap, total, worst, games } =
        serde_json::from_str(text)
            .map_err(|error| malformed(&format!("as version {version}, {error}")))?;
    if version == 1 && !puzzle.is_plain() {
        return Err(malformed("weights, folds and tiles need version 2"));
    }

    let line_ends: Vec<_> = text.match_indices('\n').map(|(end, _)| end).collect();
    let line_of = |word: &BorrowedWord<'_>| {
        let Cow::Borrowed(slice) = word.0 else { return None };
        let offset = slice.as_ptr().addr() - text.as_ptr().addr();
        Some(1 + line_ends.partition_point(|&end| end < offset))
    };
    let located = |game: &Vec<BorrowedWord<'_>>| {
        (game.iter().find_map(line_of), game.iter().map(|word| word.0.to_string()).collect())
    };
    let recorded = RecordedPuzzle {
        game: puzzle.game()?,
        mode: puzzle.mode.parse()?,
        max_guesses: puzzle.max_guesses,
        clues: puzzle.clues.clone(),
        partial,
        missed_cap,
        identity: puzzle,
    };
    Ok(JsonTree { recorded, total, worst, games: games.iter().map(located).collect() })
}

/// The puzzle and the position that a `.json` tree says it was made for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RecordedPuzzle {
    /// The game.
    pub game: Game,
    /// The mode.
    pub mode: Mode,
    /// The cap, if there is one.
    pub max_guesses: Option<u32>,
    /// The starting clues, as [`Puzzle::parse_clues`](crate::Puzzle::parse_clues) reads them.
    pub clues: Vec<String>,
    /// Whether the tree leaves out some candidates on purpose.
    pub partial: bool,
    /// The cap that it was made for, if some of its games run past that cap.
    pub(crate) missed_cap: Option<u32>,
    pub(crate) identity: Identity,
}

impl RecordedPuzzle {
    /// The answers and the guesses, if both are built-in lists or all the codes.
    pub(crate) fn builtin_lists(&self) -> Option<(WordList, WordList)> {
        let tiling = self.identity.tiling();
        let find = |fingerprint: &str| {
            let all = Lists::ALL.iter().flat_map(|lists| [lists.answers(), lists.guesses()]);
            let codes = self.identity.codes.iter().flat_map(Codes::words);
            codes
                .chain(all)
                .flat_map(|list| list.retiled(&tiling))
                .find(|list| list.fingerprint() == fingerprint)
        };
        find(&self.identity.answers_fingerprint).zip(find(&self.identity.guesses_fingerprint))
    }

    /// Refuses a position of another game, or with other lists or clues. The mode and the cap may
    /// differ, since one tree can keep to several. A tree that was made without weights can be
    /// judged by any.
    pub(super) fn check(&self, position: &Position<'_>) -> Result<()> {
        let Identity { mode, max_guesses, .. } = self.identity.clone();
        let mut given = Identity { mode, max_guesses, ..position.identity() };
        if self.identity.weights_fingerprint.is_none() {
            given.weights_fingerprint = None;
        } else if given.weights_fingerprint.is_none() {
            let error = Error::bad_input("the tree was made with weights");
            return Err(error.with_remedy("give the --weights that it was made with"));
        }
        self.identity.difference(&given).map_or(Ok(()), |difference| {
            Err(Error::bad_input(format!(
                "the tree is for another puzzle: {difference}; give the options and clues that \
                 it was made with"
            )))
        })
    }
}
