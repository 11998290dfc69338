//! Printing the result of `solve` and `merge`.

use std::fmt;
use std::num::NonZeroUsize;

use anyhow::Result;
use clap::Args;
use jottle::search::Status;
use serde_json::json;

use crate::output::{self, Column, Format, PuzzleSummary, Table};

/// How many rows to print.
#[derive(Args, Clone, Copy)]
pub struct RowOptions {
    /// Print the best N guesses [default: 1]
    #[arg(long, value_name = "N")]
    top: Option<NonZeroUsize>,

    /// Print every legal guess
    #[arg(long, conflicts_with = "top")]
    all: bool,
}

impl RowOptions {
    pub fn top(self) -> Option<usize> {
        if self.all { Some(usize::MAX) } else { self.top.map(NonZeroUsize::get) }
    }
}

pub struct Standings<'a> {
    pub puzzle: PuzzleSummary,
    pub candidates: usize,
    pub rows: Vec<Standing<'a>>,
    pub proven: bool,
    pub lower_bound: Option<u32>,
    /// Whether the rows have a longest game.
    pub with_worst: bool,
}

pub struct Standing<'a> {
    pub word: &'a str,
    pub total: Option<u32>,
    pub status: Status,
    pub worst: Option<u32>,
}

impl Standings<'_> {
    /// `verdict` closes the table: what is proven, or why nothing is.
    pub fn print(&self, format: Format, verdict: impl fmt::Display) -> Result<()> {
        match format {
            Format::Table => {
                output::print_heading(format_args!("{}; {} left", self.puzzle, self.candidates))?;
                if !self.rows.is_empty() {
                    self.table("-").print()?;
                }
                return output::print(verdict);
            }
            Format::Json => self.print_json()?,
            Format::Csv => self.table("").print_csv()?,
        }
        if !self.proven || self.lower_bound.is_none() {
            output::note(verdict);
        }
        Ok(())
    }

    /// "Not proven", with the reason and what is proven instead.
    pub fn not_proven(&self, why: impl fmt::Display) -> String {
        let bound = self.lower_bound.map(|bound| format!(" No total is under {bound}."));
        format!("Not proven: {why}.{}", bound.unwrap_or_default())
    }

    fn mean(&self, row: &Standing) -> Option<f64> {
        row.total.map(|total| f64::from(total) / self.candidates as f64)
    }

    fn table(&self, blank: &str) -> Table<'static> {
        let worst = self.with_worst.then_some(Column::Number("worst"));
        let columns = [Column::Text("word"), Column::Number("total"), Column::Number("mean")];
        let mut table =
            Table::new(columns.into_iter().chain(worst).chain([Column::Text("status")]));
        for row in &self.rows {
            let number =
                |number: Option<u32>| number.map_or(blank.to_owned(), |number| number.to_string());
            let mean = self.mean(row).map_or(blank.to_owned(), |mean| format!("{mean:.4}"));
            let worst = self.with_worst.then(|| number(row.worst));
            let cells = [row.word.to_owned(), number(row.total), mean];
            table.push(cells.into_iter().chain(worst).chain([row.status.to_string()]));
        }
        table
    }

    fn print_json(&self) -> Result<()> {
        let row = |row: &Standing| {
            let mean = self.mean(row).map(|mean| output::rounded(mean, 4));
            let mut object = json!({ "word": row.word, "total": row.total, "mean": mean, "status": row.status.to_string() });
            if self.with_worst {
                object["worst"] = row.worst.into();
            }
            object
        };
        let object = json!({
            "candidates": self.candidates,
            "proven": self.proven,
            "lower_bound": self.lower_bound,
            "guesses": self.rows.iter().map(row).collect::<Vec<_>>(),
        });
        output::print_json(self.puzzle, object)
    }
}

/// The verdict on a position that cannot be won.
pub fn no_strategy(cap: Option<u32>) -> String {
    format!(
        "No strategy wins every game within {}: proven.",
        output::counted(cap.unwrap_or(0) as usize, "guess")
    )
}

/// The verdict on rows that are the best there are.
pub const NONE_BETTER: &str = "Optimal, proven: no other guess does better.";
