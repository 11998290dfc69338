//! Reading the counts or weights of words: which column has them, and how its numbers are written.

use std::collections::{BTreeMap, HashMap};

use super::cell::{
    DECIMAL_MARKS, is_missing, is_number, names_counts, names_words, parse_number, rough_value,
};
use super::context::{Flawed, Location, Log, ReadOptions};
use super::layout::{Layout, WordTable};
use super::rows::Rows;
use crate::Result;
use crate::wording::quoted;
use crate::words::{Frequencies, has_turkish_i};

/// What headers call a column that numbers the rows.
const RANK_NAMES: &[&str] =
    &["rank", "rang", "id", "index", "no", "no.", "nr", "#", "position", "percentile"];

/// The value of a number under each of the [`DECIMAL_MARKS`], or `None` where it is malformed.
type TwoReadings = [Option<f64>; 2];

/// What a file's numbers are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Numbers {
    /// Counts, of which a missing one is 0.
    Counts,
    /// Weights, of which a missing one is an error.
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
    options: &ReadOptions,
    log: &mut Log,
) -> Result<Frequencies> {
    let rows = Rows::of(text, options, log)?;
    let layout = Layout::of(&rows, options, log)?;
    let table = if let Layout::Table(table) = &layout { Some(table) } else { None };
    let counted = table.map(|table| count_column(numbers, table, log)).transpose()?.flatten();
    match (table.zip(counted), numbers) {
        (Some((table, column)), _) => {
            from_column(numbers, (table, column), options, &rows, &layout, log)
        }
        (None, Numbers::Counts) => {
            from_order(table.and_then(rank_column), options, &rows, &layout, log)
        }
        (None, Numbers::Weights) => {
            let text = "it has no column of weights; write lines such as \"crane,5200\"";
            Err(log.error(Location::File, text))
        }
    }
}

