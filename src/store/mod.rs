//! Files: the cache, the matrix file, users' input and output, and bytes to text.

mod cache;
mod guard;
mod input;
mod matrix;
mod output_file;
mod shelf;
mod text;
mod used_paths;

pub use cache::{Cache, CacheFile};
pub(crate) use guard::{guarded, unguarded};
pub(crate) use input::{compressed, read_file, read_open, read_stdin};
pub(crate) use matrix::load_or_build;
pub use output_file::OutputFile;
pub use shelf::Shelf;
pub(crate) use text::Text;
pub use text::decode;
pub use used_paths::UsedPaths;
