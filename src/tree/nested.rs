//! The nested JSON of other solvers. A node has a guess, and for each reply a node or just a word:
//!
//! ```text
//! {"guess": "bumpy", "map": {"02222": {"guess": "dumpy", "map": {"02222": "jumpy"}}}}
//! {"guess": "bumpy", "02222": {"guess": "dumpy", "02222": "jumpy"}}
//! {"bumpy": {"BGGGG": {"dumpy": {"BGGGG": "jumpy"}}}}
//! {"guess": "bumpy", "children": [{"pattern": "BGGGG", "guess": "dumpy", "children": []}]}
//! ```
//!
//! Most leave out the branch on which a node's own guess wins.

use serde_json::{Map, Value};

use super::entry::Entry;
use crate::wording::quoted;
use crate::{Clue, Error, Position, Reply, Result, WordId};

/// What solvers call a node's guess, and the field of a file that has the tree.
const GUESS_NAMES: [&str; 5] = ["guess", "word", "best_guess", "bestGuess", "next_guess"];
const ROOT_NAMES: [&str; 3] = ["tree", "root", "strategy"];

/// What they call a list of branches, and the reply that each of those has.
const LIST_NAMES: [&str; 4] = ["children", "branches", "next", "subtrees"];
const REPLY_NAMES: [&str; 5] = ["pattern", "reply", "feedback", "result", "response"];

/// The way from the root to a leaf: its guesses, and the keys between them.
#[derive(Clone, Debug, Default)]
pub(super) struct Way {
    guesses: Vec<String>,
    keys: Vec<String>,
}

/// The way to each leaf. The JSON reader has bounded the depth.
pub(super) fn read(json: &Value) -> Result<Vec<Way>> {
    let root =
        ROOT_NAMES.iter().find_map(|name| json.get(name).filter(|inner| node(inner).is_some()));
    let mut ways = Vec::new();
    walk(root.unwrap_or(json), &mut Way::default(), &mut ways)?;
    Ok(ways)
}

fn walk(value: &Value, way: &mut Way, ways: &mut Vec<Way>) -> Result<()> {
    let Some((guess, branches)) = node(value) else {
        // A win needs no node, and solvers mark it in many ways.
        let is_blank = value.is_null()
            || value.is_boolean()
            || value.as_object().is_some_and(Map::is_empty)
            || value == "";
        if is_blank && !way.guesses.is_empty() {
            return Ok(());
        }
        let place = way.keys.last().map_or("its top level".to_owned(), |key| {
            format!("what follows the reply {} to {}", quoted(key), way.guesses[way.keys.len() - 1])
        });
        return Err(Error::bad_input(format!(
            "not a tree in jottle's JSON form, or in a nested one: {place} has no \"guess\""
        )));
    };
    // Or they repeat the guess under it.
    if way.guesses.last().is_some_and(|last| last == guess) && branches.is_empty() {
        return Ok(());
    }
    way.guesses.push(guess.to_owned());
    let before = ways.len();
    for (key, next) in branches {
        way.keys.push(key.to_owned());
        walk(next, way, ways)?;
        way.keys.pop();
    }
    if ways.len() == before {
        ways.push(way.clone());
    }
    way.guesses.pop();
    Ok(())
}

type Branches<'a> = Vec<(&'a str, &'a Value)>;

/// A node's guess, and what follows each key.
fn node(value: &Value) -> Option<(&str, Branches<'_>)> {
    if let Some(word) = value.as_str() {
        return (!word.is_empty()).then_some((word, Vec::new()));
    }
    let fields = value.as_object()?;
    let Some(guess) = GUESS_NAMES.iter().find_map(|name| fields.get(*name)?.as_str()) else {
        let (guess, branches) = fields.iter().next().filter(|_| fields.len() == 1)?;
        return Some((guess, branches.as_object()?.iter().map(keyed).collect()));
    };
    // The branches stand beside the guess, or in a field of their own. Other fields are remarks.
    let is_branch = |(key, _): &(&String, &Value)| looks_like_reply(key);
    let inner =
        fields.iter().filter(|field| !is_branch(field)).filter_map(|(_, value)| value.as_object());
    let by_key = fields.iter().chain(inner.flatten()).filter(is_branch).map(keyed);
    let listed = LIST_NAMES.iter().filter_map(|name| fields.get(*name)?.as_array()).flatten();
    let with_reply = |branch| {
        let reply = REPLY_NAMES.iter().find_map(|name| Value::get(branch, name)?.as_str());
        (reply.unwrap_or_default(), branch)
    };
    Some((guess, by_key.chain(listed.map(with_reply)).collect()))
}

fn keyed<'a>((key, branch): (&'a String, &'a Value)) -> (&'a str, &'a Value) {
    (key, branch)
}

/// Whether a key is a reply in any solver's notation, and not the name of a field.
fn looks_like_reply(key: &str) -> bool {
    let is_colour = |letter: char| "bgyxwk".contains(letter.to_ascii_lowercase());
    key == "win" || key.chars().filter(|own| own.is_alphabetic()).all(is_colour)
}

impl Way {
    /// The game of its leaf, and then those that are won on the way to it.
    pub(super) fn entries(&self, position: &Position) -> Vec<Result<Entry>> {
        let puzzle = position.puzzle();
        let guesses = match Entry::of(puzzle, &self.guesses) {
            Ok(entry) => entry.guesses,
            Err(error) => return vec![Err(error)],
        };
        // Keys in a notation that jottle does not know are passed over. The games are replayed
        // anyway.
        let reply = |key: &String| Reply::parse(puzzle.game(), puzzle.word_length(), key).ok();
        let replies = self.keys.iter().map(reply).collect::<Option<_>>().unwrap_or_default();

        let leaf = guesses[guesses.len() - 1];
        let is_won_by = |&turn: &usize| {
            let word = guesses[turn];
            let is_like_leaf =
                |&guess: &WordId| puzzle.reply(guess, word) == puzzle.reply(guess, leaf);
            let fits = |clue: &Clue| puzzle.reply(clue.guess, word) == clue.reply;
            puzzle.is_answer(word)
                && position.clues().iter().all(fits)
                && guesses[..turn].iter().all(is_like_leaf)
        };
        let game =
            |turn: usize| Ok(Entry { guesses: guesses[..=turn].to_vec(), replies: Vec::new() });
        let mut entries: Vec<_> = (0..guesses.len() - 1).filter(is_won_by).map(game).collect();
        entries.insert(0, Ok(Entry { guesses, replies }));
        entries
    }
}
