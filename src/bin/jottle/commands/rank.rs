use std::num::NonZeroUsize;

use anyhow::Result;
use clap::Args;
use jottle::report::{RankReport, Report};
use jottle::sweep::StrategyName;
use jottle::wording::counted;

use crate::exit::Exit;
use crate::options::{ClueOptions, PuzzleOptions};
use crate::output::{self, FormatOption};
use crate::remedies;
use crate::strategies::{self, StrategyOptions};

/// List the best guesses by a strategy's score
#[derive(Args)]
#[command(after_help = "\
Examples:
  jottle rank
  jottle rank tarse=BBYBG --by minimax --top 3
  jottle rank slate=2 --game jotto --by killer --nth-letter 3")]
pub struct Rank {
    #[command(flatten)]
    clues: ClueOptions,

    /// The strategy that scores the guesses
    #[arg(long, value_name = "STRATEGY", default_value = "entropy")]
    #[arg(value_parser = strategies::name_parser())]
    by: StrategyName,

    /// The number of rows
    #[arg(long, value_name = "N", default_value = "10")]
    top: NonZeroUsize,

    #[command(flatten)]
    output: FormatOption,
    #[command(flatten)]
    options: StrategyOptions,
    #[command(flatten)]
    puzzle: PuzzleOptions,
}

impl Rank {
    pub fn run(self) -> Result<Exit> {
        let puzzle = self.puzzle.puzzle()?;
        let position = self.clues.position(&puzzle)?;
        let report = RankReport::new(&position, self.by, &self.options.tuning(), self.top.get())?;
        self.output.format.print(&report, || {
            let candidates = counted(report.candidates, "candidate");
            let letter = report.nth_letter.map_or(String::new(), |nth| format!(" (letter {nth})"));
            output::print_heading(&puzzle)?;
            output::print_heading(format_args!("{candidates}, ranked by {}{letter}", self.by))?;
            output::print_table(&report.table())
        })?;
        if report.proven == Some(false) {
            output::note(remedies::word(&self.by.not_proven()));
        }
        Ok(Exit::Done)
    }
}
