//! The formats of a tree, and the two that are only for looking at: a graph and a page.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;

use super::decision_tree::{Branch, DecisionTree};
use super::{json, lines};
use crate::{Clue, Error, Puzzle, ReplyKind, Result};

/// A way to write a [`DecisionTree`] down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TreeFormat {
    /// `.json`: versioned, with the rules and the lists' fingerprints.
    Json,
    /// `.csv`: the leaderboards' form, a line of guesses for each answer.
    Csv,
    /// `.tree`: the indented text of Alex Selby's solver.
    Selby,
    /// `.dot`: a graph for Graphviz.
    Dot,
    /// `.html`: an offline page to click through.
    Html,
}

impl TreeFormat {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Json, Self::Csv, Self::Selby, Self::Dot, Self::Html];

    /// The format's file extension, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Selby => "tree",
            Self::Dot => "dot",
            Self::Html => "html",
        }
    }

    /// The format that the extension of `path` names, in any letter case.
    ///
    /// # Errors
    /// If it names none.
    pub fn from_path(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default();
        let named = |format: &Self| extension.eq_ignore_ascii_case(format.extension());
        Self::ALL.iter().copied().find(named).ok_or_else(|| {
            let all: Vec<_> = Self::ALL.iter().map(|format| format.extension()).collect();
            Error::bad_input(format!(
                "{}: a tree's format goes by its extension; end the name in one of .{}",
                path.display(),
                all.join(", .")
            ))
        })
    }
}

impl DecisionTree {
    /// The contents of a file that holds the tree. `puzzle` must be the one that it was made for.
    pub fn render(&self, puzzle: &Puzzle, format: TreeFormat) -> String {
        match format {
            TreeFormat::Json => json::write(self, puzzle),
            TreeFormat::Csv => lines::write_leaderboard(self, puzzle),
            TreeFormat::Selby => lines::write_selby(self, puzzle),
            TreeFormat::Dot => write_dot(self, puzzle),
            TreeFormat::Html => write_page(self, puzzle),
        }
    }
}

/// A graph for Graphviz. It has a box for each guess, which is green if the guess can win, and an
/// arrow for each reply.
fn write_dot(tree: &DecisionTree, puzzle: &Puzzle) -> String {
    let title = format!("{puzzle}; total {}", tree.total());
    let mut text = format!("digraph tree {{\n  label={};\n  labelloc=t;\n", quote(&title));
    text += "  rankdir=LR;\n  node [shape=box, fontname=monospace];\n";
    text += "  edge [fontname=monospace];\n";
    let mut nodes = 0;
    // The node of each turn of the current branch.
    let mut trail: Vec<usize> = Vec::new();
    for branch in tree.branches(puzzle) {
        trail.truncate(branch.fork.map_or(0, |fork| fork + 1));
        for (turn, clue) in branch.turns.iter().enumerate().skip(trail.len()) {
            let style = if turn < tree.clues.len() { ", style=dashed" } else { "" };
            text += &format!("  n{nodes} [label={}{style}];\n", quote(puzzle.spell(clue.guess)));
            if let Some(parent) = trail.last() {
                let reply = branch.turns[turn - 1].reply.spell();
                text += &format!("  n{parent} -> n{nodes} [label={}];\n", quote(&reply));
            }
            trail.push(nodes);
            nodes += 1;
        }
        text += &format!("  n{} [style=filled, fillcolor=palegreen];\n", trail[trail.len() - 1]);
    }
    text + "}\n"
}

/// A label that Graphviz shows as it is. It expands both backslashes and HTML entities.
fn quote(label: &str) -> String {
    format!("\"{}\"", label.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;"))
}

/// What the page's script reads.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PageData<'a> {
    puzzle: String,
    reply_kind: ReplyKind,
    /// How many turns of each game are starting clues.
    clues: usize,
    /// Each turn is a guess and its reply.
    games: Vec<Vec<(&'a str, String)>>,
    /// The weight of each game, if the puzzle has weights.
    weights: Option<Vec<u32>>,
    /// What the squares of a word show, such as `LL`, `Ŵ` and `CH` for llŵch. Words that show a
    /// capital for each of their ASCII characters are left out.
    faces: BTreeMap<&'a str, Vec<String>>,
}

/// An offline page: `page.html`, with the tree in it as JSON.
fn write_page(tree: &DecisionTree, puzzle: &Puzzle) -> String {
    let turn = |clue: &Clue| (puzzle.spell(clue.guess), clue.reply.spell());
    let game = |branch: &Branch| branch.turns.iter().map(turn).collect();
    let branches = tree.branches(puzzle);
    let answer = |branch: &Branch| branch.turns[branch.turns.len() - 1].guess;
    let tiling = puzzle.tiling();
    let words =
        branches.iter().flat_map(|branch| &branch.turns).map(|clue| puzzle.spell(clue.guess));
    let faces = |word| (word, tiling.faces(word).iter().map(|face| tiling.capital(face)).collect());
    let is_special = |word: &&str| !word.is_ascii() || !tiling.is_plain() || tiling.is_turkish();
    let data = PageData {
        faces: words.filter(is_special).map(faces).collect(),
        puzzle: puzzle.to_string(),
        reply_kind: puzzle.game().reply_kind(),
        clues: tree.clues.len(),
        games: branches.iter().map(game).collect(),
        weights: puzzle.weights_of(branches.iter().map(answer)),
    };
    let json = serde_json::to_string(&data).expect("strings and integers are JSON");
    // Without `<`, no word can close the script element. The page sets only `textContent`.
    include_str!("page.html").replace("{{ tree }}", &json.replace('<', "\\u003c"))
}
