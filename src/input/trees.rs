//! Opening a file that holds a decision tree.

use std::io;
use std::path::Path;

use super::text::text_of;
use crate::tree::TreeFile;
use crate::{Error, ErrorKind, Result, files};

const MAX_BYTES: u64 = 1 << 30;

impl TreeFile {
    /// Reads a file, whose form is told by what it holds. It must be UTF-8, or have a byte order
    /// mark.
    ///
    /// # Errors
    /// If the file cannot be read, is not text, is malformed JSON, or has a format that is only
    /// written.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_encoded(path.as_ref(), None)
    }

    /// As [`Self::open`], for a file that may be in the `encoding` that `--encoding` names.
    pub(crate) fn open_encoded(path: &Path, encoding: Option<&str>) -> Result<Self> {
        let bytes = files::read_file(path, MAX_BYTES).map_err(|error| {
            if error.kind() != io::ErrorKind::FileTooLarge {
                return Error::io("read", path, &error);
            }
            Error::new(ErrorKind::TooLarge, "the file is past the limit of 1 GiB")
                .within(path.display())
        })?;
        Self::from_bytes(path, &bytes, encoding)
    }

    /// As [`Self::open_encoded`], for the contents of a file that messages call `path`.
    pub(crate) fn from_bytes(path: &Path, bytes: &[u8], encoding: Option<&str>) -> Result<Self> {
        let text = text_of(&path.display().to_string(), bytes, encoding)?;
        Self::parse(path, text.into_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Puzzle, WordList};

    #[test]
    fn a_tree_in_an_old_encoding_needs_its_name() {
        let puzzle = Puzzle::builder(WordList::new(["año", "uña"]).unwrap()).build().unwrap();
        let read = |bytes: &[u8], encoding| {
            TreeFile::from_bytes(Path::new("t.csv"), bytes, encoding)?.verify(&puzzle.start())
        };
        let (old, new) = (b"a\xf1o\r\na\xf1o,u\xf1a\r\n", "año\naño,uña\n".as_bytes());
        let error = read(old, None).unwrap_err().to_string();
        assert!(error.starts_with("t.csv, line 1: this is not UTF-8"), "{error}");
        assert!(error.contains("`encoding`"), "{error}");
        assert_eq!(read(old, Some("windows-1252")).unwrap().total(), 3);
        assert_eq!(read(new, Some("windows-1252")).unwrap().total(), 3);
    }
}
