//! Counts for a list that only has its words in order of frequency.

use std::collections::HashMap;

use super::cell::rough_value;
use super::layout::Layout;
use super::log::{Log, Place};
use super::rows::Rows;
use super::wanted::Wanted;
use crate::Result;
use crate::words::Frequencies;

/// So many words are not in alphabetical order by chance.
const ALPHABETICAL: usize = 10;

/// The last word counts 1, and each rank above it 1 more. The ranks are in `column`, or else they
/// are the order of the entries.
pub(super) fn frequencies(
    column: Option<usize>,
    wanted: &Wanted,
    rows: &Rows,
    layout: &Layout,
    log: &mut Log,
) -> Result<Frequencies> {
    let mut ranked = Vec::new();
    layout.visit(rows, log, |place, entry, cells| {
        if entry.is_empty() || wanted.length.is_some_and(|own| own != wanted.tiling.length(entry)) {
            return Ok(());
        }
        let rank = match column {
            Some(column) => cells.get(column).and_then(|cell| rough_value(cell)),
            None => Some(ranked.len() as f64),
        };
        let rank = rank.ok_or_else(|| log.error(place, "this row has no rank; write a number"))?;
        ranked.push((entry.to_owned(), rank));
        log.check_words(ranked.len())?;
        Ok(())
    })?;

    let entries: Vec<_> = ranked.iter().map(|(entry, _)| entry).collect();
    let tiling = wanted.tiling.for_words(&entries);
    // Other languages sort their accented letters in other ways, so a few may seem out of place.
    let rises = |pair: &&[(String, f64)]| {
        pair[0].1 < pair[1].1 && tiling.key(&pair[0].0) <= tiling.key(&pair[1].0)
    };
    let is_alphabetical = 10 * (ranked.windows(2).filter(rises).count() + 1) > 9 * ranked.len();
    if ranked.is_empty() || ranked.len() >= ALPHABETICAL && is_alphabetical {
        let why = if ranked.is_empty() {
            "no word of the answers' length"
        } else {
            "its words are in alphabetical order"
        };
        let text =
            format!("it has no column of counts, and {why}; write lines such as \"crane,5200\"");
        return Err(log.error(Place::File, text));
    }
    let how = if column.is_some() {
        "its ranks stand for them"
    } else {
        "the order of the lines is the rank"
    };
    log.note(
        Place::File,
        format_args!("it has no counts, so {how}, with the commonest word first"),
    );

    // A word that comes again, perhaps in another spelling, keeps its best rank.
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let last = ranked[0].1;
    let counts: HashMap<_, _> = (ranked.iter())
        .map(|(entry, rank)| (tiling.key(entry), (tiling.spelling(entry), last - rank + 1.0)))
        .collect();
    Frequencies::new(counts.into_values()).map_err(|error| log.adopt(error))
}
