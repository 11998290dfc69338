//! Keeping a command from writing over a file that it reads, or writes already.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use jottle::OutputFile;

/// The files that a command has a use for.
pub struct Claims(Vec<PathBuf>);

impl Claims {
    pub fn new<'a>(inputs: impl IntoIterator<Item = &'a str>) -> Self {
        Self(inputs.into_iter().map(|path| resolved(path.as_ref())).collect())
    }

    /// Sets `path` aside for writing.
    pub fn claim<'p>(&mut self, path: &'p Path) -> Result<&'p Path> {
        let place = resolved(path);
        ensure!(
            !self.0.contains(&place),
            "{} is named twice; give each file a name of its own",
            path.display()
        );
        self.0.push(place);
        Ok(path)
    }
}

/// One spelling for a path, whether or not the file is there yet.
fn resolved(path: &Path) -> PathBuf {
    let target = OutputFile::follow_links(path);
    let whole = std::path::absolute(&target).unwrap_or(target);
    let in_folder = || Some(whole.parent()?.canonicalize().ok()?.join(whole.file_name()?));
    whole.canonicalize().ok().or_else(in_folder).unwrap_or(whole)
}
