//! All that touches a disk: the cache, the matrix file, input and output files, bytes to text.

mod cache;
mod guard;
mod input;
mod matrix;
mod output_file;
mod text;

pub use cache::{Cache, CacheFile};
pub(crate) use guard::{guarded, unguarded};
pub(crate) use input::{read_file, read_open, read_stdin};
pub(crate) use matrix::load_or_build;
pub use output_file::OutputFile;
pub(crate) use text::Text;
pub use text::decode;
