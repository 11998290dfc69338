//! An offline page: `page.html`, with the tree in it as JSON.

use askama::Template;
use serde::Serialize;

use super::DecisionTree;
use super::branch::Branch;
use crate::{Clue, Puzzle};

#[derive(Template)]
#[template(path = "tree/page.html")]
struct Page {
    /// [`Data`] as JSON that is safe in a script element.
    tree: String,
}

/// What the page's script reads.
#[derive(Serialize)]
struct Data<'a> {
    puzzle: String,
    game: &'a str,
    /// How many turns of each game are starting clues.
    clues: usize,
    /// Each turn is a guess and its reply.
    games: Vec<Vec<(&'a str, String)>>,
    /// Those of the games, unless each counts once.
    weights: Option<Vec<u32>>,
}

pub(super) fn write(tree: &DecisionTree, puzzle: &Puzzle) -> String {
    let turn = |clue: &Clue| (puzzle.spell(clue.guess), clue.reply.spell());
    let game = |branch: &Branch| branch.turns.iter().map(turn).collect();
    let branches = tree.branches(puzzle);
    let answer = |branch: &Branch| branch.turns[branch.turns.len() - 1].guess;
    let data = Data {
        puzzle: puzzle.to_string(),
        game: puzzle.game().name(),
        clues: tree.clues.len(),
        games: branches.iter().map(game).collect(),
        weights: puzzle.weights_of(branches.iter().map(answer)),
    };
    let json = serde_json::to_string(&data).expect("strings and integers are JSON");
    // Without `<`, no word can close the script element. The page sets only `textContent`.
    let page = Page { tree: json.replace('<', "\\u003c") };
    // askama drops a template's last line end.
    format!("{page}\n")
}
