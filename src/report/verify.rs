//! What a checked tree costs.

use std::collections::BTreeMap;

use serde::Serialize;

use super::figure::Figure;
use super::formats::Report;
use super::puzzle_summary::PuzzleSummary;
use super::table::Column::{Number, Text};
use super::table::Table;
use crate::Position;
use crate::tree::DecisionTree;

/// The result of `verify`.
#[derive(Clone, Debug, Serialize)]
pub struct VerifyReport {
    pub games: usize,
    pub total: u32,
    pub worst: u32,
    pub mean: Figure<4>,
    pub histogram: BTreeMap<u32, u32>,
    pub first_guess: String,
    pub candidates: usize,
    pub puzzle: PuzzleSummary,
}

impl VerifyReport {
    /// The figures of `tree`, which starts from `position`.
    pub fn new(position: &Position, tree: &DecisionTree) -> Self {
        let games = tree.games().len();
        Self {
            games,
            total: tree.total(),
            worst: tree.worst(),
            mean: Figure(f64::from(tree.total()) / games as f64),
            histogram: tree.histogram(),
            first_guess: position.puzzle().spell(tree.first_guess()).to_owned(),
            candidates: position.candidate_count(),
            puzzle: position.puzzle().into(),
        }
    }

    /// A warning, if the tree leaves out some candidates.
    pub fn warning(&self) -> Option<String> {
        let Self { games, candidates, .. } = self;
        (games < candidates)
            .then(|| format!("the tree covers only {games} of {candidates} answers"))
    }

    pub fn histogram_table(&self) -> Table {
        let mut table = Table::new([Number("guesses"), Number("games")]);
        for (guesses, games) in &self.histogram {
            table.push([guesses.to_string(), games.to_string()]);
        }
        table
    }
}

impl Report for VerifyReport {
    fn table(&self) -> Table {
        let mut table = Table::new([
            Text("guess"),
            Number("games"),
            Number("total"),
            Number("mean"),
            Number("worst"),
        ]);
        table.push([
            self.first_guess.clone(),
            self.games.to_string(),
            self.total.to_string(),
            self.mean.to_string(),
            self.worst.to_string(),
        ]);
        table
    }
}
