use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use jottle::search::{Journal, Merged, MergedRow};

use crate::Exit;
use crate::output::{self, FormatOption, PuzzleSummary};
use crate::standings::{self, RowOptions, Standing, Standings};

/// Put the journals of a search's shards together
#[derive(Args)]
#[command(after_help = "\
Examples:
  jottle solve --shard 1/2 --journal one.jsonl
  jottle solve --shard 2/2 --journal two.jsonl
  jottle merge one.jsonl two.jsonl")]
pub struct Merge {
    /// Files written by `jottle solve --journal`. They may overlap
    #[arg(value_name = "JOURNAL", required = true)]
    journals: Vec<PathBuf>,
    #[command(flatten)]
    rows: RowOptions,
    #[command(flatten)]
    output: FormatOption,
}

impl Merge {
    pub fn run(self) -> Result<Exit> {
        let merged = Journal::merge(&self.journals, self.rows.top().unwrap_or(1))?;
        let Merged { game, mode, max_guesses, answers, guesses, candidates, lower_bound, .. } =
            merged;
        let standings = Standings {
            puzzle: PuzzleSummary { game, mode, max_guesses, answers, guesses },
            candidates,
            rows: merged.rows.iter().map(standing).collect(),
            proven: merged.rerun.is_empty(),
            lower_bound,
            with_worst: false,
        };
        let verdict = match lower_bound {
            _ if !standings.proven => standings.not_proven(gaps(&merged)),
            Some(_) => standings::NONE_BETTER.to_owned(),
            None => standings::no_strategy(max_guesses),
        };
        standings.print(self.output.format, verdict)?;
        if standings.proven {
            return Ok(if lower_bound.is_some() { Exit::Done } else { Exit::No });
        }
        let shards: Vec<_> = merged.rerun.iter().map(ToString::to_string).collect();
        let how = if merged.unsettled > 0 {
            ", with these rows' --top or --all and a higher --bound"
        } else {
            ""
        };
        output::error(format_args!(
            "the result is not proven; rerun --shard {}{how}",
            shards.join(" ")
        ));
        Ok(Exit::No)
    }
}

fn standing(row: &MergedRow) -> Standing<'_> {
    Standing { word: &row.word, total: row.total, status: row.status, worst: None }
}

fn gaps(merged: &Merged) -> String {
    let gaps = [(merged.missing, "missing"), (merged.unsettled, "dismissed too early")];
    let gaps = gaps.iter().filter(|(count, _)| *count > 0);
    gaps.map(|&(count, what)| format!("{} {what}", output::counted(count, "guess")))
        .collect::<Vec<_>>()
        .join(", ")
}
