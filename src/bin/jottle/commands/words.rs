use anyhow::Result;
use clap::Args;
use jottle::Position;
use jottle::strategy::FrequencyRanks;
use serde_json::json;

use crate::Exit;
use crate::options::{ClueOptions, PuzzleOptions};
use crate::output::{self, Column, Format, FormatOption, Table};

/// List the answers that fit the clues
#[derive(Args)]
#[command(after_help = "\
Examples:
  jottle words crane=BBBGB moist=BGGBG
  jottle words crane=BBBGB --answers all --ranks
  jottle words slate=2 round=3 --game jotto")]
pub struct Words {
    #[command(flatten)]
    clues: ClueOptions,

    /// Add each word's frequency rank among the answers, and its percentile (5: in the commonest 5%)
    #[arg(long)]
    ranks: bool,

    #[command(flatten)]
    output: FormatOption,
    #[command(flatten)]
    puzzle: PuzzleOptions,
}

/// A candidate, with its rank and percentile if they are wanted.
type Row<'p> = (&'p str, Option<(usize, f64)>);

impl Words {
    pub fn run(self) -> Result<Exit> {
        let puzzle = self.puzzle.puzzle()?;
        let rows = self.rows(&self.clues.position(&puzzle)?);
        match self.output.format {
            Format::Table => {
                if self.ranks || output::is_terminal() {
                    output::print_heading(format_args!("{puzzle}; {} left", rows.len()))?;
                }
                if self.ranks {
                    self.table(&rows).print()?;
                } else {
                    output::print(rows.iter().map(|row| row.0).collect::<Vec<_>>().join("\n"))?;
                }
            }
            Format::Json => {
                let words = rows.iter().map(|&(word, place)| match place {
                    Some((rank, percentile)) => {
                        json!({ "word": word, "rank": rank, "percentile": percentile })
                    }
                    None => json!({ "word": word }),
                });
                let words: Vec<_> = words.collect();
                output::print_json(&puzzle, json!({ "candidates": words.len(), "words": words }))?;
            }
            Format::Csv => self.table(&rows).print_csv()?,
        }
        Ok(Exit::Done)
    }

    fn rows<'p>(&self, position: &Position<'p>) -> Vec<Row<'p>> {
        let ranks = self.ranks.then(|| FrequencyRanks::new(position.puzzle()));
        let place = |word| {
            let ranks = ranks.as_ref()?;
            Some((ranks.rank(word)?, output::rounded(ranks.percentile(word)?, 2)))
        };
        position.candidates().map(|word| (position.puzzle().spell(word), place(word))).collect()
    }

    fn table(&self, rows: &[Row]) -> Table<'static> {
        let columns = [Column::Text("word"), Column::Number("rank"), Column::Number("percentile")];
        let mut table = Table::new(columns.into_iter().take(if self.ranks { 3 } else { 1 }));
        for &(word, place) in rows {
            let place = place.map(|(rank, share)| [rank.to_string(), format!("{share:.2}")]);
            table.push([word.to_owned()].into_iter().chain(place.into_iter().flatten()));
        }
        table
    }
}
