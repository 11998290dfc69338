//! `merge`: what the journals of a search's shards prove together.

use std::path::PathBuf;

use serde::Deserialize;

use super::options::RowOptions;
use super::solve_result::SolveResult;
use crate::search::{Journal, Merged, Shard};
use crate::wording::counted;
use crate::{Message, Result, Ties};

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

    /// The order of equally good guesses [default: the one that the journals were searched in]
    #[cfg_attr(feature = "cli", arg(long, value_name = "common|alphabetical"))]
    pub ties: Option<Ties>,
}

/// Puts the journals together. They say which puzzle they are of, so this needs no lists.
///
/// # Errors
/// As for [`Journal::merge`].
pub fn run(request: &MergeRequest) -> Result<SolveResult> {
    let paths: Vec<_> = request.journals.iter().map(PathBuf::as_path).collect();
    let merged = Journal::merge_by(&paths, request.rows.count()?.unwrap_or(1), request.ties)?;
    Ok(SolveResult::of_merge(&merged))
}

/// What a merge rests on, and what it lacks.
pub(super) fn notes_on(merged: &Merged) -> Vec<Message> {
    let mut notes = Vec::new();
    if merged.unsound > 0 {
        notes.push(Message::new(format!(
            "the journals have {} from a search that was later found unsound; those do not count",
            counted(merged.unsound, "line")
        )));
    }
    if merged.has_old_ties {
        let note = "ties are in alphabetical order, as they were when these journals were written";
        notes.push(Message::new(note).with_remedy("--ties=common names the shards to resume"));
    }
    notes.push(if merged.rerun.is_empty() {
        Message::new(
            "the proof is that of the journals: merge trusts their lines, and searches nothing",
        )
    } else {
        how_to_finish(merged)
    });
    notes
}

/// Names the shards that would complete a merge.
fn how_to_finish(merged: &Merged) -> Message {
    let mut remedy = format!("rerun {}", name_shards(&merged.rerun));
    if merged.unsettled > 0 {
        remedy += ", with these rows' --top or --all, the same --ties and a higher --bound";
    }
    Message::new("the result is not proven").with_remedy(&remedy)
}

/// Some shards of one series, in rising order. Many are given as ranges, as in `2-40,42`, which is
/// also how Slurm takes them.
fn name_shards(shards: &[Shard]) -> String {
    /// Up to this many shards are each written out as an option.
    const FEW: usize = 3;
    /// More ranges than this would not fit a line.
    const MOST_RANGES: usize = 12;

    if shards.len() <= FEW {
        let options: Vec<_> = shards.iter().map(|shard| format!("--shard={shard}")).collect();
        return options.join(", ");
    }
    let numbers: Vec<_> = shards.iter().map(|shard| shard.numbers().0).collect();
    let range = |run: &[usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    let ranges: Vec<_> = numbers.chunk_by(|a, b| a + 1 == *b).map(range).collect();
    let mut list = ranges[..ranges.len().min(MOST_RANGES)].join(",");
    if ranges.len() > MOST_RANGES {
        list += " and others, which the JSON lists";
    }
    format!("{} shards, with --shard=I/{} for I in {list}", shards.len(), shards[0].numbers().1)
}
