//! The best guesses that a search found, and how much of that is proven.

use std::fmt;

use serde::Serialize;

use super::figure::Figure;
use super::histogram::Histogram;
use super::puzzle_summary::PuzzleSummary;
use super::report::Report;
use super::table::Column::{self, Number, Text};
use super::table::{Table, cell_or};
use crate::search::{Merged, MergedRow, Objective, Reason, Row, Shard, Solution, Status};
use crate::sweep::{Condition, Statistics, why};
use crate::wording::counted;
use crate::wording::percentage;
use crate::{Position, WordId};

/// The result of `solve` and of `merge`.
#[derive(Clone, Debug, Serialize)]
pub struct Standings {
    pub candidates: usize,
    pub proven: bool,
    pub lower_bound: Option<u64>,
    pub guesses: Vec<Standing>,
    pub puzzle: PuzzleSummary,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Condition>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<u32>,
    /// Of the first row's strategy, if that was asked for.
    #[serde(flatten)]
    pub histogram: Option<Histogram>,
    #[serde(skip)]
    pub verdict: Verdict,
    #[serde(skip)]
    objective: Objective,
}

#[derive(Clone, Debug, Serialize)]
pub struct Standing {
    pub word: String,
    pub total: Option<u64>,
    pub mean: Option<Figure<4>>,
    pub status: Status,
    /// Left out unless the longest game was minimized, and then null where the total is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub worst: Option<Option<u32>>,
    /// Left out unless losses were minimized. They take the place of the total and the mean.
    #[serde(flatten)]
    pub losses: Option<Losses>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opening: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Losses {
    pub losses: Option<u64>,
    pub win_rate: Option<Figure<6>>,
}

/// The options of a search that bear on how its solution reads.
#[derive(Clone, Debug, Default)]
pub struct Asked {
    pub objective: Objective,
    /// Whether only some named guesses were valued.
    pub named_guesses: bool,
    pub shard: Option<Shard>,
    /// The words that were to be played first, if any.
    pub opening: Vec<WordId>,
    pub best_pair: bool,
    pub histogram: bool,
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
        // With one candidate left, the search plays that, whatever opening was asked for.
        let is_over = candidates == 1 && (asked.best_pair || !asked.opening.is_empty());
        let conditions = if is_over { Vec::new() } else { asked.conditions() };
        let (objective, weight) = (asked.objective, position.weight());
        let spell = |word| puzzle.spell(word).to_owned();
        let standing = |row: &Row| Standing {
            worst: (objective == Objective::Worst).then_some(row.worst),
            opening: asked.opening_of(row).map(|words| words.into_iter().map(spell).collect()),
            ..Standing::new(
                spell(row.guess),
                row.total.or(row.losses),
                row.status,
                objective,
                weight,
            )
        };
        let tree = solution.tree.as_ref().filter(|_| asked.histogram);
        let statistics = tree.map(|tree| Statistics::of(puzzle, tree.games(), None));
        let verdict = if let Some(reason) = solution.reason {
            let shard = asked.shard.filter(|_| reason == Reason::Shard);
            Verdict::NotProven(shard.map_or(Doubt::Search(reason), Doubt::Shard))
        } else if solution.rows.is_empty() {
            Verdict::NoStrategy
        } else if !conditions.is_empty() && !asked.best_pair {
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
            conditions,
            weight: position.weight_if_any(),
            histogram: statistics.map(|statistics| Histogram::new(puzzle, &statistics)),
            verdict,
            objective,
        }
    }

