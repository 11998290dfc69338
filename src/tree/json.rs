//! jottle's own form: the puzzle's identity, and then a list of guesses for each answer.
//!
//! The games are a flat list because JSON readers limit nesting, and a tree may be hundreds deep.

use serde_json::json;

use super::DecisionTree;
use crate::Puzzle;
use crate::puzzle::Identity;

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
