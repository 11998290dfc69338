//! Rows under named columns, and their CSV.

use std::fmt::Display;

use crate::wording::guarded;

/// What a table's column holds, under what name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Text(&'static str),
    Number(&'static str),
}

impl Column {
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

/// The cell for a value that may be missing.
pub(super) fn cell_or(blank: &str, value: Option<impl Display>) -> String {
    value.map_or_else(|| blank.to_owned(), |value| value.to_string())
}
