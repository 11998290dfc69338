//! Making and printing the review of `review` and `play`.

use anyhow::Result;
use jottle::Position;
use jottle::report::{Report, ReviewReport};
use jottle::review::Coach;
use jottle::session::Wait;

use crate::output::{self, Format};
use crate::{console, interrupt, remedies};

/// Reviews the game that led to `position`.
pub fn make(position: &Position) -> jottle::Result<ReviewReport> {
    let mut coach = Coach::new(position.puzzle()).interrupt(interrupt::flag());
    let wait = if coach.knows_opening() { Wait::Search } else { Wait::NewOpening };
    let review = console::think(wait, || coach.review(position.clues()))?;
    Ok(ReviewReport::new(position.puzzle(), &review))
}

pub fn print(report: &ReviewReport, format: Format) -> Result<()> {
    format.print(report, || {
        output::print_heading(&report.puzzle)?;
        output::print_table(&report.table())?;
        output::print("")?;
        report.summary().iter().try_for_each(|line| console::say(&remedies::word(line)))
    })
}
