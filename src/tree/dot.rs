//! A graph for Graphviz: a box for each guess, green if it can win, and an arrow for each reply.

use super::DecisionTree;
use crate::Puzzle;

pub(super) fn write(tree: &DecisionTree, puzzle: &Puzzle) -> String {
    let title = format!("{puzzle}; total {}", tree.weighted_total(puzzle));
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
