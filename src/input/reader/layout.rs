//! Which cells of a file are its words.

use std::collections::HashSet;

use super::cell::{
    CellRow, is_letters, is_missing, is_number, most_common, names_counts, names_words, rough_value,
};
use super::context::{Flawed, Location, Log, ReadOptions};
use super::rows::Rows;
use crate::Result;
use crate::wording::quoted;

/// A header is looked for this far down, under a title and notes.
const MAX_PREAMBLE: usize = 20;

/// No table of words is wider, so a wider file is a run of words.
const MAX_COLUMNS: usize = 256;

/// Takes an entry of a file, with its location and the cells of its row.
type EntryVisitor<'v> = dyn FnMut(Location, &str, &[&str]) -> Result<()> + 'v;

/// Where a file has its entries, which are the texts that may be words.
pub(super) enum Layout {
    /// Each row is one entry.
    Lines,
    /// Each cell is one entry, after some rows of titles.
    Cells { titles: usize },
    /// One column has the entries.
    Table(WordTable),
}

pub(super) struct WordTable {
    /// The number of rows above the data.
    preamble: usize,
    pub header: Vec<String>,
    pub word_column: usize,
    /// The column that was asked for, be it of words or of numbers.
    pub chosen: Option<usize>,
    /// The other columns that hold numbers.
    pub number_columns: Vec<usize>,
    /// The number of cells in the header, or in most rows.
    pub width: usize,
    /// The first rows of data.
    pub sample: Vec<CellRow>,
}

/// The remedy for a file that has no words.
pub(crate) const WRITE_WORDS: &str = "write a word on each line";

impl Layout {
    pub fn of(rows: &Rows, options: &ReadOptions, log: &mut Log) -> Result<Self> {
        let mut sample = rows.sample(log)?;
        if sample.is_empty() {
            return Err(log.error(Location::File, "it is empty").with_remedy(WRITE_WORDS));
        }
        if matches!(rows, Rows::Stems(_) | Rows::Verbatim(_)) {
            return Ok(Self::Lines);
        }
        let wide = sample.iter().filter(|row| row.filled().count() > 1).count();
        let spaced = matches!(rows, Rows::Spaced(_));
        let (chosen_header, chosen) = chosen_column(&sample, options);
        let named = chosen_header.or_else(|| named_header(&sample, spaced, options));
        if 2 * wide < sample.len() && (spaced || named.is_none()) && chosen.is_none() {
            return Ok(Self::Lines);
        }
        if named.is_none()
            && sample.len() < MAX_PREAMBLE
            && sample.last().is_some_and(|row| is_header(row, options))
        {
            let error = log.error(Location::File, "it has a header, but no words under it");
            return Err(error.with_remedy(WRITE_WORDS));
        }
        let titles = title_rows(&sample, options);
        if named.is_none() && chosen.is_none() && is_run_of_words(&sample[titles..], options) {
            if let [first, _, ..] = &sample[titles..] {
                log.note_with_remedy(
                    first.location,
                    "took every cell as a word",
                    "--column picks one column",
                );
            }
            return Ok(Self::Cells { titles });
        }

        let header_row = named.or_else(|| unnamed_header(&sample));
        let mut preamble: Vec<_> = sample.drain(..header_row.map_or(0, |row| row + 1)).collect();
        let header = preamble.last().map_or(Vec::new(), |row| row.cells.clone());
        let word_column = match chosen {
            Some(column) if !holds_counts(&sample, column) => column,
            _ => word_column(&header, &sample, options, log)?,
        };
        // A header that does not name the words may lack a heading for them.
        let is_whole =
            header.get(word_column).is_some_and(|own| word_column == 0 || names_words(own));
        let width = match usual_width(&sample) {
            _ if is_whole && header.len() > 1 => header.len(),
            usual => usual.max(header.len()),
        };
        let columns = (0..width.min(MAX_COLUMNS)).filter(|&column| column != word_column);
        let number_columns: Vec<_> =
            columns.filter(|&column| mostly(&sample, column, is_number)).collect();

        if header.is_empty() && !number_columns.is_empty() && !matches!(rows, Rows::Literals(_)) {
            let is_data =
                |row: &CellRow| row.filled().any(|cell| is_number(cell) || is_missing(cell));
            let titles = sample.iter().take_while(|row| !is_data(row)).count();
            preamble.extend(sample.drain(..titles));
            let mut skipped = Flawed::default();
            preamble.iter().for_each(|row| skipped.add(row.location, &row.cells.join(" ")));
            skipped.warn(log, "has no number, unlike the rows below; skipped as a title");
        } else if let Some(row) = preamble.last().filter(|row| row.location != Location::File) {
            // A header that says "word" needs no remark, unless it hides other text.
            let has_text = |column| column != word_column && mostly(&sample, column, is_letters);
            let is_in_doubt =
                named.is_none() || preamble.len() > 1 || (0..usual_width(&sample)).any(has_text);
            if is_in_doubt && chosen_header.is_none() {
                let name = quoted(row.cell(word_column));
                log.note(
                    row.location,
                    format_args!("the words are those under the heading {name}"),
                );
            }
        }
        let preamble = preamble.len();
        Ok(Self::Table(WordTable {
            preamble,
            header,
            word_column,
            chosen,
            number_columns,
            width,
            sample,
        }))
    }

