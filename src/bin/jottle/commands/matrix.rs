use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use jottle::{Matrix, Puzzle, WordId, bench};
use npyz::{AutoSerialize, WriteOptions, WriterBuilder};

use crate::exit::Exit;
use crate::options::PuzzleOptions;
use crate::{interrupt, output};

/// Write the reply of every guess for every answer, as a numpy array
#[derive(Args)]
#[command(after_help = "\
There is a row for each guess and a column for each answer. In Wordle a cell has
the tiles in base 3, the first highest: 0 grey, 1 yellow, 2 green. In Jotto it is
the shared letters, and one more for the win.

Examples:
  jottle matrix --out nyt.npy    and nyt.guesses.txt and nyt.answers.txt beside it")]
pub struct WriteMatrix {
    /// The file to write
    #[arg(long, value_name = "FILE.npy")]
    out: PathBuf,
    #[command(flatten)]
    puzzle: PuzzleOptions,
}

impl WriteMatrix {
    pub fn run(self) -> Result<Exit> {
        let is_npy = self.out.extension().is_some_and(|own| own.eq_ignore_ascii_case("npy"));
        ensure!(is_npy, "--out writes a numpy array, so {} must end in .npy", self.out.display());
        self.puzzle.machine.start_threads()?;
        let puzzle = self.puzzle.puzzle()?;
        let _hold = interrupt::hold();
        let mut paths = self.puzzle.lists.used_paths();
        let cells = paths.output(&self.out)?;
        let guesses = paths.output(&self.out.with_extension("guesses.txt"))?;
        let answers = paths.output(&self.out.with_extension("answers.txt"))?;

        let matrix = puzzle.start().interrupt(interrupt::flag()).matrix()?;
        let (array, checksum) = interrupt::or_give_up(None, "the matrix was not written", || {
            let array = match matrix.cell_bytes() {
                1 => to_npy(&puzzle, matrix, |reply| reply as u8),
                2 => to_npy(&puzzle, matrix, |reply| reply as u16),
                _ => to_npy(&puzzle, matrix, |reply| reply),
            };
            (array, bench::checksum(&puzzle))
        });
        interrupt::write(&cells, &array?)?;
        interrupt::write(&guesses, lines(&puzzle, puzzle.guesses()).as_bytes())?;
        interrupt::write(&answers, lines(&puzzle, puzzle.answers()).as_bytes())?;

        output::print_heading(&puzzle)?;
        output::print(format_args!(
            "{}: the replies, with checksum {}",
            self.out.display(),
            checksum?
        ))?;
        output::print(format_args!("{}: the guess of each row", guesses.path().display()))?;
        output::print(format_args!("{}: the answer of each column", answers.path().display()))?;
        Ok(Exit::Done)
    }
}

fn to_npy<C: AutoSerialize>(
    puzzle: &Puzzle,
    matrix: Matrix,
    cell: impl Fn(u32) -> C,
) -> std::io::Result<Vec<u8>> {
    let shape = [puzzle.guesses().len() as u64, puzzle.answers().len() as u64];
    let mut bytes = Vec::with_capacity(matrix.bytes().len());
    let mut writer =
        WriteOptions::new().default_dtype().shape(&shape).writer(&mut bytes).begin_nd()?;
    let mut written = Ok(());
    matrix.for_each_guess(|_, replies| {
        if written.is_ok() {
            written = writer.extend(replies.iter().map(|&reply| cell(reply)));
        }
    });
    written.and(writer.finish())?;
    Ok(bytes)
}

fn lines(puzzle: &Puzzle, words: impl Iterator<Item = WordId>) -> String {
    words.flat_map(|word| [puzzle.spell(word), "\n"]).collect()
}
