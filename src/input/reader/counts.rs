//! The column of counts, and the ways that people write numbers.

use std::collections::BTreeMap;

use super::cell::{DECIMAL_MARKS, is_missing, is_number, names_counts, names_words, parse_number};
use super::layout::{Layout, Table};
use super::log::{Flawed, Log, Place};
use super::order;
use super::rows::Rows;
use super::wanted::Wanted;
use crate::Result;
use crate::wording::quoted;
use crate::words::{Frequencies, has_turkish_i};

/// What headers call a column that numbers the rows.
const RANK_NAMES: &[&str] =
    &["rank", "rang", "id", "index", "no", "no.", "nr", "#", "position", "percentile"];

/// A count as each of [`DECIMAL_MARKS`] would have it.
type Readings = [Option<f64>; 2];

/// What a file's numbers are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Numbers {
    /// One that is missing is 0.
    Counts,
    /// One that is missing is an error.
    Weights,
}

impl Numbers {
    fn noun(self) -> &'static str {
        match self {
            Self::Counts => "count",
            Self::Weights => "weight",
        }
    }
}

/// The counts of a file's words, or of those with the wanted length.
pub(super) fn read(
    numbers: Numbers,
    text: &str,
    wanted: &Wanted,
    log: &mut Log,
) -> Result<Frequencies> {
    let rows = Rows::of(text, wanted, log)?;
    let layout = Layout::of(&rows, wanted, log)?;
    let table = if let Layout::Table(table) = &layout { Some(table) } else { None };
    let counted = table.map(|table| count_column(numbers, table, log)).transpose()?.flatten();
    match (table.zip(counted), numbers) {
        (Some((table, column)), _) => {
            from_column(numbers, (table, column), wanted, &rows, &layout, log)
        }
        (None, Numbers::Counts) => {
            order::frequencies(table.and_then(rank_column), wanted, &rows, &layout, log)
        }
        (None, Numbers::Weights) => {
            let text = "it has no column of weights; write lines such as \"crane,5200\"";
            Err(log.error(Place::File, text))
        }
    }
}

fn from_column(
    numbers: Numbers,
    (table, column): (&Table, usize),
    wanted: &Wanted,
    rows: &Rows,
    layout: &Layout,
    log: &mut Log,
) -> Result<Frequencies> {
    let (noun, length) = (numbers.noun(), wanted.length);
    if numbers == Numbers::Weights {
        check_header(table, column, wanted, log)?;
    }
    let turkish = table.sample.iter().filter(|row| has_turkish_i(row.cell(table.word_column)));
    let tiling = wanted.tiling.for_counts(table.sample.len(), turkish.count());
    let mut sums = BTreeMap::<String, [f64; 2]>::new();
    let mut notation = Notation::default();
    let mut missing = Flawed::default();
    let mut unwanted = Flawed::default();
    layout.visit(rows, log, |place, entry, cells| {
        let word = tiling.spelling(entry);
        let count = cells.get(column).copied().unwrap_or_default();
        let is_wanted = length.is_none_or(|length| tiling.length(&word) == length);
        if !is_wanted || word.is_empty() {
            unwanted.add(place, entry);
            notation.weigh(place, count);
        } else if cells.len() > table.width && cells[column..].iter().skip(1).any(|c| is_number(c))
        {
            let advice = "this row has more cells than the rest; write numbers without separators";
            return Err(log.error(place, advice));
        } else if is_missing(count) && numbers == Numbers::Counts {
            missing.add(place, entry);
        } else {
            let readings = notation.weigh(place, count);
            if readings.iter().flatten().all(|&value| value < 0.0) {
                let (word, count) = (quoted(entry), quoted(count));
                let text = format!("the {noun} of {word} is {count}; write a number, 0 or more");
                return Err(log.error(place, text));
            }
            for (sum, value) in sums.entry(word).or_default().iter_mut().zip(readings) {
                *sum += value.unwrap_or(0.0);
            }
        }
        log.check_words(sums.len())?;
        Ok(())
    })?;

    if sums.is_empty() {
        let words = length.map_or("word".to_owned(), |length| format!("word of {length} letters"));
        return Err(log.error(Place::File, format_args!("it has a {noun} for no {words}")));
    }
    // In a file of all lengths, the others are no slip.
    if 2 * unwanted.count <= sums.len() {
        unwanted.warn(log, "does not have the length of the other words; skipped");
    }
    missing.warn(log, "has no count; taken as 0");
    let reading = notation.decide(log)?;
    Frequencies::new(sums.iter().map(|(word, sums)| (word, sums[reading])))
        .map_err(|error| log.adopt(error))
}

