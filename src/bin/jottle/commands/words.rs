use anyhow::Result;
use clap::Args;
use jottle::FrequencyRanks;
use jottle::report::{Report, WordsReport};

use crate::clues;
use crate::clues::ClueOptions;
use crate::exit::Exit;
use crate::options::PuzzleOptions;
use crate::output::{self, FormatOption};

/// List the answers that fit the clues
#[derive(Args)]
#[command(after_help = "\
Examples:
  jottle words crane=BBBGB moist=BGGBG
  jottle words crane=BBBGB --answers all --ranks
  jottle words --ranks --answers all tapir siege     where these stand among all words
  jottle words slate=2 round=3 --game jotto")]
pub struct Words {
    #[command(flatten)]
    clues: ClueOptions,

    /// Add each word's frequency rank among the answers, and its percentile (5: in the commonest
    /// 5%). Words without replies are ranked themselves
    #[arg(long)]
    ranks: bool,

    #[command(flatten)]
    output: FormatOption,
    #[command(flatten)]
    puzzle: PuzzleOptions,
}

impl Words {
    pub fn run(self) -> Result<Exit> {
        let puzzle = self.puzzle.puzzle()?;
        let written = self.clues.read(&puzzle)?;
        let ranks = self.ranks.then(|| FrequencyRanks::new(&puzzle));
        let (report, label) = match ranks.as_ref().zip(written.bare_words(&puzzle)) {
            Some((ranks, words)) => (WordsReport::of_given(&puzzle, &words?, ranks)?, "given"),
            None => {
                (WordsReport::new(&clues::position(&written, &puzzle)?, ranks.as_ref()), "left")
            }
        };
        self.output.format.print(&report, || {
            if self.ranks || output::is_terminal() {
                output::print_heading(format_args!("{puzzle}; {} {label}", report.candidates))?;
            }
            if self.ranks {
                return output::print_table(&report.table());
            }
            let words: Vec<_> = report.words.iter().map(|listed| listed.word.as_str()).collect();
            output::print(words.join("\n"))
        })?;
        Ok(Exit::Done)
    }
}
