//! Every game of a sweep, as CSV or JSON.

use std::path::Path;

use anyhow::{Result, bail};
use serde::Serialize;

use crate::output::Column::{Number, Text};
use crate::output::Table;
use crate::strategies::trials::{Experiment, Trial};

#[derive(Clone, Copy)]
pub enum GamesFormat {
    Csv,
    Json,
}

#[derive(Serialize)]
struct Record<'a> {
    secret: &'a str,
    count: usize,
    guesses: Vec<&'a str>,
    strategy: String,
    secrets: &'a str,
    seed: u64,
}

impl GamesFormat {
    pub fn from_path(path: &Path) -> Result<Self> {
        match super::extension(path).as_str() {
            "csv" => Ok(Self::Csv),
            "json" => Ok(Self::Json),
            _ => bail!("--games needs a format, so {} must end in .csv or .json", path.display()),
        }
    }

    pub fn render(self, experiment: &Experiment, trials: &[Trial]) -> Result<Vec<u8>> {
        let runs = trials.iter().flat_map(|trial| trial.runs.iter().map(move |run| (trial, run)));
        let records = runs.flat_map(|(trial, run)| {
            run.plays().map(|(secret, game)| Record {
                secret: experiment.puzzle.spell(secret),
                count: game.len(),
                guesses: experiment.spell(game),
                strategy: trial.strategy.to_string(),
                secrets: trial.set,
                seed: run.seed,
            })
        });
        match self {
            Self::Csv => csv(records),
            Self::Json => {
                let lines = records.map(|record| serde_json::to_string(&record));
                let lines = lines.collect::<Result<Vec<_>, _>>()?;
                Ok(format!("[\n{}\n]\n", lines.join(",\n")).into_bytes())
            }
        }
    }
}

fn csv<'a>(records: impl Iterator<Item = Record<'a>>) -> Result<Vec<u8>> {
    let mut table = Table::new([
        Text("secret"),
        Number("count"),
        Text("guesses"),
        Text("strategy"),
        Text("secrets"),
        Number("seed"),
    ]);
    for record in records {
        table.push([
            record.secret.to_owned(),
            record.count.to_string(),
            record.guesses.join(" "),
            record.strategy,
            record.secrets.to_owned(),
            record.seed.to_string(),
        ]);
    }
    table.to_csv()
}
