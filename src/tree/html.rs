//! An offline page: `page.html`, with the tree in it as JSON.

use serde_json::json;

use super::{Branch, DecisionTree, spell_reply};
use crate::{Clue, Puzzle};

pub(super) fn write(tree: &DecisionTree, puzzle: &Puzzle) -> String {
    let turn = |clue: &Clue| json!([puzzle.spell(clue.guess), spell_reply(puzzle, clue.reply)]);
    let game = |branch: &Branch| branch.turns.iter().map(turn).collect::<Vec<_>>();
    let data = json!({
        "puzzle": puzzle.to_string(),
        "game": puzzle.game().name(),
        "clues": tree.clues.len(),
        "games": tree.branches(puzzle).iter().map(game).collect::<Vec<_>>(),
    });
    // Without `<`, no word can close the script element. The page sets only `textContent`.
    include_str!("page.html").replace("{{tree}}", &data.to_string().replace('<', "\\u003c"))
}