    /// Whether a row lacks the numbers that the others have, as a footnote does.
    pub fn is_bare(&self, cells: &[&str]) -> bool {
        let Self::Table(WordTable { number_columns, .. }) = self else { return false };
        let is_blank = |&column: &usize| cells.get(column).is_none_or(|cell| cell.is_empty());
        !number_columns.is_empty() && number_columns.iter().all(is_blank)
    }

    /// Calls `visit` on each entry, with the cells of its row. Returns the place of a row that
    /// was left out because it is a spreadsheet's total.
    pub fn visit(
        &self,
        rows: &Rows,
        log: &Log,
        visit: &mut EntryVisitor,
    ) -> Result<Option<Location>> {
        let mut seen = 0;
        let mut totals = ColumnSums::default();
        rows.visit_while(log, &mut |location, cells| {
            seen += 1;
            let mut filled = cells.iter().copied().filter(|cell| !cell.is_empty());
            match self {
                Self::Lines if cells.len() == 1 => visit(location, cells[0], cells)?,
                Self::Cells { titles } if seen > *titles => {
                    filled.try_for_each(|cell| visit(location, cell, cells))?
                }
                Self::Lines | Self::Cells { .. } => {
                    visit(location, &filled.collect::<Vec<_>>().join(" "), cells)?
                }
                Self::Table(table) if seen <= table.preamble || table.header == cells => {}
                Self::Table(table) => {
                    let entry = cells.get(table.word_column).copied().unwrap_or_default();
                    // Lists that stand side by side need not be equally long.
                    let is_past_end = entry.is_empty() && table.chosen == Some(table.word_column);
                    if !is_past_end && !totals.absorb(table, location, entry, cells) {
                        visit(location, entry, cells)?;
                    }
                }
            }
            Ok(true)
        })?;
        Ok(totals.found)
    }
}

/// Running sums, to tell a row that says "Total" from a row for the word "total".
#[derive(Default)]
struct ColumnSums {
    rows: usize,
    /// One for each of the table's columns of numbers.
    sums: Vec<f64>,
    found: Option<Location>,
}

