//! jottle's own form: the puzzle's identity, and then a list of guesses for each answer.
//!
//! The games are a flat list because JSON readers limit nesting, and a tree may be hundreds deep.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::json;

use super::DecisionTree;
use crate::puzzle::Identity;
use crate::{Error, Game, Lists, Mode, Position, Puzzle, Result, WordList};

const FORMAT: &str = "jottle-tree";
const VERSION: u64 = 1;

pub(super) fn write(tree: &DecisionTree, puzzle: &Puzzle) -> String {
    // The file records the rules that the tree keeps, and a sweep plays on past the cap.
    let longest = tree.clues.len() as u32 + tree.worst();
    let max_guesses = tree.identity.max_guesses.filter(|&cap| longest <= cap);
    let header = json!({
        "format": FORMAT,
        "version": VERSION,
        "puzzle": Identity { max_guesses, ..tree.identity.clone() },
        "partial": tree.partial,
        "total": tree.total(),
        "worst": tree.worst(),
    });
    let header = format!("{header:#}");
    let fields = header.strip_suffix("\n}").unwrap_or(&header);
    let lines = tree.games().map(|game| {
        let words: Vec<_> = game.iter().map(|&word| puzzle.spell(word)).collect();
        format!("    {}", json!(words))
    });
    format!("{fields},\n  \"games\": [\n{}\n  ]\n}}\n", lines.collect::<Vec<_>>().join(",\n"))
}

/// What a `.json` tree says that it was made for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rules {
    /// The game.
    pub game: Game,
    /// The mode.
    pub mode: Mode,
    /// The cap, if there is one.
    pub max_guesses: Option<u32>,
    /// The starting clues, as [`Puzzle::parse_clues`] reads them.
    pub clues: Vec<String>,
    /// Whether the tree leaves out some candidates on purpose.
    pub partial: bool,
    identity: Identity,
}

impl Rules {
    /// The answers and the guesses, if both are built-in lists.
    pub fn builtin_lists(&self) -> Option<(WordList, WordList)> {
        let find = |fingerprint: &str| {
            let mut all = Lists::ALL.iter().flat_map(|lists| [lists.answers(), lists.guesses()]);
            all.find(|list| list.fingerprint() == fingerprint)
        };
        find(&self.identity.answers_fingerprint).zip(find(&self.identity.guesses_fingerprint))
    }

    /// Refuses a position of another game, or with other lists or clues. The mode and the cap may
    /// differ, since one tree can keep to several.
    pub(super) fn check(&self, position: &Position<'_>) -> Result<()> {
        let Identity { mode, max_guesses, .. } = self.identity.clone();
        let given = Identity { mode, max_guesses, ..position.identity() };
        self.identity.difference(&given).map_or(Ok(()), |difference| {
            Err(Error::bad_input(format!(
                "the tree is for another puzzle: {difference}; give the options and clues that \
                 it was made with"
            )))
        })
    }
}

/// The contents of a file.
#[derive(Clone, Debug)]
pub(super) struct Contents {
    pub rules: Rules,
    pub total: Option<u32>,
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
struct Version1<'a> {
    puzzle: Identity,
    #[serde(default)]
    partial: bool,
    total: Option<u32>,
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
    if version != VERSION {
        return Err(Error::bad_input(format!(
            "the tree is of version {version}, and this jottle reads version {VERSION}; upgrade it"
        )));
    }
    let Version1 { puzzle, partial, total, worst, games } =
        serde_json::from_str(text).map_err(not_json)?;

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
        identity: puzzle,
    };
    Ok(Contents { rules, total, worst, games: games.iter().map(located).collect() })
}
