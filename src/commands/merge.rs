//! `merge`: what the journals of a search's shards prove together.

use std::path::PathBuf;

use serde::Deserialize;

use super::options::RowOptions;
use super::solve_result::SolveResult;
use crate::Result;
use crate::search::Journal;

/// What `merge` is asked.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct MergeRequest {
    /// Files written by `jottle solve --journal`. They may overlap
    #[cfg_attr(feature = "cli", arg(value_name = "JOURNAL", required = true))]
    pub journals: Vec<PathBuf>,

    /// How many rows to give.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub rows: RowOptions,
}

/// Puts the journals together. They say which puzzle they are of, so this needs no lists.
///
/// # Errors
/// As for [`Journal::merge`].
pub fn run(request: &MergeRequest) -> Result<SolveResult> {
    let merged = Journal::merge(&request.journals, request.rows.count()?.unwrap_or(1))?;
    Ok(SolveResult::of_merge(&merged))
}
