//! Opening a file that holds a decision tree.

use std::io;
use std::path::Path;

use crate::tree::TreeFile;
use crate::{Error, ErrorKind, Result, files};

impl TreeFile {
    /// Reads a file, whose form is told by what it holds.
    ///
    /// # Errors
    /// If the file cannot be read, is not text, is malformed JSON, or has a format that is only
    /// written.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::parse(path.as_ref(), read_text(path.as_ref())?)
    }
}

fn read_text(path: &Path) -> Result<String> {
    const MAX_BYTES: u64 = 1 << 30;
    let bytes = files::read_file(path, MAX_BYTES).map_err(|error| {
        if error.kind() != io::ErrorKind::FileTooLarge {
            return Error::io("read", path, &error);
        }
        Error::new(ErrorKind::TooLarge, "the file is past the limit of 1 GiB")
            .within(path.display())
    })?;
    if let Some(cause) = files::compressed(&bytes) {
        return Err(Error::bad_input(cause).within(path.display()));
    }
    let text = super::decode(&bytes);
    if text.contains('\0') {
        return Err(Error::bad_input("this is not text; save it as UTF-8").within(path.display()));
    }
    Ok(text.into_owned())
}
