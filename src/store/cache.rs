//! The folder of files that can be rebuilt.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use etcetera::BaseStrategy;

use crate::{Error, Result};

/// The extension of a file that is still being written.
const PARTIAL: &str = "partial";

/// A partial file this old was left by a writer that died.
const ABANDONED_AFTER: Duration = Duration::from_secs(600);

/// A folder that keeps feedback matrices and proven results between runs.
///
/// Its files are named `jottle-`, 32 hex digits and an extension, and it touches no others. Each
/// is written atomically and checked when it is read. Past the size limit, those that have gone
/// unused the longest are removed.
#[derive(Clone, Debug)]
pub struct Cache {
    folder: PathBuf,
    limit: u64,
}

/// A file in the [`Cache`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CacheFile {
    /// Where it is.
    pub path: PathBuf,
    /// Its size in bytes.
    pub bytes: u64,
    /// When it was last written or read.
    pub used: SystemTime,
}

impl Cache {
    /// A cache in `folder`, which is made when first needed, with a limit of 1 GiB.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), limit: 1 << 30 }
    }

    /// The cache in the user's usual place, if the user has a home folder.
    pub fn for_user() -> Option<Self> {
        Some(Self::new(etcetera::choose_base_strategy().ok()?.cache_dir().join("jottle")))
    }

    /// Sets the size limit, in bytes.
    #[must_use]
    pub fn with_limit(self, limit: u64) -> Self {
        Self { limit, ..self }
    }

    /// The size limit, in bytes.
    pub fn limit(&self) -> u64 {
        self.limit
    }

    /// The folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The cache's own files, most recently used first.
    ///
    /// # Errors
    /// If the folder exists and cannot be listed.
    pub fn files(&self) -> Result<Vec<CacheFile>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(|error| Error::io("list", &self.folder, &error))?,
        };
        let own = entries.flatten().filter_map(|entry| {
            let about = entry.metadata().ok()?;
            let file =
                CacheFile { path: entry.path(), bytes: about.len(), used: about.modified().ok()? };
            (about.is_file() && is_own(entry.file_name().to_str()?)).then_some(file)
        });
        let mut files: Vec<_> = own.collect();
        files.sort_by_key(|file| std::cmp::Reverse(file.used));
        Ok(files)
    }

    /// Removes the cache's own files, and returns them.
    ///
    /// # Errors
    /// If one cannot be removed.
    pub fn clear(&self) -> Result<Vec<CacheFile>> {
        let files = self.files()?;
        for file in &files {
            match fs::remove_file(&file.path) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => {
                    return Err(Error::io("remove", &file.path, &error));
                }
                _ => {}
            }
        }
        Ok(files)
    }

    fn path(&self, kind: &str, key: u128) -> PathBuf {
        self.folder.join(format!("jottle-{key:032x}.{kind}"))
    }

    /// Opens a stored file and marks it as used. The caller checks what it holds.
    pub(crate) fn open(&self, kind: &str, key: u128) -> Option<File> {
        let file = File::open(self.path(kind, key)).ok()?;
        // A read-only cache still serves.
        let _ = file.set_modified(SystemTime::now());
        Some(file)
    }

    /// Stores `pieces` as one file, whole or not at all. One past the size limit is not kept.
    pub(crate) fn store(&self, kind: &str, key: u128, pieces: &[&[u8]]) -> Result<()> {
        let bytes = pieces.iter().map(|piece| piece.len() as u64).sum();
        if bytes > self.limit {
            return Ok(());
        }
        self.make_room(bytes);
        let write = || {
            fs::create_dir_all(&self.folder)?;
            let (prefix, suffix) = (format!("jottle-{key:032x}."), format!(".{PARTIAL}"));
            let mut file = tempfile::Builder::new()
                .prefix(&prefix)
                .suffix(&suffix)
                .tempfile_in(&self.folder)?;
            pieces.iter().try_for_each(|piece| file.as_file_mut().write_all(piece))?;
            file.persist(self.path(kind, key)).map(drop).map_err(|failure| failure.error)
        };
        write().map_err(|error| Error::io("write to the cache in", &self.folder, &error))
    }

    /// Removes abandoned files, and the least recently used until `bytes` more will fit.
    fn make_room(&self, mut bytes: u64) {
        for file in self.files().unwrap_or_default() {
            let surplus = if file.path.extension().is_some_and(|kind| kind == PARTIAL) {
                file.used.elapsed().is_ok_and(|age| age > ABANDONED_AFTER)
            } else {
                bytes += file.bytes;
                bytes > self.limit
            };
            if surplus {
                // Another process may have been quicker.
                let _ = fs::remove_file(&file.path);
            }
        }
    }
}

/// Whether a file name is one that [`Cache::store`] makes.
fn is_own(name: &str) -> bool {
    let Some((key, kind)) = name.strip_prefix("jottle-").and_then(|rest| rest.split_once('.'))
    else {
        return false;
    };
    let known = matches!(kind, "matrix" | "proofs") || kind.ends_with(&format!(".{PARTIAL}"));
    known && key.len() == 32 && key.bytes().all(|digit| digit.is_ascii_hexdigit())
}
