//! Writing a tree in the format that is asked for.

use super::{DecisionTree, TreeFormat, dot, html, json, leaderboard, selby};
use crate::Puzzle;

impl DecisionTree {
    /// The contents of a file that holds the tree. `puzzle` must be the one that it was made for.
    pub fn render(&self, puzzle: &Puzzle, format: TreeFormat) -> String {
        match format {
            TreeFormat::Json => json::write(self, puzzle),
            TreeFormat::Csv => leaderboard::write(self, puzzle),
            TreeFormat::Selby => selby::write(self, puzzle),
            TreeFormat::Dot => dot::write(self, puzzle),
            TreeFormat::Html => html::write(self, puzzle),
        }
    }
}
