//! `matrix`: every reply, as a numpy array.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::hooks::{Hooks, Stretch};
use super::report::Column::Text;
use super::report::{Report, Section, Table};
use super::setup::Setup;
use crate::input::npy::SIGNATURE;
use crate::puzzle::PuzzleSummary;
use crate::{Matrix, Message, Puzzle, Result, WordId};

/// What `matrix` is asked.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct MatrixRequest {
    /// The file to write
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE.npy"))]
    pub out: PathBuf,
}

/// The files that were written.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct MatrixResult {
    /// The file of replies, with a row for each guess and a column for each answer.
    pub replies: String,
    /// The file with the guess of each row.
    pub guesses: String,
    /// The file with the answer of each column.
    pub answers: String,
    /// The matrix's [checksum](Matrix::checksum), in decimal.
    pub checksum: String,
    /// The puzzle.
    pub puzzle: PuzzleSummary,
}

/// Writes the matrix, and the two lists beside it.
///
/// # Errors
/// If the matrix passes the memory ceiling, or a file cannot be written.
pub fn run(setup: &Setup, request: &MatrixRequest, hooks: &dyn Hooks) -> Result<MatrixResult> {
    let (puzzle, out) = (setup.puzzle(), &request.out);
    let mut paths = setup.used_paths();
    let replies = paths.output_as("out", out, &["npy"])?;
    let guesses = paths.output(&out.with_extension("guesses.txt"))?;
    let answers = paths.output(&out.with_extension("answers.txt"))?;

    let matrix = hooks.watch(puzzle.start()).matrix()?;
    let stretch = Stretch::Abandonable { loss: "the matrix was not written", deadline: None };
    let (array, checksum) = hooks.guarded(stretch, || (to_npy(puzzle, matrix), matrix.checksum()));
    replies.write(&array, hooks)?;
    guesses.write(lines(puzzle, puzzle.guesses()).as_bytes(), hooks)?;
    answers.write(lines(puzzle, puzzle.answers()).as_bytes(), hooks)?;

    let [replies, guesses, answers] =
        [replies, guesses, answers].map(|file| file.path().display().to_string());
    Ok(MatrixResult {
        replies,
        guesses,
        answers,
        checksum: checksum.to_string(),
        puzzle: puzzle.into(),
    })
}

/// Version 1.0 of numpy's format: a signature, the length of the header, the header as a Python
/// literal, and then the cells. Spaces pad the header so that the cells start at a multiple of 64.
fn to_npy(puzzle: &Puzzle, matrix: Matrix) -> Vec<u8> {
    const VERSION: [u8; 2] = [1, 0];
    let size = match matrix.numbers().and_then(|numbers| numbers.iter().max()) {
        None => matrix.cell_bytes(),
        Some(..0x100) => 1,
        Some(..0x1_0000) => 2,
        Some(_) => 4,
    };
    let (rows, columns) = (puzzle.guesses().len(), puzzle.answers().len());
    let header =
        format!("{{'descr': '<u{size}', 'fortran_order': False, 'shape': ({rows}, {columns})}}");
    let before = SIGNATURE.len() + VERSION.len() + size_of::<u16>();
    let length = (before + header.len() + 1).next_multiple_of(64) - before;

    let mut bytes = [SIGNATURE, &VERSION, &(length as u16).to_le_bytes()].concat();
    bytes.extend(format!("{header:0$}\n", length - 1).bytes());
    bytes.reserve(matrix.bytes().len());
    matrix.for_each_guess(|_, replies| match size {
        1 => bytes.extend(replies.iter().map(|&reply| reply as u8)),
        _ => replies.iter().for_each(|reply| bytes.extend(&reply.to_le_bytes()[..size])),
    });
    bytes
}

fn lines(puzzle: &Puzzle, words: impl Iterator<Item = WordId>) -> String {
    words.flat_map(|word| [puzzle.spell(word), "\n"]).collect()
}

impl Report for MatrixResult {
    fn table(&self) -> Table {
        let mut table = Table::new([Text("file"), Text("contents")]);
        table.push([self.replies.clone(), format!("the replies, with checksum {}", self.checksum)]);
        table.push([self.guesses.clone(), "the guess of each row".to_owned()]);
        table.push([self.answers.clone(), "the answer of each column".to_owned()]);
        table
    }

    fn sections(&self) -> Vec<Section> {
        let line = |row: &Vec<String>| Section::Line(Message::new(row.join(": ")));
        let mut sections = vec![Section::Heading(self.puzzle.to_string())];
        sections.extend(self.table().rows().iter().map(line));
        sections
    }
}
