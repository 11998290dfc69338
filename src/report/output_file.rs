//! Writing a user's file whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::{Error, Result};

/// A path that is checked before long work, and written atomically after it. Until then, a file
/// that is already there stays as it was.
#[derive(Clone, Debug)]
pub struct OutputFile {
    path: PathBuf,
}

impl OutputFile {
    /// Checks that `path` can be written.
    ///
    /// # Errors
    /// If it is a folder or a read-only file, or its folder is missing or not writable.
    pub fn new(path: impl Into<PathBuf>) -> Result<Self> {
        let file = Self { path: path.into() };
        let check = || match fs::metadata(&file.path) {
            Ok(about) if about.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            Ok(about) if !about.is_file() => Ok(()),
            Ok(_) => fs::File::options()
                .append(true)
                .open(&file.path)
                .and_then(|_| file.draft().map(drop)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => file.draft().map(drop),
            Err(error) => Err(error),
        };
        check().map_err(|error| Error::io("write", &file.path, &error))?;
        Ok(file)
    }

    /// The path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Replaces the file with `contents`. A device or a pipe is simply written to.
    ///
    /// # Errors
    /// If writing fails, in which case the old file is unchanged.
    pub fn write(&self, contents: &[u8]) -> Result<()> {
        let write = || {
            let old = fs::metadata(&self.path).ok();
            if old.as_ref().is_some_and(|old| !old.is_file()) {
                return fs::write(&self.path, contents);
            }
            let mut draft = self.draft()?;
            draft.as_file_mut().write_all(contents)?;
            if let Some(old) = old {
                draft.as_file().set_permissions(old.permissions())?;
            }
            draft.as_file().sync_all()?;
            draft.persist(self.target()).map(drop).map_err(|failure| failure.error)
        };
        write().map_err(|error| Error::io("write", &self.path, &error))
    }

    /// The file to replace or make: the one that a link points to, not the link.
    fn target(&self) -> PathBuf {
        Self::follow_links(&self.path)
    }

    /// Where a write to `path` goes, even through a link whose target is not there yet.
    pub(super) fn follow_links(path: &Path) -> PathBuf {
        /// As many as Linux follows. It ends a circle of links.
        const MAX_LINKS: usize = 40;
        let mut target = path.to_owned();
        for _ in 0..MAX_LINKS {
            let Ok(next) = fs::read_link(&target) else { break };
            target.pop();
            target.push(next);
        }
        target
    }

    /// A new file beside the target, with the permissions of an ordinary file.
    fn draft(&self) -> io::Result<NamedTempFile> {
        let target = std::path::absolute(self.target())?;
        let folder = target.parent().unwrap_or(&target);
        tempfile::Builder::new()
            .prefix(".jottle-")
            .make_in(folder, |path| fs::File::create_new(path))
    }
}
