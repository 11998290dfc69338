//! Results for people and programs: the JSON contract as types.
//!
//! Each command's result is a [`Report`]. Its fields are those of the JSON, in their order, so a
//! field may be added but never renamed, moved or removed. Fields that serde skips are free.

#![allow(missing_docs, reason = "most fields are the JSON's, whose terms docs/commands.md defines")]

// What the reports are made of.
mod figure;
mod histogram;
mod output_file;
mod puzzle_summary;
mod report;
mod table;
mod used_paths;

// What front ends share on the way to a result.
mod recorded;
mod solve_options;

// A file for each result.
mod bench;
mod cache;
mod games;
mod rank;
mod review;
mod score;
mod share_done;
mod sheet;
mod standings;
mod sweep;
mod verify;
mod words;

pub use bench::{BenchReport, Timing};
pub use cache::{CacheReport, CachedFile};
pub use figure::Figure;
pub use games::{GameRecord, GamesReport};
pub use histogram::Histogram;
pub use puzzle_summary::PuzzleSummary;
pub use rank::{OneStepScores, RankReport, RankedGuess, Score};
pub use recorded::{Overrides, recorded_lists, recorded_position, recorded_puzzle};
pub use report::Report;
pub use review::{Judgement, ReviewReport, ReviewedTurn};
pub use score::ScoreReport;
pub use sheet::{SheetEffort, SheetReport, SheetRow};
pub use solve_options::SolveOptions;
pub use standings::{Asked, Doubt, Standing, Standings, Verdict};
pub use sweep::{Figures, RunResult, Spread, SweepReport, TrialResult};
pub use table::{Column, Table};
pub use verify::VerifyReport;
pub use words::{ListedWord, WordsReport};
pub use {output_file::OutputFile, used_paths::UsedPaths};
