//! Keeping a command from writing over a file that it reads, or writes already.

use std::path::{Path, PathBuf};

use super::output_file::OutputFile;
use crate::{Error, Result};

/// The files that a command has a use for.
#[derive(Clone, Debug, Default)]
pub struct UsedPaths(Vec<PathBuf>);

impl UsedPaths {
    /// Adds some files that are read.
    #[must_use]
    pub fn reading(mut self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        self.0.extend(inputs.into_iter().map(|path| resolved(path.as_ref())));
        self
    }

    /// Sets `path` aside for writing.
    ///
    /// # Errors
    /// If it has a use already.
    pub fn reserve<'p>(&mut self, path: &'p Path) -> Result<&'p Path> {
        let place = resolved(path);
        if self.0.contains(&place) {
            return Err(Error::bad_input(format!(
                "{} is named twice; give each file a name of its own",
                path.display()
            )));
        }
        self.0.push(place);
        Ok(path)
    }

    /// Sets `path` aside, and checks that it can be written.
    ///
    /// # Errors
    /// As for [`Self::reserve`] and [`OutputFile::new`].
    pub fn output(&mut self, path: &Path) -> Result<OutputFile> {
        OutputFile::new(self.reserve(path)?)
    }
}

/// One spelling for a path, whether or not the file is there yet.
fn resolved(path: &Path) -> PathBuf {
    let target = OutputFile::follow_links(path);
    let whole = std::path::absolute(&target).unwrap_or(target);
    let in_folder = || Some(whole.parent()?.canonicalize().ok()?.join(whole.file_name()?));
    whole.canonicalize().ok().or_else(in_folder).unwrap_or(whole)
}
