//! The best guesses that a search found, and how much of that is proven.

use std::fmt;

use serde::Serialize;

use super::figure::Figure;
use super::formats::Report;
use super::puzzle_summary::PuzzleSummary;
use super::table::Column::{Number, Text};
use super::table::{Table, cell_or};
use crate::Position;
use crate::search::{Merged, MergedRow, Objective, Reason, Row, Shard, Solution, Status};
use crate::sweep::{Condition, why};
use crate::wording::counted;

/// The result of `solve` and of `merge`.
#[derive(Clone, Debug, Serialize)]
pub struct Standings {
    pub candidates: usize,
    pub proven: bool,
    pub lower_bound: Option<u32>,
    pub guesses: Vec<Standing>,
    pub puzzle: PuzzleSummary,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Condition>,
    #[serde(skip)]
    pub verdict: Verdict,
    #[serde(skip)]
    objective: Objective,
}

#[derive(Clone, Debug, Serialize)]
pub struct Standing {
    pub word: String,
    pub total: Option<u32>,
    pub mean: Option<Figure<4>>,
    pub status: Status,
    /// Left out unless the longest game was minimized, and then null where the total is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub worst: Option<Option<u32>>,
}

/// The options of a search that bear on how its solution reads.
#[derive(Clone, Copy, Debug, Default)]
pub struct Asked {
    pub objective: Objective,
    /// Whether only some named guesses were valued.
    pub named_guesses: bool,
    pub shard: Option<Shard>,
}

/// What is proven.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// No guess does better than the first.
    Optimal,
    /// The rows are right, but only the named guesses were searched.
    RowsProven,
    /// No guess wins every game within the cap.
    NoStrategy,
    /// No more than the lower bound.
    NotProven(Doubt),
}

/// Why a result is not proven. It prints as a clause that names no front end's options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// What the search gives as its reason.
    Search(Reason),
    /// Only this share of the guesses was searched.
    Shard(Shard),
    /// The journals lack some guesses, or dismissed some by too low a bound.
    Gaps { missing: usize, unsettled: usize },
}

impl Standings {
    /// The standings of a search at `position`.
    pub fn of_search(position: &Position, solution: &Solution, asked: Asked) -> Self {
        let puzzle = position.puzzle();
        let candidates = position.candidate_count();
        let standing = |row: &Row| Standing {
            worst: (asked.objective == Objective::Worst).then_some(row.worst),
            ..Standing::new(puzzle.spell(row.guess), row.total, row.status, candidates)
        };
        let verdict = if let Some(reason) = solution.reason {
            let shard = asked.shard.filter(|_| reason == Reason::Shard);
            Verdict::NotProven(shard.map_or(Doubt::Search(reason), Doubt::Shard))
        } else if solution.rows.is_empty() {
            Verdict::NoStrategy
        } else if asked.named_guesses {
            Verdict::RowsProven
        } else {
            Verdict::Optimal
        };
        Self {
            candidates,
            proven: solution.proven,
            lower_bound: solution.lower_bound,
            guesses: solution.rows.iter().map(standing).collect(),
            puzzle: puzzle.into(),
            reason: solution.reason,
            conditions: asked
                .named_guesses
                .then_some(Condition::NamedGuesses)
                .into_iter()
                .collect(),
            verdict,
            objective: asked.objective,
        }
    }

    /// The standings of some journals together.
    pub fn of_merge(merged: &Merged) -> Self {
        let &Merged { candidates, lower_bound, missing, unsettled, .. } = merged;
        let standing =
            |row: &MergedRow| Standing::new(&row.word, row.total, row.status, candidates);
        let proven = merged.rerun.is_empty();
        let verdict = if !proven {
            Verdict::NotProven(Doubt::Gaps { missing, unsettled })
        } else if lower_bound.is_some() {
            Verdict::Optimal
        } else {
            Verdict::NoStrategy
        };
        Self {
            candidates,
            proven,
            lower_bound,
            guesses: merged.rows.iter().map(standing).collect(),
            puzzle: merged.into(),
            reason: (!proven).then_some(if missing > 0 { Reason::Shard } else { Reason::Bound }),
            conditions: Vec::new(),
            verdict,
            objective: Objective::Total,
        }
    }

    /// Whether it is proven that none of the guesses that were to be searched is sure to win.
    pub fn is_lost(&self) -> bool {
        self.proven && self.lower_bound.is_none()
    }

    /// The verdict in a sentence or two, with a doubt in the front end's `wording`.
    pub fn conclusion(&self, wording: impl FnOnce(Doubt) -> String) -> String {
        match self.verdict {
            Verdict::Optimal if self.objective == Objective::Worst => {
                "Optimal, proven: the shortest longest game, and the lowest total with it."
                    .to_owned()
            }
            Verdict::Optimal => "Optimal, proven: no other guess does better.".to_owned(),
            Verdict::RowsProven => {
                "Each row is proven; other guesses were not searched.".to_owned()
            }
            Verdict::NoStrategy => {
                let cap = counted(self.puzzle.max_guesses.unwrap_or(0) as usize, "guess");
                format!("No strategy wins every game within {cap}: proven.")
            }
            Verdict::NotProven(doubt) => {
                let bound = self.lower_bound.map(|bound| self.word_bound(bound));
                format!("Not proven: {}.{}", wording(doubt), bound.unwrap_or_default())
            }
        }
    }

    /// A sentence, after a space, on what the lower bound is a bound on.
    fn word_bound(&self, bound: u32) -> String {
        let is_named = self.conditions.contains(&Condition::NamedGuesses);
        let whose = if is_named { " of these guesses" } else { "" };
        let has_worst = self.guesses.first().is_some_and(|first| first.worst.flatten().is_some());
        let which = if has_worst { " with as short a longest game" } else { "" };
        format!(" No total{whose}{which} is under {bound}.")
    }

    fn table_with(&self, blank: &str) -> Table {
        let mut columns = vec![Text("word"), Number("total"), Number("mean")];
        if self.objective == Objective::Worst {
            columns.push(Number("worst"));
        }
        columns.push(Text("status"));
        let mut table = Table::new(columns);
        for Standing { word, total, mean, status, worst } in &self.guesses {
            let mut row = vec![word.clone(), cell_or(blank, *total), cell_or(blank, *mean)];
            row.extend(worst.map(|worst| cell_or(blank, worst)));
            row.push(status.to_string());
            table.push(row);
        }
        table
    }
}

impl Report for Standings {
    fn table(&self) -> Table {
        self.table_with("-")
    }

    fn csv(&self) -> String {
        self.table_with("").to_csv()
    }
}

impl Standing {
    fn new(word: &str, total: Option<u32>, status: Status, candidates: usize) -> Self {
        let mean = total.map(|total| Figure(f64::from(total) / candidates as f64));
        Self { word: word.to_owned(), total, mean, status, worst: None }
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Search(reason) => f.write_str(why(reason)),
            Self::Shard(shard) => write!(f, "shard {shard} is done; merge it with the others"),
            Self::Gaps { missing, unsettled } => {
                let mut gaps = Vec::new();
                for (count, what) in [(missing, "missing"), (unsettled, "dismissed too early")] {
                    if count > 0 {
                        gaps.push(format!("{} {what}", counted(count, "guess")));
                    }
                }
                f.write_str(&gaps.join(", "))
            }
        }
    }
}
