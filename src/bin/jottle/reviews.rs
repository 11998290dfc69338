//! Making and printing the review of `review` and `play`.

use anyhow::Result;
use jottle::report::{Report, ReviewReport};
use jottle::review::Coach;
use jottle::session::{Puzzles, Wait};
use jottle::{Position, WordId};

use crate::output::{self, Format};
use crate::{console, interrupt, remedies};

/// Reviews the game that led to `position`, whose `answer` may be known.
pub fn make(
    puzzles: &Puzzles,
    position: &Position,
    answer: Option<WordId>,
) -> jottle::Result<ReviewReport> {
    let mut coach = Coach::new(position.puzzle()).interrupt(interrupt::flag());
    let wait = if coach.has_searched_opening() { Wait::Search } else { Wait::NewOpening };
    let assessment = console::think(wait, || coach.judge(position.clues(), answer))?;
    ReviewReport::new(puzzles.step(position), position, &assessment)
}

pub fn print(report: &ReviewReport, format: Format) -> Result<()> {
    format.print(report, || {
        output::print_heading(&report.puzzle)?;
        output::print_table(&report.table())?;
        output::print("")?;
        report.summary().iter().try_for_each(|line| console::say(&remedies::word(line)))?;
        output::print(format_args!("\n{}", report.share))
    })
}
