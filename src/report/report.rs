//! The forms that every result has.

use serde::Serialize;

use super::table::Table;

/// A result, which serializes as its JSON.
pub trait Report: Serialize {
    /// The rows, for a person.
    fn table(&self) -> Table;

    /// The rows, for a program. Its columns are part of the contract.
    fn csv(&self) -> String {
        self.table().to_csv()
    }

    /// The JSON, laid out in lines.
    fn json(&self) -> String {
        serde_json::to_string_pretty(self).expect("strings and numbers always make JSON") + "\n"
    }
}
