use anyhow::{Context, Result};
use bytesize::ByteSize;
use clap::{Args, ValueEnum};
use jottle::report::{CacheReport, Report};
use jottle::wording::counted;

use crate::exit::Exit;
use crate::options::CacheOptions;
use crate::output::{self, FormatOption};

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
        let report = if clear { CacheReport::clear(&cache)? } else { CacheReport::show(&cache)? };
        self.output.format.print(&report, || print(&report))?;
        Ok(Exit::Done)
    }
}

fn print(report: &CacheReport) -> Result<()> {
    let folder = &report.folder;
    let held = format!("{}, {}", counted(report.files.len(), "file"), ByteSize(report.bytes));
    if report.cleared {
        return output::print(format_args!("{folder}: removed {held}"));
    }
    output::print(format_args!("{folder}: {held} of {}", ByteSize(report.limit)))?;
    if !report.files.is_empty() {
        output::print_table(&report.table())?;
    }
    Ok(())
}
