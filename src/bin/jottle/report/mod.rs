//! A sweep's trials for people and programs: on stdout, as a file of games, and as a page.

mod bins;
mod games;
mod page;
mod panel;
mod rank_chart;
mod summary;

use std::path::Path;

pub use games::GamesFormat;
pub use page::page;
pub use summary::print;

/// The end of a file's name, in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A share as a percentage, which reads 100% only if nothing is missing.
fn percentage(share: f64) -> String {
    format!("{:.2}%", if share < 1.0 { (100.0 * share).min(99.99) } else { 100.0 })
}