impl ColumnSums {
    /// Takes in a row, and says whether it is the total of those before it.
    fn absorb(
        &mut self,
        table: &WordTable,
        location: Location,
        entry: &str,
        cells: &[&str],
    ) -> bool {
        // A tie with one row is too likely to be chance.
        const FEWEST_ROWS: usize = 2;
        // A spreadsheet adds up the figures before it rounds them.
        const ROUNDING: f64 = 0.01;
        let is_label = |label: &&str| entry.eq_ignore_ascii_case(label);
        let labelled = self.rows >= FEWEST_ROWS && ["total", "totals", "sum"].iter().any(is_label);
        let mut adds_up = false;
        self.sums.resize(table.number_columns.len(), 0.0);
        for (&column, sum) in table.number_columns.iter().zip(&mut self.sums) {
            let value = cells.get(column).and_then(|cell| rough_value(cell)).unwrap_or(0.0);
            adds_up |= value > 0.0 && (*sum / value - 1.0).abs() < ROUNDING;
            *sum += value;
        }
        self.rows += 1;
        if labelled && adds_up {
            self.found = Some(location);
        }
        labelled && adds_up
    }
}

/// Finds the column that was asked for. It returns the row of its heading, if it was asked for by
/// name, and the column.
fn chosen_column(sample: &[CellRow], options: &ReadOptions) -> (Option<usize>, Option<usize>) {
    let Some(name) = options.column.filter(|_| !options.is_column_found.get()) else {
        return (None, None);
    };
    let heading = |(index, row): (usize, &CellRow)| {
        let column = row.cells.iter().position(|cell| cell.to_lowercase() == name.to_lowercase());
        column.filter(|_| index == 0 || row.cells.len() > 1).map(|column| (index, column))
    };
    let (row, column) = match options.column_number() {
        Some(column) => {
            let width = sample.iter().map(|row| row.cells.len()).max().unwrap_or(0);
            (None, (width > 1 && column < width).then_some(column))
        }
        None => sample
            .iter()
            .take(MAX_PREAMBLE.min(sample.len() - 1))
            .enumerate()
            .find_map(heading)
            .unzip(),
    };
    options.is_column_found.set(column.is_some());
    (row, column)
}

/// The row that has a heading such as "word" over a column that could be the words.
fn named_header(sample: &[CellRow], spaced: bool, options: &ReadOptions) -> Option<usize> {
    (0..MAX_PREAMBLE.min(sample.len() - 1)).find(|&index| {
        let (row, below) = (&sample[index], &sample[index + 1..]);
        let Some(column) = row.cells.iter().position(|cell| names_words(cell)) else {
            return false;
        };
        let width = usual_width(below);
        let fits = !holds_counts(below, column);
        // "words" is no heading if it is one of the words, or part of a title.
        let is_data =
            row.filled().any(is_number) || is_run_of_words(&sample[index..=index + 1], options);
        let is_title = spaced && is_run_of_words(below, options) || width > row.cells.len() + 1;
        row.cells.len() > 1 && fits && !is_data && !is_title
    })
}

/// Whether a row could be nothing but a header, such as `word,count`.
fn is_header(row: &CellRow, options: &ReadOptions) -> bool {
    row.filled().any(names_words)
        && row.filled().any(names_counts)
        && !row.filled().any(is_number)
        && most_common(row.filled().map(|cell| options.shape(cell))).1 * 3 <= row.cells.len() * 2
}

/// The number of rows at the top that are unlike the words below, as in `My words`.
fn title_rows(sample: &[CellRow], options: &ReadOptions) -> usize {
    let shape = |cell: &str| options.shape(cell);
    let (usual, _) = most_common(sample.iter().flat_map(CellRow::filled).map(shape));
    let is_title = |row: &&CellRow| {
        2 * row.filled().filter(|cell| shape(cell) == usual).count() <= row.filled().count()
    };
    let titles = sample.iter().take_while(is_title).count();
    if titles < MAX_PREAMBLE && 2 * titles <= sample.len() { titles } else { 0 }
}

/// The last row above the first with a number, if it has text over a column of numbers.
fn unnamed_header(sample: &[CellRow]) -> Option<usize> {
    let is_data = |row: &CellRow| row.filled().count() > 1 && row.filled().any(is_number);
    let index = sample.iter().take(MAX_PREAMBLE).position(is_data)?.checked_sub(1)?;
    let mut headings = sample[index].cells.iter().take(MAX_COLUMNS).enumerate();
    let below = &sample[index + 1..];
    headings.any(|(c, text)| !is_missing(text) && mostly(below, c, is_number)).then_some(index)
}