    /// The standings of some journals together.
    pub fn of_merge(merged: &Merged) -> Self {
        let &Merged { candidates, lower_bound, missing, unsettled, weight, objective, .. } = merged;
        let standing = |row: &MergedRow| {
            let whole = weight.unwrap_or(candidates as u32);
            Standing::new(row.word.clone(), row.total.or(row.losses), row.status, objective, whole)
        };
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
            weight,
            histogram: None,
            verdict,
            objective,
        }
    }

    /// Whether it is proven that none of the guesses that were to be searched is sure to win.
    pub fn is_lost(&self) -> bool {
        self.proven && self.lower_bound.is_none()
    }

    /// States the puzzle and the position.
    pub fn heading(&self) -> String {
        let weight = self.weight.map_or(String::new(), |weight| format!(", weighing {weight}"));
        format!("{}; {} left{weight}", self.puzzle, self.candidates)
    }

    /// The verdict in a sentence or two, with a doubt in the front end's `wording`.
    pub fn conclusion(&self, wording: impl FnOnce(Doubt) -> String) -> String {
        let has = |condition| self.conditions.contains(&condition);
        let cap = counted(self.puzzle.max_guesses.unwrap_or(0) as usize, "guess");
        let rival = match (has(Condition::FixedPair), has(Condition::NamedGuesses)) {
            (true, true) => "pair that begins with a named guess",
            (true, false) => "pair",
            (false, _) => "guess",
        };
        match (self.verdict, self.objective) {
            (Verdict::Optimal, Objective::Worst) if has(Condition::FixedPair) => {
                format!(
                    "Optimal, proven: no other {rival} has a shorter longest game, or a lower total with it."
                )
            }
            (Verdict::Optimal, Objective::Worst) => {
                "Optimal, proven: the shortest longest game, and the lowest total with it."
                    .to_owned()
            }
            (Verdict::Optimal, Objective::Losses) => {
                format!("Optimal, proven: no other {rival} wins more within {cap}.")
            }
            (Verdict::Optimal, _) => format!("Optimal, proven: no other {rival} does better."),
            (Verdict::RowsProven, _) if has(Condition::AfterOpening) => {
                "Proven for this opening; others were not searched.".to_owned()
            }
            (Verdict::RowsProven, _) => {
                "Each row is proven; other guesses were not searched.".to_owned()
            }
            (Verdict::NoStrategy, _) if has(Condition::FixedPair) => {
                format!("No {rival} wins every game within {cap}: proven.")
            }
            (Verdict::NoStrategy, _) => {
                format!("No strategy wins every game within {cap}: proven.")
            }
            (Verdict::NotProven(doubt), _) => {
                let bound = self.lower_bound.map(|bound| self.word_bound(bound));
                format!("Not proven: {}.{}", wording(doubt), bound.unwrap_or_default())
            }
        }
    }

    /// A sentence, after a space, on what the lower bound is a bound on.
    fn word_bound(&self, bound: u64) -> String {
        let whose = match self.conditions.first() {
            Some(Condition::NamedGuesses) => " of these guesses",
            Some(Condition::AfterOpening) => " after this opening",
            Some(Condition::FixedPair) => " of a pair",
            _ => "",
        };
        if self.objective == Objective::Losses {
            return format!(" The losses{whose} are at least {bound}.");
        }
        let has_worst = self.guesses.first().is_some_and(|first| first.worst.flatten().is_some());
        let which = if has_worst { " with as short a longest game" } else { "" };
        format!(" No total{whose}{which} is under {bound}.")
    }

    /// The CSV keeps its first columns, whatever was asked.
    fn columns(&self, is_csv: bool) -> Vec<Column> {
        let counts_losses = self.objective == Objective::Losses;
        let is_opening =
            |each: &Condition| matches!(each, Condition::AfterOpening | Condition::FixedPair);
        let has_opening = self.conditions.iter().any(is_opening);
        let wanted = [
            (Text("word"), is_csv || !has_opening),
            (Text("opening"), !is_csv && has_opening),
            (Number("total"), is_csv || !counts_losses),
            (Number("mean"), is_csv || !counts_losses),
            (Number("worst"), self.objective == Objective::Worst),
            (Number("losses"), counts_losses),
            (Number("won"), counts_losses && !is_csv),
            (Text("status"), true),
            (Text("opening"), is_csv && has_opening),
        ];
        wanted.into_iter().filter(|&(_, is_wanted)| is_wanted).map(|(column, _)| column).collect()
    }

    fn table_of(&self, is_csv: bool) -> Table {
        let columns = self.columns(is_csv);
        let mut table = Table::new(columns.iter().copied());
        for standing in &self.guesses {
            table.push(columns.iter().map(|column| standing.cell(column.name(), is_csv)));
        }
        table
    }
}

impl Report for Standings {
    fn table(&self) -> Table {
        self.table_of(false)
    }

    fn csv(&self) -> String {
        self.table_of(true).to_csv()
    }
}

impl Standing {
    /// A row whose `value` is what `objective` adds up, over candidates of this `weight`.
    fn new(
        word: String,
        value: Option<u64>,
        status: Status,
        objective: Objective,
        weight: u32,
    ) -> Self {
        let mean = value.map(|value| value as f64 / f64::from(weight));
        let plain = Self {
            word,
            total: None,
            mean: None,
            status,
            worst: None,
            losses: None,
            opening: None,
        };
        if objective == Objective::Losses {
            let win_rate =
                mean.filter(|_| status != Status::AtLeast).map(|lost| Figure(1.0 - lost));
            return Self { losses: Some(Losses { losses: value, win_rate }), ..plain };
        }
        Self { total: value, mean: mean.map(Figure), ..plain }
    }

    fn cell(&self, column: &str, is_csv: bool) -> String {
        let (blank, between) = if is_csv { ("", " ") } else { ("-", ",") };
        let win_rate = self.losses.and_then(|losses| losses.win_rate);
        match column {
            "word" => self.word.clone(),
            "opening" => cell_or(blank, self.opening.as_ref().map(|words| words.join(between))),
            "total" => cell_or(blank, self.total),
            "mean" => cell_or(blank, self.mean),
            "worst" => cell_or(blank, self.worst.flatten()),
            "losses" => cell_or(blank, self.losses.and_then(|losses| losses.losses)),
            "won" => cell_or(blank, win_rate.map(|rate| percentage(rate.0))),
            _ => self.status.to_string(),
        }
    }
}

impl Asked {
    fn conditions(&self) -> Vec<Condition> {
        let all = [
            (Condition::NamedGuesses, self.named_guesses),
            (Condition::AfterOpening, !self.opening.is_empty()),
            (Condition::FixedPair, self.best_pair),
        ];
        all.into_iter().filter(|&(_, holds)| holds).map(|(condition, _)| condition).collect()
    }

    /// The words that a row plays whatever the replies, if it is an opening. With one candidate
    /// left, that is all of it.
    fn opening_of(&self, row: &Row) -> Option<Vec<WordId>> {
        if self.opening.first() == Some(&row.guess) {
            return Some(self.opening.clone());
        }
        let is_opening = self.best_pair || !self.opening.is_empty();
        is_opening.then(|| [row.guess].into_iter().chain(row.second).collect())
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
