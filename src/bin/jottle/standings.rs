//! Printing the result of `solve` and `merge`.

use std::num::NonZeroUsize;

use anyhow::Result;
use clap::Args;
use jottle::report::{Doubt, Report, Standings};
use jottle::search::Reason;

use crate::output::{self, Format};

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

/// The verdict closes a table. Beside JSON or CSV it is a note, unless all is well.
pub fn print(standings: &Standings, format: Format) -> Result<()> {
    let conclusion = standings.conclusion(|doubt| match doubt {
        Doubt::Search(Reason::TimeLimit) => "--time-limit ran out".to_owned(),
        Doubt::Search(Reason::Bound) => "--bound cut the search short".to_owned(),
        Doubt::Search(Reason::Beam) => "--beam leaves guesses out".to_owned(),
        _ => doubt.to_string(),
    });
    format.print(standings, || {
        output::print_heading(standings.heading())?;
        if !standings.guesses.is_empty() {
            output::print_table(&standings.table())?;
        }
        output::print(&conclusion)?;
        if let Some(histogram) = &standings.histogram {
            output::print("")?;
            output::print_table(&histogram.table())?;
        }
        Ok(())
    })?;
    if format != Format::Table && (!standings.proven || standings.is_lost()) {
        output::note(conclusion);
    }
    Ok(())
}
