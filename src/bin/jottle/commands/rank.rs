use std::num::NonZeroUsize;

use anyhow::Result;
use clap::Args;
use jottle::report::{RankReport, Report};
use jottle::sweep::StrategyName;
use jottle::wording::counted;

use crate::clues::ClueOptions;
use crate::effort::EffortOptions;
use crate::exit::Exit;
use crate::options::PuzzleOptions;
use crate::output::{self, FormatOption};
use crate::strategies::{self, StrategyOptions};
use crate::{interrupt, remedies};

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

    /// Print every guess that the strategy scores
    #[arg(long, conflicts_with = "top")]
    all: bool,

    #[command(flatten)]
    output: FormatOption,
    #[command(flatten)]
    options: StrategyOptions,
    #[command(flatten)]
    puzzle: PuzzleOptions,
}

impl Rank {
    pub fn run(mut self) -> Result<Exit> {
        self.puzzle.machine.start_threads()?;
        // The time limit is for the search, so no other strategy is held to it.
        let effort = match self.by {
            StrategyName::Optimal => &mut self.options.effort,
            _ => &mut EffortOptions::default(),
        };
        let puzzle = effort.read_in_time(|| self.puzzle.puzzle())?;
        let position = effort.read_in_time(|| self.clues.position(&puzzle))?;
        let position = position.interrupt(interrupt::flag());
        let top = if self.all { usize::MAX } else { self.top.get() };

        let hold = interrupt::hold();
        let report = RankReport::new(&position, self.by, &self.options.tuning(), top)?;
        // A search that was interrupted has rows to keep, whatever signal follows.
        let _hold = interrupt::has_come().then_some(hold);
        self.output.format.print(&report, || {
            let candidates = counted(report.candidates, "candidate");
            output::print_heading(&puzzle)?;
            output::print_heading(format_args!("{candidates}, {}", report.ranked_by()))?;
            output::print_table(&report.table())
        })?;
        if let Some(note) = report.note() {
            output::note(remedies::word(&note));
        }
        Ok(Exit::Done)
    }
}
