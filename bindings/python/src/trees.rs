//! Checking and writing trees.

use std::path::{Path, PathBuf};

use jottle::report::{self, Overrides, VerifyReport};
use jottle::tree::{TreeFile, TreeFormat};
use jottle::{Lists, Message, Position, Puzzle, Remark, Result};
use pyo3::prelude::*;

use crate::job::{self, Job};
use crate::outcome::Outcome;

/// A path; and the text, if the tree is in memory and the path is only its name.
#[derive(FromPyObject)]
pub struct TreeSource(PathBuf, Option<String>);

impl TreeSource {
    pub fn open(self, partial: bool, allow_losses: bool) -> Result<TreeFile> {
        let file = match self {
            Self(path, None) => TreeFile::open(path)?,
            Self(name, Some(text)) => TreeFile::parse(&name, text)?,
        };
        let file = if partial { file.allow_partial() } else { file };
        Ok(if allow_losses { file.allow_losses() } else { file })
    }
}

/// Checks a tree on the puzzle that it records, or else on the default one.
#[pyfunction]
pub fn verify(
    py: Python,
    tree: TreeSource,
    partial: bool,
    allow_losses: bool,
) -> PyResult<Outcome> {
    job::run(py, Some(1), None, |job| {
        let file = tree.open(partial, allow_losses)?;
        let puzzle = match file.recorded() {
            Some(rules) => report::recorded_puzzle(
                rules,
                report::recorded_lists(rules)?,
                Overrides::default(),
            )?,
            None => Puzzle::builtin(Lists::default()).build()?,
        };
        verify_on(&puzzle, None, &file, job)
    })
}

/// Checks a tree from the `given` position, or else from the one that it records.
pub fn verify_on(
    puzzle: &Puzzle,
    given: Option<Position>,
    file: &TreeFile,
    job: &Job,
) -> Result<Outcome> {
    let position = given.unwrap_or_else(|| recorded_position(puzzle, file));
    let tree = file.verify(&position).map_err(|error| file.name_fitting_lists(error, &position))?;
    let report = VerifyReport::new(&position, &tree, file.recorded());
    if let Some(warning) = report.warning() {
        job.notify(&Remark::Warning(Message::new(warning)));
    }
    Ok(Outcome::new(&report, puzzle, report.losses()))
}

/// A tree of jottle's `json`, in another format.
pub fn render(puzzle: &Puzzle, json: String, format: TreeFormat) -> Result<String> {
    let file = TreeFile::parse(Path::new("the tree"), json)?.allow_losses();
    Ok(file.verify(&recorded_position(puzzle, &file))?.render(puzzle, format))
}

fn recorded_position<'p>(puzzle: &'p Puzzle, file: &TreeFile) -> Position<'p> {
    file.recorded().map_or_else(|| puzzle.start(), |rules| report::recorded_position(rules, puzzle))
}
