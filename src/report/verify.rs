//! What a checked tree costs.

use serde::Serialize;

use super::figure::Figure;
use super::histogram::Histogram;
use super::puzzle_summary::PuzzleSummary;
use super::report::Report;
use super::table::Column::{Number, Text};
use super::table::Table;
use crate::Position;
use crate::sweep::Statistics;
use crate::tree::{DecisionTree, RecordedPuzzle};
use crate::wording::counted;
use crate::wording::percentage;

/// The result of `verify`.
#[derive(Clone, Debug, Serialize)]
pub struct VerifyReport {
    pub games: usize,
    pub total: u64,
    pub worst: u32,
    pub mean: Figure<4>,
    #[serde(flatten)]
    pub histogram: Histogram,
    pub first_guess: String,
    pub candidates: usize,
    pub puzzle: PuzzleSummary,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<u64>,
    pub wins: usize,
    pub win_rate: Figure<6>,
    /// The cap by which the games are won or lost.
    pub won_within: Option<u32>,
}

impl VerifyReport {
    /// The figures of `tree`, which starts from `position`. If that has no cap, games are won or
    /// lost by the one that the tree's `rules` say it missed.
    pub fn new(position: &Position, tree: &DecisionTree, rules: Option<&RecordedPuzzle>) -> Self {
        let puzzle = position.puzzle();
        let won_within = puzzle.max_guesses().or(rules.and_then(|rules| rules.missed_cap));
        let left = won_within.map(|cap| cap.saturating_sub(position.clues().len() as u32));
        let statistics = Statistics::of(puzzle, tree.games(), left);
        Self {
            games: statistics.games(),
            total: statistics.total(),
            worst: tree.worst(),
            mean: Figure(statistics.mean()),
            histogram: Histogram::new(puzzle, &statistics),
            first_guess: puzzle.spell(tree.first_guess()).to_owned(),
            candidates: position.candidate_count(),
            puzzle: puzzle.into(),
            weight: puzzle.weights_fingerprint().map(|_| statistics.weight()),
            wins: statistics.wins(),
            win_rate: Figure(statistics.win_rate()),
            won_within,
        }
    }

    /// A warning, if the tree leaves out some candidates.
    pub fn warning(&self) -> Option<String> {
        let Self { games, candidates, .. } = self;
        (games < candidates)
            .then(|| format!("the tree covers only {games} of {candidates} answers"))
    }

    /// A sentence on the games that are lost, if any are.
    pub fn losses(&self) -> Option<String> {
        let cap = counted(self.won_within.filter(|_| self.wins < self.games)? as usize, "guess");
        let share = percentage(self.win_rate.0);
        let of_what = if self.weight.is_some() { " of the weight" } else { "" };
        Some(format!(
            "It wins {} of {} games within {cap}: {share}{of_what}.",
            self.wins, self.games
        ))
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
