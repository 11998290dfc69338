//! A result, as the package takes it.

use jottle::report::{Column, Report};
use pyo3::prelude::*;

/// A report in the forms that its Python class shows. It arrives as a `dict`.
#[derive(IntoPyObject)]
pub struct Outcome {
    /// As the command line prints it.
    json: String,
    heading: String,
    /// Each column's name, and whether it has numbers.
    columns: Vec<(&'static str, bool)>,
    cells: Vec<Vec<String>>,
    /// What goes under the table.
    remarks: Vec<String>,
}

impl Outcome {
    pub fn new(
        report: &impl Report,
        heading: impl ToString,
        remarks: impl IntoIterator<Item = String>,
    ) -> Self {
        let table = report.table();
        let column = |column: &Column| (column.name(), matches!(column, Column::Number(_)));
        Self {
            json: report.json(),
            heading: heading.to_string(),
            columns: table.columns().iter().map(column).collect(),
            cells: table.rows().to_vec(),
            remarks: remarks.into_iter().collect(),
        }
    }
}
