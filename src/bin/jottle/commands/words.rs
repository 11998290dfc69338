use anyhow::Result;
use clap::Args;
use serde_json::json;

use crate::Exit;
use crate::options::{ClueOptions, PuzzleOptions};
use crate::output::{self, Column, Format, FormatOption, Table};

/// List the answers that fit the clues
#[derive(Args)]
#[command(after_help = "\
Examples:
  jottle words crane=BBBGB moist=BGGBG
  jottle words slate=2 round=3 --game jotto")]
pub struct Words {
    #[command(flatten)]
    clues: ClueOptions,
    #[command(flatten)]
    output: FormatOption,
    #[command(flatten)]
    puzzle: PuzzleOptions,
}

impl Words {
    pub fn run(self) -> Result<Exit> {
        let puzzle = self.puzzle.puzzle()?;
        let position = self.clues.position(&puzzle)?;
        let words: Vec<_> = position.candidates().map(|word| puzzle.spell(word)).collect();
        match self.output.format {
            Format::Table => {
                if output::is_terminal() {
                    output::print_heading(format_args!("{puzzle}; {} left", words.len()))?;
                }
                output::print(words.join("\n"))?;
            }
            Format::Json => {
                let words: Vec<_> = words.iter().map(|word| json!({ "word": word })).collect();
                output::print_json(&puzzle, json!({ "candidates": words.len(), "words": words }))?;
            }
            Format::Csv => {
                let mut table = Table::new([Column::Text("word")]);
                words.iter().for_each(|&word| table.push([word.to_owned()]));
                table.print_csv()?;
            }
        }
        Ok(Exit::Done)
    }
}
