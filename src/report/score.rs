//! The reply to one guess.

use serde::Serialize;

use super::puzzle_summary::PuzzleSummary;
use super::report::Report;
use super::table::{Column::Text, Table};
use crate::{Puzzle, Reply};

/// The result of `score`.
#[derive(Clone, Debug, Serialize)]
pub struct ScoreReport {
    pub reply: String,
    pub win: bool,
    pub puzzle: PuzzleSummary,
}

impl ScoreReport {
    pub fn new(puzzle: &Puzzle, reply: Reply) -> Self {
        Self { reply: reply.to_string(), win: reply.is_win(), puzzle: puzzle.into() }
    }
}

impl Report for ScoreReport {
    fn table(&self) -> Table {
        let mut table = Table::new([Text("reply"), Text("win")]);
        table.push([self.reply.clone(), self.win.to_string()]);
        table
    }
}
