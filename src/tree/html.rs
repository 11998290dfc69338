//! An offline page: `page.html`, with the tree in it as JSON.

use std::collections::BTreeMap;

use serde::Serialize;

use super::DecisionTree;
use super::branch::Branch;
use crate::{Clue, Puzzle};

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
    /// What the tiles of a word show, unless that is a capital for each of its ASCII characters.
    faces: BTreeMap<&'a str, Vec<String>>,
}

pub(super) fn write(tree: &DecisionTree, puzzle: &Puzzle) -> String {
    let turn = |clue: &Clue| (puzzle.spell(clue.guess), clue.reply.spell());
    let game = |branch: &Branch| branch.turns.iter().map(turn).collect();
    let branches = tree.branches(puzzle);
    let answer = |branch: &Branch| branch.turns[branch.turns.len() - 1].guess;
    let tiling = puzzle.tiling();
    let words =
        branches.iter().flat_map(|branch| &branch.turns).map(|clue| puzzle.spell(clue.guess));
    let faces = |word| (word, tiling.faces(word).iter().map(|face| tiling.capital(face)).collect());
    let is_special = |word: &&str| !word.is_ascii() || !tiling.is_plain() || tiling.is_turkish();
    let data = Data {
        faces: words.filter(is_special).map(faces).collect(),
        puzzle: puzzle.to_string(),
        game: puzzle.game().name(),
        clues: tree.clues.len(),
        games: branches.iter().map(game).collect(),
        weights: puzzle.weights_of(branches.iter().map(answer)),
    };
    let json = serde_json::to_string(&data).expect("strings and integers are JSON");
    // Without `<`, no word can close the script element. The page sets only `textContent`.
    include_str!("page.html").replace("{{ tree }}", &json.replace('<', "\\u003c"))
}
