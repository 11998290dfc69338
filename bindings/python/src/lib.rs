//! `jottle._native`: the library, as the Python package calls it.
//!
//! Options come in as JSON, and results go out as JSON. The package checks the options' types, and
//! gives the results their classes.

mod callback;
mod errors;
mod job;
mod options;
mod outcome;
mod puzzle;
mod solve;
mod sweep;
mod trees;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::puzzle::{NativePuzzle, score};
    #[pymodule_export]
    use crate::solve::merge;
    #[pymodule_export]
    use crate::trees::verify;

    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "Python has it so")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
