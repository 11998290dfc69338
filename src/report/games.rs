//! Every game of a sweep.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Serializer;
use serde_json::ser::Formatter;

use super::report::Report;
use super::table::Column::{Number, Text};
use super::table::Table;
use crate::sweep::{Experiment, Trial};

/// The games of a sweep's trials, by trial, then by run, then by secret.
#[derive(Clone, Debug, Serialize)]
pub struct GamesReport<'a>(pub Vec<GameRecord<'a>>);

#[derive(Clone, Debug, Serialize)]
pub struct GameRecord<'a> {
    pub secret: &'a str,
    pub count: usize,
    pub guesses: Vec<&'a str>,
    pub strategy: &'a str,
    pub secrets: &'a str,
    pub seed: u64,
}

impl<'a> GamesReport<'a> {
    pub fn new(experiment: &'a Experiment, trials: &'a [Trial]) -> Self {
        let mut records = Vec::new();
        for trial in trials {
            for run in &trial.runs {
                records.extend(run.plays().map(|(secret, game)| GameRecord {
                    secret: experiment.puzzle.spell(secret),
                    count: game.len(),
                    guesses: experiment.spell(game),
                    strategy: &trial.strategy,
                    secrets: &trial.set,
                    seed: run.seed,
                }));
            }
        }
        Self(records)
    }
}

impl Report for GamesReport<'_> {
    fn table(&self) -> Table {
        let mut table = Table::new([
            Text("secret"),
            Number("count"),
            Text("guesses"),
            Text("strategy"),
            Text("secrets"),
            Number("seed"),
        ]);
        for record in &self.0 {
            table.push([
                record.secret.to_owned(),
                record.count.to_string(),
                record.guesses.join(" "),
                record.strategy.to_string(),
                record.secrets.to_owned(),
                record.seed.to_string(),
            ]);
        }
        table
    }

    /// A line for each game, so that the file can be searched and compared by line.
    fn json(&self) -> String {
        let mut serializer = Serializer::with_formatter(Vec::new(), LineEach { depth: 0 });
        self.serialize(&mut serializer).expect("strings and numbers always make JSON");
        String::from_utf8(serializer.into_inner()).expect("JSON is text")
    }
}

/// Compact JSON, but for a line break around each item of the outermost array.
struct LineEach {
    /// The arrays that are open.
    depth: usize,
}

impl Formatter for LineEach {
    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.depth += 1;
        out.write_all(b"[")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        if !first {
            out.write_all(b",")?;
        }
        if self.depth == 1 {
            out.write_all(b"\n")?;
        }
        Ok(())
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.depth -= 1;
        out.write_all(if self.depth == 0 { b"\n]\n" } else { b"]" })
    }
}
