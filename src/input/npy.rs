//! A table of replies in numpy's format, as `jottle matrix` and `numpy.save` write it.
//!
//! The file has a signature, a version, the length of its header, the header as a Python literal, and
//! then the cells:
//!
//! ```text
//! {'descr': '<u2', 'fortran_order': False, 'shape': (12972, 2315)}
//! ```

use std::fs::File;
use std::path::Path;

use memmap2::Mmap;

use crate::wording::{counted, quoted};
use crate::{Error, Puzzle, PuzzleBuilder, Result};

pub(crate) const SIGNATURE: &[u8] = b"\x93NUMPY";

/// A two-dimensional array of whole numbers.
struct Array<'a> {
    cells: &'a [u8],
    rows: usize,
    columns: usize,
    /// Whether the cells of a column lie together, rather than those of a row.
    is_by_column: bool,
    cell_bytes: usize,
    is_signed: bool,
    is_big_endian: bool,
}

/// Maps the file at `path`, which stays mapped only while its replies are checked and laid out.
pub(crate) fn map(path: &Path) -> Result<Mmap> {
    let failure = |cause| Error::io("read", path, &cause);
    let file = File::open(path).map_err(failure)?;
    if !file.metadata().map_err(failure)?.is_file() {
        let cause = format!("{}: the replies must be in a plain file", path.display());
        return Err(Error::bad_input(cause));
    }
    // SAFETY: a mapping is sound while nobody changes the file, and this one lasts only a moment.
    #[expect(unsafe_code)]
    unsafe { Mmap::map(&file) }.map_err(failure)
}

/// Gives a `builder` the rule in the `bytes` of a file. It has a row for each guess of these `lists`, and a
/// column for each answer.
pub(crate) fn with_rule(
    builder: PuzzleBuilder,
    lists: &Puzzle,
    bytes: &[u8],
) -> Result<PuzzleBuilder> {
    let array = Array::parse(bytes)?;
    let (guesses, answers) = (lists.guesses().len(), lists.answers().len());
    if (array.rows, array.columns) != (guesses, answers) {
        let (rows, columns) = (counted(array.rows, "row"), counted(array.columns, "column"));
        let error = Error::bad_input(format!(
            "it has {rows} and {columns}, and needs a row for each of the {guesses} guesses, the \
             answers among them, and a column for each of the {answers} answers"
        ));
        let is_transposed = (array.columns, array.rows) == (guesses, answers);
        return Err(error.with_remedy(if is_transposed {
            "transpose it"
        } else {
            "give the --answers and --guesses that it was made for"
        }));
    }
    builder.with_replies(lists, &|guess, replies| match array.cell_bytes {
        1 => array.read_row::<1>(guess, replies),
        2 => array.read_row::<2>(guess, replies),
        4 => array.read_row::<4>(guess, replies),
        _ => array.read_row::<8>(guess, replies),
    })
}

impl<'a> Array<'a> {
    fn parse(bytes: &'a [u8]) -> Result<Self> {
        let refusal = |why: &str| Error::bad_input(why);
        let (header, cells) = split_header(bytes)
            .ok_or_else(|| refusal("it is not an array in numpy's format, as numpy.save writes"))?;
        let value = |name: &str| Some(header.split_once(name)?.1.split_once(':')?.1.trim_start());
        let between =
            |name, open: char, close| value(name)?.strip_prefix(open)?.split(close).next();

        let kind = between("descr", '\'', '\'').unwrap_or_default();
        let (is_big_endian, is_signed, cell_bytes) = match kind.as_bytes() {
            &[order, sign @ (b'u' | b'i' | b'b'), size @ (b'1' | b'2' | b'4' | b'8')] => {
                (order == b'>', sign == b'i', usize::from(size - b'0'))
            }
            [_, b'f', ..] => {
                let error = refusal("its cells are floating-point, and replies are whole numbers");
                return Err(error.with_remedy("convert it with .astype(int)"));
            }
            _ => {
                let cause = format!(
                    "its cells have the type {}, and replies are whole numbers",
                    quoted(kind)
                );
                return Err(refusal(&cause));
            }
        };

        let shape = between("shape", '(', ')').unwrap_or_default().split(',').map(str::trim);
        let shape: Option<Vec<usize>> =
            shape.filter(|size| !size.is_empty()).map(|size| size.parse().ok()).collect();
        let shape = shape.ok_or_else(|| refusal("its header is damaged"))?;
        let [rows, columns] = shape[..] else {
            let own = counted(shape.len(), "dimension");
            return Err(refusal(&format!(
                "it has {own}, and needs two: the guesses and the answers"
            )));
        };
        if (cells.len() as u128)
            < rows as u128
                * (columns as u128).saturating_mul(cell_bytes as u128).min(u64::MAX.into())
        {
            return Err(refusal("it is cut short, and ends before its last cell"));
        }
        let is_by_column = value("fortran_order").is_some_and(|rest| rest.starts_with("True"));
        Ok(Self { cells, rows, columns, is_by_column, cell_bytes, is_signed, is_big_endian })
    }

    /// Fills in the replies of one row, or gives the column and the number of the first that is none.
    fn read_row<const BYTES: usize>(
        &self,
        row: usize,
        replies: &mut [u32],
    ) -> Result<(), (usize, String)> {
        let (first, step) =
            if self.is_by_column { (row, self.rows) } else { (row * self.columns, 1) };
        let cells = self.cells.as_chunks::<BYTES>().0[first..].iter().step_by(step);
        for (column, (reply, cell)) in replies.iter_mut().zip(cells).enumerate() {
            let mut bytes = [0; 8];
            bytes[..BYTES].copy_from_slice(cell);
            if self.is_big_endian {
                bytes[..BYTES].reverse();
            }
            let (number, unused) = (u64::from_le_bytes(bytes), 64 - 8 * BYTES);
            if self.is_signed && bytes[BYTES - 1] >= 0x80 {
                return Err((column, ((number << unused).cast_signed() >> unused).to_string()));
            }
            if number >= u32::MAX.into() {
                return Err((column, number.to_string()));
            }
            *reply = number as u32;
        }
        Ok(())
    }
}

/// The header and what follows it. Its length has two bytes in version 1, and four after that.
fn split_header(bytes: &[u8]) -> Option<(&str, &[u8])> {
    let (length, rest) = match bytes.strip_prefix(SIGNATURE)? {
        [1, _, a, b, rest @ ..] => (u32::from_le_bytes([*a, *b, 0, 0]), rest),
        [2 | 3, _, a, b, c, d, rest @ ..] => (u32::from_le_bytes([*a, *b, *c, *d]), rest),
        _ => return None,
    };
    let (header, cells) = rest.split_at_checked(length as usize)?;
    Some((str::from_utf8(header).ok()?, cells))
}
