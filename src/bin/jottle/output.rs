//! Results on stdout, as a table, JSON or CSV; notes, warnings and errors on stderr.

use std::fmt::{self, Display};
use std::io::{self, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use clap::{Args, ValueEnum};
use comfy_table::{CellAlignment, presets};
pub use jottle::wording::counted;
use jottle::{Game, Mode, Puzzle};
use serde_json::{Value, json};

#[derive(Args, Clone, Copy)]
pub struct FormatOption {
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Table,
    Json,
    Csv,
}

/// Whether a person is reading stdout.
pub fn is_terminal() -> bool {
    io::stdout().is_terminal()
}

/// Prints `text` and a line break. Colour is dropped off a terminal and under `NO_COLOR`.
pub fn print(text: impl Display) -> Result<()> {
    Ok(anstream::stdout().write_all(format!("{text}\n").as_bytes())?)
}

/// Prints the line that states a table's puzzle.
pub fn print_heading(puzzle: impl Display) -> Result<()> {
    let dim = Style::new().dimmed();
    print(format_args!("{dim}{puzzle}{dim:#}"))
}

/// What a result says of its puzzle.
#[derive(Clone, Copy)]
pub struct PuzzleSummary {
    pub game: Game,
    pub mode: Mode,
    pub max_guesses: Option<u32>,
    pub answers: usize,
    pub guesses: usize,
}

impl From<&Puzzle> for PuzzleSummary {
    fn from(puzzle: &Puzzle) -> Self {
        let (answers, guesses) = (puzzle.answers().len(), puzzle.guesses().len());
        Self {
            game: puzzle.game(),
            mode: puzzle.mode(),
            max_guesses: puzzle.max_guesses(),
            answers,
            guesses,
        }
    }
}

/// As a [`Puzzle`] prints, for a result that is made without the lists.
impl Display for PuzzleSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { game, mode, max_guesses, answers, guesses } = self;
        let cap = max_guesses.map_or("no cap".to_owned(), |cap| format!("cap {cap}"));
        write!(f, "{game}, {mode} mode, {cap}, {answers} answers, {guesses} guesses")
    }
}

/// Prints a JSON object, with `"puzzle"` added to it.
pub fn print_json(puzzle: impl Into<PuzzleSummary>, mut object: Value) -> Result<()> {
    let PuzzleSummary { game, mode, max_guesses, answers, guesses } = puzzle.into();
    object["puzzle"] = json!({
        "game": game.name(),
        "mode": mode.name(),
        "max_guesses": max_guesses,
        "answers": answers,
        "guesses": guesses,
    });
    print(format_args!("{object:#}"))
}

/// Rounds a figure for JSON, so that it prints as it does in a table.
pub fn rounded(figure: f64, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    // Adding zero turns -0.0 into 0.0.
    (figure * scale).round() / scale + 0.0
}

/// What a table's column holds, under what name.
#[derive(Clone, Copy)]
pub enum Column<'a> {
    Text(&'a str),
    Number(&'a str),
}

/// Rows that print as aligned columns or as CSV.
pub struct Table<'a> {
    columns: Vec<Column<'a>>,
    rows: Vec<Vec<String>>,
}

impl<'a> Table<'a> {
    pub fn new(columns: impl IntoIterator<Item = Column<'a>>) -> Self {
        Self { columns: columns.into_iter().collect(), rows: Vec::new() }
    }

    pub fn push(&mut self, row: impl IntoIterator<Item = String>) {
        self.rows.push(row.into_iter().collect());
    }

    fn names(&self) -> impl Iterator<Item = &'a str> {
        self.columns.iter().map(|&(Column::Text(name) | Column::Number(name))| name)
    }

    pub fn print(&self) -> Result<()> {
        let mut table = comfy_table::Table::new();
        table.load_style(presets::NOTHING).set_header(self.names().collect::<Vec<_>>());
        table.add_rows(&self.rows);
        for (column, kind) in table.column_iter_mut().zip(&self.columns) {
            column.set_padding((0, 2));
            if let Column::Number(_) = kind {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        let (text, bold) = (table.trim_fmt(), Style::new().bold());
        let (header, rows) = text.split_at(text.find('\n').unwrap_or(text.len()));
        print(format_args!("{bold}{header}{bold:#}{rows}"))
    }

    /// The table as CSV. Text that a spreadsheet would run as a formula gets a leading `'`.
    pub fn to_csv(&self) -> Result<Vec<u8>> {
        let mut csv = csv::Writer::from_writer(Vec::new());
        csv.write_record(self.names())?;
        for row in &self.rows {
            csv.write_record(row.iter().zip(&self.columns).map(|(cell, kind)| match kind {
                Column::Text(_) if cell.starts_with(['=', '+', '-', '@', '\t', '\r']) => {
                    format!("'{cell}")
                }
                _ => cell.clone(),
            }))?;
        }
        Ok(csv.into_inner()?)
    }

    pub fn print_csv(&self) -> Result<()> {
        Ok(io::stdout().write_all(&self.to_csv()?)?)
    }
}

pub fn note(message: impl Display) {
    remark("note", AnsiColor::Cyan, message);
}

pub fn warning(message: impl Display) {
    remark("warning", AnsiColor::Yellow, message);
}

pub fn error(message: impl Display) {
    remark("error", AnsiColor::Red, message);
}

fn remark(label: &str, colour: AnsiColor, message: impl Display) {
    let style = colour.on_default().bold();
    // With stderr gone, there is nowhere left to complain.
    crate::progress::suspend(|| {
        writeln!(anstream::stderr(), "{style}{label}:{style:#} {message}").ok()
    });
}

/// Whether the error only means that the reader of stdout, such as `head`, has seen enough.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
