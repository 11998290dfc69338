//! `jottle._native`: the library's commands, as the Python package calls them.
//!
//! Requests come in as JSON, and results go out as JSON. The package checks the arguments' types,
//! and gives the results their classes.

mod callback;
mod job;
mod messages;
mod prompt;
mod puzzle;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::puzzle::{NativePuzzle, merge, score, verify};

    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "Python has it so")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
