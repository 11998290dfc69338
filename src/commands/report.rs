//! What every result can do, and the parts that results are made of.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::{Serialize, Serializer};

use self::Column::Number;
use crate::puzzle::PuzzleSummary;
use crate::search::Merged;
use crate::session::BoardRow;
use crate::sweep::Statistics;
use crate::sweep::report::Bin;
use crate::tree::DecisionTree;
use crate::wording::{guarded, percentage};
use crate::words::sums;
use crate::{Message, Puzzle};

/// The result of a command.
pub trait Report: Json {
    /// Its rows.
    fn table(&self) -> Table;

    /// Its rows for a program. Later releases may add columns at the end.
    fn csv(&self) -> String {
        self.table().to_csv()
    }

    /// All that it says to a person, from the top down.
    fn sections(&self) -> Vec<Section>;

    /// Whether it is a true "no", such as that no strategy wins every game.
    fn is_no(&self) -> bool {
        false
    }

    /// The whole strategy, if the request asked for its tree.
    fn tree(&self) -> Option<&DecisionTree> {
        None
    }

    /// Every game as JSON, if it is a sweep's result. `puzzle` must be the one that was played.
    fn games_json(&self, _puzzle: &Puzzle) -> Option<String> {
        None
    }
}

/// What can be written as JSON.
pub trait Json {
    /// The JSON, laid out in lines.
    fn json(&self) -> String;
}

impl<T: Serialize> Json for T {
    fn json(&self) -> String {
        serde_json::to_string_pretty(self).expect("strings and numbers always make JSON") + "\n"
    }
}

/// A part of what a result says to a person.
#[derive(Clone, Debug)]
pub enum Section {
    /// A line that states the puzzle or the position.
    Heading(String),
    /// A heading for a screen, above output that a pipe should get bare.
    ScreenHeading(String),
    /// Rows to align. A table with none is left out.
    Table(Table),
    /// Text to show as it is.
    Line(Message),
    /// Text to wrap.
    Paragraph(Message),
    /// A line that a user who asked for JSON or CSV must be told too.
    Caveat(Message),
    /// A note that goes beside the result, in any format.
    Note(Message),
    /// A guess with its reply. A pipe gets just the reply.
    Reply(BoardRow),
    /// A histogram to draw.
    Bars {
        /// The strategy that played.
        strategy: String,
        /// The set of secrets that it played.
        secrets: String,
        /// A bar for each length of game, or for each few.
        bins: Vec<Bin>,
    },
    /// An empty line.
    Gap,
}

/// What a table's column holds, under what name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    /// Words, which are aligned on the left.
    Text(&'static str),
    /// Numbers, which are aligned on the right.
    Number(&'static str),
}

impl Column {
    /// Its name.
    pub fn name(self) -> &'static str {
        let (Self::Text(name) | Self::Number(name)) = self;
        name
    }
}

/// Rows that a front end aligns, or that are written as CSV.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    columns: Vec<Column>,
    rows: Vec<Vec<String>>,
}

impl Table {
    pub(super) fn new(columns: impl IntoIterator<Item = Column>) -> Self {
        Self { columns: columns.into_iter().collect(), rows: Vec::new() }
    }

    pub(super) fn push(&mut self, row: impl IntoIterator<Item = String>) {
        let row: Vec<_> = row.into_iter().collect();
        debug_assert_eq!(row.len(), self.columns.len());
        self.rows.push(row);
    }

    /// The columns.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// The rows, each with a cell for every column.
    pub fn rows(&self) -> &[Vec<String>] {
        &self.rows
    }

    /// The table as CSV. No text in it can run as a formula.
    pub(super) fn to_csv(&self) -> String {
        let bytes = self.write_csv().expect("rows of one length can be written to memory");
        String::from_utf8(bytes).expect("the cells are text")
    }

    fn write_csv(&self) -> csv::Result<Vec<u8>> {
        let mut csv = csv::Writer::from_writer(Vec::new());
        csv.write_record(self.columns.iter().map(|column| column.name()))?;
        for row in &self.rows {
            csv.write_record(row.iter().zip(&self.columns).map(|(cell, kind)| match kind {
                Column::Text(_) => guarded(cell),
                Column::Number(_) => cell.clone(),
            }))?;
        }
        Ok(csv.into_inner().map_err(|error| error.into_error())?)
    }
}