fn from_column(
    numbers: Numbers,
    (table, column): (&WordTable, usize),
    options: &ReadOptions,
    rows: &Rows,
    layout: &Layout,
    log: &mut Log,
) -> Result<Frequencies> {
    let (noun, length) = (numbers.noun(), options.length);
    if numbers == Numbers::Weights {
        check_header(table, column, options, log)?;
    }
    let turkish = table.sample.iter().filter(|row| has_turkish_i(row.cell(table.word_column)));
    let tiling = options.tiling.for_counts(table.sample.len(), turkish.count());
    let mut sums = BTreeMap::<String, [f64; 2]>::new();
    let mut notation = Notation::default();
    let mut missing = Flawed::default();
    let mut unwanted = Flawed::default();
    layout.visit(rows, log, &mut |location, entry, cells| {
        let word = tiling.spelling(entry);
        let count = cells.get(column).copied().unwrap_or_default();
        let is_wanted = length.is_none_or(|length| tiling.length(&word) == length);
        if !is_wanted || word.is_empty() {
            unwanted.add(location, entry);
            notation.weigh(location, count);
        } else if cells.len() > table.width && cells[column..].iter().skip(1).any(|c| is_number(c))
        {
            let advice = "this row has more cells than the rest; write numbers without separators";
            return Err(log.error(location, advice));
        } else if is_missing(count) && numbers == Numbers::Counts {
            missing.add(location, entry);
        } else {
            let readings = notation.weigh(location, count);
            if readings.iter().flatten().all(|&value| value < 0.0) {
                let (word, count) = (quoted(entry), quoted(count));
                let text = format!("the {noun} of {word} is {count}; write a number, 0 or more");
                return Err(log.error(location, text));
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
        return Err(log.error(Location::File, format_args!("it has a {noun} for no {words}")));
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
fn check_header(table: &WordTable, column: usize, options: &ReadOptions, log: &Log) -> Result<()> {
    let (Some(word), Some(weight)) =
        (table.header.get(table.word_column), table.header.get(column))
    else {
        return Ok(());
    };
    if Some(options.tiling.length(word)) != options.length
        || names_words(word)
        || names_counts(weight)
    {
        return Ok(());
    }
    let (word, weight) = (quoted(word), quoted(weight));
    let advice = "write a number, or if that line is a header, call the column \"weight\"";
    Err(log.error(Location::File, format_args!("the weight of {word} is {weight}; {advice}")))
}

fn heading(table: &WordTable, column: usize) -> String {
    table.header.get(column).map_or(String::new(), |heading| heading.to_lowercase())
}

/// The column that the header calls a rank. Other numbers of rows only repeat their order.
fn rank_column(table: &WordTable) -> Option<usize> {
    let is_rank = |&column: &usize| ["rank", "rang"].contains(&heading(table, column).as_str());
    table.number_columns.iter().copied().find(is_rank)
}

/// The column that was asked for, or that the header calls a count, or else the only numbers that
/// are not ranks.
fn count_column(numbers: Numbers, table: &WordTable, log: &mut Log) -> Result<Option<usize>> {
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
            log.note_with_remedy(Location::File, text, "--column picks another");
            Ok(Some(column))
        }
        ([], []) => Ok(None),
        ([], _) => {
            let text = format!("it has several columns of numbers, and none is called \"{noun}\"");
            Err(log
                .error(Location::File, text)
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
    fn weigh(&mut self, location: Location, text: &str) -> TwoReadings {
        let readings = DECIMAL_MARKS.map(|mark| parse_number(text, mark));
        match readings {
            [None, None] => {}
            [None, Some(_)] => self.against[0].add(location, text),
            [Some(_), None] => self.against[1].add(location, text),
            [point, comma] if point != comma => self.doubtful.add(location, text),
            _ => self.has_bare_integers = true,
        }
        readings
    }

    /// The index of the file's decimal mark.
    fn decide(&self, log: &mut Log) -> Result<usize> {
        match (&self.against[0].first, &self.against[1].first, &self.doubtful.first) {
            (Some((location, comma)), Some((_, point)), _) => {
                let (comma, point) = (quoted(comma), quoted(point));
                let text = format!("{comma} and {point} have different decimal marks; use one");
                Err(log.error(*location, text))
            }
            (Some(_), None, _) => Ok(1),
            (None, Some(_), _) | (None, None, None) => Ok(0),
            (None, None, Some((location, text))) => {
                // Beside 900, it is likelier that 5.200 has thousands than three decimals.
                let reading = usize::from(self.has_bare_integers && text.contains('.'));
                let value = parse_number(text, DECIMAL_MARKS[reading]).unwrap_or_default();
                let advice = "if that is wrong, write the counts without separators";
                log.warn(*location, format_args!("read {} as {value}; {advice}", quoted(text)));
                Ok(reading)
            }
        }
    }
}

/// If this many words are in alphabetical order, that is no accident.
const ALPHABETICAL: usize = 10;

/// Makes up counts for a list that only has its words in order of frequency.
///
/// The last word counts 1, and each rank above it 1 more. The ranks are in `column`, or else they
/// are the order of the entries.
fn from_order(
    column: Option<usize>,
    options: &ReadOptions,
    rows: &Rows,
    layout: &Layout,
    log: &mut Log,
) -> Result<Frequencies> {
    let mut ranked = Vec::new();
    layout.visit(rows, log, &mut |location, entry, cells| {
        if entry.is_empty() || options.length.is_some_and(|own| own != options.tiling.length(entry))
        {
            return Ok(());
        }
        let rank = match column {
            Some(column) => cells.get(column).and_then(|cell| rough_value(cell)),
            None => Some(ranked.len() as f64),
        };
        let rank =
            rank.ok_or_else(|| log.error(location, "this row has no rank; write a number"))?;
        ranked.push((entry.to_owned(), rank));
        log.check_words(ranked.len())?;
        Ok(())
    })?;

    let entries: Vec<_> = ranked.iter().map(|(entry, _)| entry.as_str()).collect();
    let tiling = options.tiling.for_words(&entries);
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
        return Err(log.error(Location::File, text));
    }
    let how = if column.is_some() {
        "its ranks stand for them"
    } else {
        "the order of the lines is the rank"
    };
    log.note(
        Location::File,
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