/// Whether the cells are all of a kind, so that their columns mean nothing.
fn is_run_of_words(rows: &[CellRow], options: &ReadOptions) -> bool {
    let cells = rows.iter().flat_map(CellRow::filled);
    let total = cells.clone().count();
    let letters = cells.clone().filter(|cell| is_letters(cell)).count();
    let numbers = cells.clone().filter(|cell| is_number(cell)).count();
    let widest = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    if widest > MAX_COLUMNS || rows.len() == 1 && (letters == 0 || numbers == 0) {
        return true;
    }
    let most = |count: usize| 4 * count > 3 * total;
    // A column of labels, such as `crane,FALSE`, repeats itself.
    let varied = most(cells.clone().collect::<HashSet<_>>().len());
    most(most_common(cells.map(|cell| options.shape(cell))).1) && (varied || widest > 3)
}

/// The column that the header names, or else the only one that looks like a list of words.
fn word_column(
    header: &[String],
    rows: &[CellRow],
    options: &ReadOptions,
    log: &mut Log,
) -> Result<usize> {
    let width = usual_width(rows);
    let columns_of = |test: fn(&str) -> bool| -> Vec<usize> {
        (0..width).filter(|&column| mostly(rows, column, test)).collect()
    };
    let variety = |column| rows.iter().map(|row| row.cell(column)).collect::<HashSet<_>>().len();
    let is_uniform = |&column: &usize| {
        let ((_, length), count) =
            most_common(rows.iter().map(|row| options.shape(row.cell(column))));
        length > 1 && 4 * count > 3 * rows.len()
    };

    let mut named: Vec<_> = (0..header.len()).filter(|&c| names_words(&header[c])).collect();
    if named.len() > 1 || !columns_of(is_letters).is_empty() {
        named.retain(|&column| !mostly(rows, column, is_number));
    }
    if let [column] = named[..] {
        return Ok(column);
    }
    let tiers = [columns_of(is_letters), columns_of(|cell| !is_number(cell)), (0..width).collect()];
    let mut columns = tiers.into_iter().find(|tier| !tier.is_empty()).unwrap_or_default();
    let rivals = columns.len();
    let most_variety = columns.iter().map(|&column| variety(column)).max().unwrap_or(0);
    columns.retain(|&column| 2 * variety(column) > most_variety);
    if columns.len() > 1 {
        columns.retain(is_uniform);
    }
    let [column] = columns[..] else {
        let headings: Vec<_> = header.iter().take(6).map(|heading| quoted(heading)).collect();
        let headings =
            if header.is_empty() { String::new() } else { format!(" ({})", headings.join(", ")) };
        let text = format!("it has several columns{headings}, and which has the words is unclear");
        let error = log.error(rows.first().map_or(Location::File, |row| row.location), text);
        return Err(error.with_remedy("--column picks one, by its name or number"));
    };
    if rivals > 1 {
        let text = format!("took the words from column {}", column + 1);
        log.warn_with_remedy(Location::File, text, "--column picks another");
    }
    Ok(column)
}

/// The number of cells that most rows have.
fn usual_width(rows: &[CellRow]) -> usize {
    most_common(rows.iter().map(|row| row.cells.len())).0.min(MAX_COLUMNS)
}

/// Whether most of a column's cells pass `test`, leaving aside those with no value.
fn mostly(rows: &[CellRow], column: usize, test: impl Fn(&str) -> bool) -> bool {
    let cells = rows.iter().map(|row| row.cell(column)).filter(|cell| !is_missing(cell));
    2 * cells.clone().filter(|cell| test(cell)).count() > cells.count()
}

/// Whether `column` has numbers and stands beside a column of letters, so that it must be the
/// counts.
fn holds_counts(rows: &[CellRow], column: usize) -> bool {
    let has_letters = (0..usual_width(rows)).any(|other| mostly(rows, other, is_letters));
    has_letters && mostly(rows, column, is_number)
}
