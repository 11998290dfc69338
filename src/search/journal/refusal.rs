//! The wording of a refusal.

use std::fmt::Display;
use std::path::Path;

use crate::Error;

/// What to say of a line that passes its check and yet is false. Others may be false and not show
/// it, so deleting that one is no cure.
pub(super) fn untrue(why: impl Display) -> String {
    format!("{why}, so the journal is damaged or has lines of another puzzle; start a new one")
}

pub(super) fn error_at(path: &Path, line: Option<usize>, why: impl Display) -> Error {
    let line = line.map_or(String::new(), |line| format!(", line {line}"));
    Error::bad_input(format!("{}{line}: {why}", path.display()))
}
