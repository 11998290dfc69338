//! From the path of a list to its bytes.

use std::io;
use std::path::Path;

use crate::{Error, ErrorKind, Result, files};

const MAX_BYTES: u64 = 256 << 20;

/// What to call a file in a message.
pub(crate) fn name_of(path: &Path) -> String {
    if is_stdin(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// What a file holds, or standard input if `path` is `-`.
pub(super) fn load(path: &Path) -> Result<Vec<u8>> {
    let bytes = if is_stdin(path) {
        files::read_stdin(MAX_BYTES)
    } else {
        files::read_file(path, MAX_BYTES)
    };
    bytes.map_err(|error| explain(path, &error))
}

pub(crate) fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

fn explain(path: &Path, error: &io::Error) -> Error {
    let name = name_of(path);
    let (kind, cause) = match error.kind() {
        io::ErrorKind::NotFound => (ErrorKind::Io, "there is no such file; check the path"),
        // Windows gives no error of its own for a folder.
        _ if path.is_dir() => (ErrorKind::Io, "it is a folder; name a file in it"),
        io::ErrorKind::FileTooLarge => {
            (ErrorKind::TooLarge, "it is past the limit of 256 MiB; filter it first")
        }
        _ => return Error::io("read", Path::new(&name), error),
    };
    Error::new(kind, format!("cannot read {name}: {cause}"))
}