/// Refuses a header that may be a word with a mistyped weight.
fn check_header(table: &Table, column: usize, wanted: &Wanted, log: &Log) -> Result<()> {
    let (Some(word), Some(weight)) =
        (table.header.get(table.word_column), table.header.get(column))
    else {
        return Ok(());
    };
    if Some(wanted.tiling.length(word)) != wanted.length
        || names_words(word)
        || names_counts(weight)
    {
        return Ok(());
    }
    let (word, weight) = (quoted(word), quoted(weight));
    let advice = "write a number, or if that line is a header, call the column \"weight\"";
    Err(log.error(Place::File, format_args!("the weight of {word} is {weight}; {advice}")))
}

fn heading(table: &Table, column: usize) -> String {
    table.header.get(column).map_or(String::new(), |heading| heading.to_lowercase())
}

/// The column that the header calls a rank. Other numbers of rows only repeat their order.
fn rank_column(table: &Table) -> Option<usize> {
    let is_rank = |&column: &usize| ["rank", "rang"].contains(&heading(table, column).as_str());
    table.number_columns.iter().copied().find(is_rank)
}

/// The column that was asked for, or that the header calls a count, or else the only numbers that
/// are not ranks.
fn count_column(numbers: Numbers, table: &Table, log: &mut Log) -> Result<Option<usize>> {
    let is_rank = |column: usize| {
        let counts_up_from = |first: usize| {
            let mut rows = table.sample.iter().zip(first..);
            rows.all(|(row, rank)| row.cell(column).trim_end_matches('.').parse() == Ok(rank))
        };
        // Counts that rise by one from row to row are likelier to be ranks, if they come first.
        let may_be_rank = table.number_columns.len() > 1
            || numbers == Numbers::Counts
                && table.sample.len() > 1
                && (column < table.word_column || table.sample.len() >= 10);
        RANK_NAMES.contains(&heading(table, column).as_str())
            || may_be_rank && (counts_up_from(0) || counts_up_from(1))
    };

    let (noun, columns) = (numbers.noun(), table.number_columns.iter().copied());
    if let Some(chosen) = columns.clone().find(|&column| table.chosen == Some(column)) {
        return Ok((rank_column(table) != Some(chosen)).then_some(chosen));
    }
    let named: Vec<_> =
        columns.clone().filter(|&column| names_counts(&heading(table, column))).collect();
    let unranked: Vec<_> = columns.filter(|&column| !is_rank(column)).collect();
    match (&named[..], &unranked[..]) {
        (&[column], _) | ([], &[column]) => Ok(Some(column)),
        (&[column, ..], _) => {
            let text = format!(
                "the {noun}s are those under the heading {}",
                quoted(&table.header[column])
            );
            log.note_with_remedy(Place::File, text, "--column picks another");
            Ok(Some(column))
        }
        ([], []) => Ok(None),
        ([], _) => {
            let text = format!("it has several columns of numbers, and none is called \"{noun}\"");
            Err(log
                .error(Place::File, text)
                .with_remedy("--column picks one, by its name or number"))
        }
    }
}

/// The evidence on which decimal mark a file uses. It has one for all its numbers.
#[derive(Default)]
struct Notation {
    /// For each of [`DECIMAL_MARKS`], the numbers that rule it out.
    against: [Flawed; 2],
    /// The numbers, such as `5,200`, that could be read both ways.
    doubtful: Flawed,
    has_bare_integers: bool,
}

impl Notation {
    fn weigh(&mut self, place: Place, text: &str) -> Readings {
        let readings = DECIMAL_MARKS.map(|mark| parse_number(text, mark));
        match readings {
            [None, None] => {}
            [None, Some(_)] => self.against[0].add(place, text),
            [Some(_), None] => self.against[1].add(place, text),
            [point, comma] if point != comma => self.doubtful.add(place, text),
            _ => self.has_bare_integers = true,
        }
        readings
    }

    /// The index of the file's decimal mark.
    fn decide(&self, log: &mut Log) -> Result<usize> {
        match (&self.against[0].first, &self.against[1].first, &self.doubtful.first) {
            (Some((place, comma)), Some((_, point)), _) => {
                let (comma, point) = (quoted(comma), quoted(point));
                let text = format!("{comma} and {point} have different decimal marks; use one");
                Err(log.error(*place, text))
            }
            (Some(_), None, _) => Ok(1),
            (None, Some(_), _) | (None, None, None) => Ok(0),
            (None, None, Some((place, text))) => {
                // Beside 900, it is likelier that 5.200 has thousands than three decimals.
                let reading = usize::from(self.has_bare_integers && text.contains('.'));
                let value = parse_number(text, DECIMAL_MARKS[reading]).unwrap_or_default();
                let advice = "if that is wrong, write the counts without separators";
                log.warn(*place, format_args!("read {} as {value}; {advice}", quoted(text)));
                Ok(reading)
            }
        }
    }
}
