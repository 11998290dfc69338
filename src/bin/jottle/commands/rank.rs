use std::num::NonZeroUsize;

use anyhow::{Result, ensure};
use clap::Args;
use jottle::Position;
use jottle::strategy::{OneStep, Ranking};
use serde_json::json;

use crate::Exit;
use crate::options::{ClueOptions, PuzzleOptions};
use crate::output::{self, Column, Format, FormatOption, Table};
use crate::strategies::{self, StrategyName, StrategyOptions};

/// The decimals of a score in JSON.
const DECIMALS: i32 = 5;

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

/// One strategy's scores for the ranked guesses.
struct Scores {
    name: String,
    figures: Vec<f64>,
}

impl Rank {
    pub fn run(self) -> Result<Exit> {
        let puzzle = self.puzzle.puzzle()?;
        let position = self.clues.position(&puzzle)?;
        let ranking = self.options.build(self.by, &puzzle)?.rank(&position, self.top.get())?;
        ensure!(
            !ranking.guesses.is_empty(),
            "the search found no guess in time; raise --time-limit"
        );
        let scores = self.scores(&position, &ranking);
        match self.output.format {
            Format::Json => self.print_json(&position, &ranking, &scores)?,
            Format::Csv => table(&position, &ranking, &scores).print_csv()?,
            Format::Table => {
                output::print_heading(&puzzle)?;
                let candidates = output::counted(position.candidate_count(), "candidate");
                let letter = self.options.letter_of(self.by, &puzzle);
                let letter = letter.map_or(String::new(), |letter| format!(" (letter {letter})"));
                output::print_heading(format_args!("{candidates}, ranked by {}{letter}", self.by))?;
                table(&position, &ranking, &scores).print()?;
            }
        }
        if ranking.proven == Some(false) {
            output::note(strategies::NOT_PROVEN);
        }
        Ok(Exit::Done)
    }

    /// All four scores for a one-step strategy, and for any other its own.
    fn scores(&self, position: &Position, ranking: &Ranking) -> Vec<Scores> {
        let name = self.by.to_string();
        if name.parse::<OneStep>().is_err() {
            let figures = ranking.guesses.iter().map(|scored| scored.score).collect();
            return vec![Scores { name, figures }];
        }
        let words: Vec<_> = ranking.words().collect();
        let scores =
            |by: &OneStep| Scores { name: by.to_string(), figures: by.scores(position, &words) };
        OneStep::ALL.iter().map(scores).collect()
    }

    fn print_json(&self, position: &Position, ranking: &Ranking, scores: &[Scores]) -> Result<()> {
        let (puzzle, mut rows) = (position.puzzle(), Vec::new());
        for (i, scored) in ranking.guesses.iter().enumerate() {
            let mut row = json!({
                "word": puzzle.spell(scored.guess),
                "score": self.json_score(scored.score),
                "candidate": position.is_candidate(scored.guess),
            });
            for Scores { name, figures } in scores.iter().filter(|_| scores.len() > 1) {
                row[name.replace('-', "_")] = self.json_score(figures[i]);
            }
            rows.push(row);
        }
        let (candidates, by) = (position.candidate_count(), self.by.to_string());
        let mut object = json!({ "candidates": candidates, "strategy": by, "guesses": rows });
        if let Some(letter) = self.options.letter_of(self.by, puzzle) {
            object["nth_letter"] = letter.into();
        }
        if let Some(proven) = ranking.proven {
            object["proven"] = proven.into();
        }
        output::print_json(puzzle, object)
    }

    /// A whole number has no point. A word's count is the user's own, so it is never rounded.
    fn json_score(&self, score: f64) -> serde_json::Value {
        match self.by {
            _ if score == score as i64 as f64 => (score as i64).into(),
            StrategyName::WordFrequency => score.into(),
            _ => output::rounded(score, DECIMALS).into(),
        }
    }
}

impl Scores {
    fn cells(&self) -> Vec<String> {
        let cell = |figure: &f64| match self.name.as_str() {
            "entropy" | "weighted-entropy" | "blend" | "random" => format!("{figure:.5}"),
            "optimal" => format!("{figure:.4}"),
            "expected-size" => format!("{figure:.3}"),
            _ => figure.to_string(),
        };
        self.figures.iter().map(cell).collect()
    }
}

fn table<'a>(position: &Position, ranking: &Ranking, scores: &'a [Scores]) -> Table<'a> {
    let figures = scores.iter().map(|scores| Column::Number(&scores.name));
    let mut table = Table::new(
        [Column::Text("word")].into_iter().chain(figures).chain([Column::Text("candidate")]),
    );
    let columns: Vec<_> = scores.iter().map(Scores::cells).collect();
    for (i, word) in ranking.words().enumerate() {
        let mut row = vec![position.puzzle().spell(word).to_owned()];
        row.extend(columns.iter().map(|cells| cells[i].clone()));
        row.push(if position.is_candidate(word) { "yes" } else { "no" }.to_owned());
        table.push(row);
    }
    table
}
