//! Decision trees: a strategy written out in full, so that anyone can follow it or check it.

mod branch;
mod checker;
mod contents;
mod decision_tree;
mod dot;
mod entry;
mod file;
mod format;
mod html;
mod json;
mod leaderboard;
mod nested;
mod render;
mod rules;
mod selby;

pub use decision_tree::DecisionTree;
pub use file::TreeFile;
pub use format::TreeFormat;
pub use rules::Rules;
