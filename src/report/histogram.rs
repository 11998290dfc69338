//! How many games take each number of guesses.

use std::collections::BTreeMap;

use serde::Serialize;

use super::table::Column::Number;
use super::table::Table;
use crate::Puzzle;
use crate::sweep::Statistics;
use crate::wording::percentage;

/// Its fields stand among those of the report that has it.
#[derive(Clone, Debug, Serialize)]
pub struct Histogram {
    pub histogram: BTreeMap<usize, usize>,
    /// What those games weigh, if the puzzle has weights.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weighted_histogram: Option<BTreeMap<usize, u64>>,
}

impl Histogram {
    pub(super) fn new(puzzle: &Puzzle, statistics: &Statistics) -> Self {
        Self {
            histogram: statistics.histogram().collect(),
            weighted_histogram: puzzle
                .weights_fingerprint()
                .map(|_| statistics.weights().collect()),
        }
    }

    /// A row for each length, with its share of the weight and the running total of that.
    pub fn table(&self) -> Table {
        let weighted = self.weighted_histogram.as_ref();
        let weight = |guesses| weighted.map_or(self.histogram[guesses] as u64, |all| all[guesses]);
        let whole: u64 = self.histogram.keys().map(weight).sum();
        let share = |weight: u64| percentage(weight as f64 / whole as f64);

        let mut columns = vec![Number("guesses"), Number("games")];
        columns.extend(weighted.map(|_| Number("weight")));
        let mut table = Table::new(columns.into_iter().chain([Number("share"), Number("so far")]));
        let mut so_far = 0;
        for (guesses, games) in &self.histogram {
            so_far += weight(guesses);
            let mut row = vec![guesses.to_string(), games.to_string()];
            row.extend(weighted.map(|_| weight(guesses).to_string()));
            table.push(row.into_iter().chain([share(weight(guesses)), share(so_far)]));
        }
        table
    }
}
