use anyhow::{Context, Result};
use bytesize::ByteSize;
use clap::{Args, ValueEnum};
use serde_json::json;

use crate::Exit;
use crate::options::CacheOptions;
use crate::output::{self, Column, Format, FormatOption, Table};

/// Show the cache, or clear it
#[derive(Args)]
#[command(after_help = "\
Examples:
  jottle cache          where it is and what it holds
  jottle cache clear    remove the files that jottle wrote there, and no others")]
pub struct Cache {
    #[arg(value_enum, default_value = "show")]
    action: Action,
    /// The same as `jottle cache clear`
    #[arg(long, conflicts_with = "action")]
    clear: bool,
    #[command(flatten)]
    output: FormatOption,
    #[command(flatten)]
    cache: CacheOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Action {
    Show,
    Clear,
}

impl Cache {
    pub fn run(self) -> Result<Exit> {
        let cache =
            self.cache.cache().context("there is no home folder; name a cache with --cache-dir")?;
        let clear = self.clear || self.action == Action::Clear;
        let files = if clear { cache.clear()? } else { cache.files()? };
        let bytes = files.iter().map(|file| file.bytes).sum();
        let rows = files
            .iter()
            .map(|file| (file.path.file_name().unwrap_or_default().to_string_lossy(), file.bytes));
        let mut table = Table::new([Column::Text("file"), Column::Number("bytes")]);
        rows.clone().for_each(|(name, bytes)| table.push([name.into_owned(), bytes.to_string()]));

        let (folder, limit) = (cache.folder().display(), cache.limit());
        let held = format!("{}, {}", output::counted(files.len(), "file"), ByteSize(bytes));
        match self.output.format {
            Format::Table if clear => output::print(format_args!("{folder}: removed {held}"))?,
            Format::Table => {
                output::print(format_args!("{folder}: {held} of {}", ByteSize(limit)))?;
                if !files.is_empty() {
                    table.print()?;
                }
            }
            Format::Json => {
                let files: Vec<_> =
                    rows.map(|(name, bytes)| json!({ "file": name, "bytes": bytes })).collect();
                let object = json!({
                    "folder": folder.to_string(), "limit": limit, "bytes": bytes, "files": files, "cleared": clear,
                });
                output::print(format_args!("{object:#}"))?;
            }
            Format::Csv => table.print_csv()?,
        }
        Ok(Exit::Done)
    }
}
