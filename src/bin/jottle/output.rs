//! Results on stdout, as a table, JSON or CSV; notes, warnings and errors on stderr.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use clap::{Args, ValueEnum};
use comfy_table::{CellAlignment, presets};
use jottle::report::{Column, Report, Table};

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

impl Format {
    /// Prints `report` for a program, or leaves it to `for_people`.
    pub fn print(
        self,
        report: &impl Report,
        for_people: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let text = match self {
            Self::Table => return for_people(),
            Self::Json => report.json(),
            Self::Csv => report.csv(),
        };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}

/// Whether a person is reading stdout.
pub fn is_terminal() -> bool {
    io::stdout().is_terminal()
}

/// Prints `text` and a line break. Colour is dropped off a terminal and under `NO_COLOR`.
pub fn print(text: impl Display) -> Result<()> {
    Ok(anstream::stdout().write_all(format!("{text}\n").as_bytes())?)
}

/// Prints a dim line above a result.
pub fn print_heading(text: impl Display) -> Result<()> {
    let dim = Style::new().dimmed();
    print(format_args!("{dim}{text}{dim:#}"))
}

/// Prints a table in aligned columns.
pub fn print_table(table: &Table) -> Result<()> {
    let mut aligned = comfy_table::Table::new();
    let names: Vec<_> = table.columns().iter().map(|column| column.name()).collect();
    aligned.load_style(presets::NOTHING).set_header(names).add_rows(table.rows());
    for (column, kind) in aligned.column_iter_mut().zip(table.columns()) {
        column.set_padding((0, 2));
        if let Column::Number(_) = kind {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    let text = aligned.trim_fmt();
    let (header, rows) = text.split_at(text.find('\n').unwrap_or(text.len()));
    let bold = Style::new().bold();
    print(format_args!("{bold}{header}{bold:#}{rows}"))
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
