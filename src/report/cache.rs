//! What the cache holds, or held.

use serde::Serialize;

use super::report::Report;
use super::table::Column::{Number, Text};
use super::table::Table;
use crate::{Cache, CacheFile, Result};

/// The result of `cache`.
#[derive(Clone, Debug, Serialize)]
pub struct CacheReport {
    pub folder: String,
    pub limit: u64,
    pub bytes: u64,
    pub files: Vec<CachedFile>,
    pub cleared: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct CachedFile {
    pub file: String,
    pub bytes: u64,
}

impl CacheReport {
    /// Lists the files of `cache`.
    ///
    /// # Errors
    /// As for [`Cache::files`].
    pub fn show(cache: &Cache) -> Result<Self> {
        Ok(Self::new(cache, &cache.files()?))
    }

    /// Removes the files of `cache`, and lists them.
    ///
    /// # Errors
    /// As for [`Cache::clear`].
    pub fn clear(cache: &Cache) -> Result<Self> {
        Ok(Self { cleared: true, ..Self::new(cache, &cache.clear()?) })
    }

    fn new(cache: &Cache, files: &[CacheFile]) -> Self {
        let cached = |file: &CacheFile| CachedFile {
            file: file.path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            bytes: file.bytes,
        };
        Self {
            folder: cache.folder().display().to_string(),
            limit: cache.limit(),
            bytes: files.iter().map(|file| file.bytes).sum(),
            files: files.iter().map(cached).collect(),
            cleared: false,
        }
    }
}

impl Report for CacheReport {
    fn table(&self) -> Table {
        let mut table = Table::new([Text("file"), Number("bytes")]);
        for CachedFile { file, bytes } in &self.files {
            table.push([file.clone(), bytes.to_string()]);
        }
        table
    }
}
