use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use jottle::report::Standings;
use jottle::search::Journal;

use crate::exit::Exit;
use crate::output::{self, FormatOption};
use crate::standings::{self, RowOptions};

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
        let standings = Standings::of_merge(&merged);
        standings::print(&standings, self.output.format)?;
        if standings.proven {
            return Ok(if standings.is_lost() { Exit::No } else { Exit::Done });
        }
        let shards: Vec<_> = merged.rerun.iter().map(ToString::to_string).collect();
        let how = if merged.unsettled > 0 {
            ", with these rows' --top or --all and a higher --bound"
        } else {
            ""
        };
        output::error(format_args!(
            "the result is not proven; rerun --shard {}{how}",
            shards.join(", --shard ")
        ));
        Ok(Exit::No)
    }
}
