use anyhow::Result;
use clap::Args;
use jottle::report::{Report, SheetEffort, SheetReport};

use crate::clues::ClueOptions;
use crate::effort::EffortOptions;
use crate::exit::Exit;
use crate::options::PuzzleOptions;
use crate::output::{self, FormatOption};
use crate::{console, interrupt, progress, remedies};

/// Print a cheat sheet: the best next guess for each reply to a word
#[derive(Args)]
#[command(after_help = "\
Examples:
  jottle sheet crane                     the second guess, for each reply to crane
  jottle sheet crane --mode hard --format csv > crane.csv
  jottle sheet sloth crane=BBBBB         the third guess, in a game under way")]
pub struct Sheet {
    /// The word that is played next
    word: String,
    #[command(flatten)]
    clues: ClueOptions,
    #[command(flatten)]
    output: FormatOption,
    #[command(flatten)]
    effort: EffortOptions,
    #[command(flatten)]
    puzzle: PuzzleOptions,
}

impl Sheet {
    pub fn run(self) -> Result<Exit> {
        self.puzzle.machine.start_threads()?;
        let puzzle = self.puzzle.builder()?.common_ties_by_default().build()?;
        let word = puzzle.word(&self.word)?;
        let position = self.clues.position(&puzzle)?.interrupt(interrupt::flag());
        let time_limit = self.effort.time_limit().in_game(puzzle.game());
        let effort = SheetEffort { beam: self.effort.beam(), time_limit };

        let bar = progress::bar(position.candidate_count() as u64);
        let report = SheetReport::new(&position, word, effort, &|done| bar.inc(done as u64));
        bar.finish_and_clear();
        let report = report?;
        self.output.format.print(&report, || {
            output::print_heading(format_args!("{puzzle}; {} left", report.candidates))?;
            output::print_table(&report.table())?;
            report.summary().iter().try_for_each(|line| console::say(&remedies::word(line)))
        })?;
        Ok(if report.is_lost() { Exit::No } else { Exit::Done })
    }
}