/// How many answers fit the clues.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(untagged)]
pub enum Candidates {
    /// Their number.
    OfOneBoard(usize),
    /// A number for each board, which is 0 if it is won.
    OfEachBoard(Vec<usize>),
}

impl Candidates {
    pub(super) fn sum(&self) -> usize {
        match self {
            Self::OfOneBoard(count) => *count,
            Self::OfEachBoard(counts) => counts.iter().sum(),
        }
    }
}

/// Writes `12`, or `12/-/3` with a dash for a board that is won.
impl Display for Candidates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::OfEachBoard(counts) = self else { return write!(f, "{}", self.sum()) };
        let cell = |&count: &usize| cell_or("-", (count > 0).then_some(count));
        f.write_str(&counts.iter().map(cell).collect::<Vec<_>>().join("/"))
    }
}

/// The cell for a value that may be missing.
pub(super) fn cell_or(blank: &str, value: Option<impl Display>) -> String {
    value.map_or_else(|| blank.to_owned(), |value| value.to_string())
}

/// A number that prints with `DECIMALS` decimals, and is rounded to as many in JSON.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure<const DECIMALS: usize>(pub f64);

impl<const DECIMALS: usize> Figure<DECIMALS> {
    /// The number that the JSON has.
    pub fn rounded(self) -> Self {
        let scale = 10_f64.powi(DECIMALS as i32);
        // Adding zero turns -0.0 into 0.0.
        Self((self.0 * scale).round() / scale + 0.0)
    }
}

impl<const DECIMALS: usize> Display for Figure<DECIMALS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.DECIMALS$}", self.0)
    }
}

impl<const DECIMALS: usize> Serialize for Figure<DECIMALS> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.rounded().0)
    }
}

/// The largest whole number that every reader of JSON holds exactly. JavaScript and jq round those
/// above it.
pub(super) const MOST_EXACT_IN_JSON: u64 = (1 << 53) - 1;

/// Writes a number of any size, such as a seed. One that a reader might round becomes a string.
pub(super) fn without_rounding<S: Serializer>(number: &u64, to: S) -> Result<S::Ok, S::Error> {
    if *number <= MOST_EXACT_IN_JSON { to.serialize_u64(*number) } else { to.collect_str(number) }
}

/// How many games take each number of guesses. In JSON, its fields stand among those of the result.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Histogram {
    /// The number of games of each length.
    pub histogram: BTreeMap<usize, usize>,
    /// What those games weigh, if the puzzle has weights.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weighted_histogram: Option<BTreeMap<usize, u64>>,
}

impl Histogram {
    pub(super) fn new(puzzle: &Puzzle, statistics: &Statistics) -> Self {
        Self {
            histogram: statistics.histogram().collect(),
            weighted_histogram: puzzle.has_weights().then(|| statistics.weights().collect()),
        }
    }

    /// A row for each length, with its share of the weight and the running total of that.
    pub(super) fn table(&self) -> Table {
        let weighted = self.weighted_histogram.as_ref();
        let weight = |guesses| weighted.map_or(self.histogram[guesses] as u64, |all| all[guesses]);
        let whole: u64 = self.histogram.keys().map(weight).sum();
        let share = |weight: u64| percentage(weight as f64 / whole as f64);

        let mut columns = vec![Number("guesses"), Number("games")];
        columns.extend(weighted.map(|_| Number("weight")));
        let mut table = Table::new(columns.into_iter().chain([Number("share"), Number("so far")]));
        let mut so_far = 0;
        for (guesses, games) in &self.histogram {
            so_far += weight(guesses);
            let mut row = vec![guesses.to_string(), games.to_string()];
            row.extend(weighted.map(|_| weight(guesses).to_string()));
            table.push(row.into_iter().chain([share(weight(guesses)), share(so_far)]));
        }
        table
    }
}

impl From<&Merged> for PuzzleSummary {
    fn from(merged: &Merged) -> Self {
        let &Merged { game, mode, max_guesses, answers, guesses, .. } = merged;
        let weights_fingerprint = merged.weights_fingerprint.clone();
        Self {
            game: game.name(),
            mode: mode.name(),
            max_guesses,
            answers,
            guesses,
            weights_fingerprint,
            boards: None,
            target: None,
            has_unlisted_guesses: sums::is_fingerprint_of_answers(&merged.guesses_fingerprint),
        }
    }
}

#[cfg(feature = "schema")]
impl<const DECIMALS: usize> schemars::JsonSchema for Figure<DECIMALS> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Figure".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        f64::json_schema(generator)
    }
}
