//! A file for each command.

pub mod assist;
pub mod bench;
pub mod cache;
pub mod completions;
pub mod matrix;
pub mod merge;
pub mod play;
pub mod rank;
pub mod review;
pub mod score;
pub mod sheet;
pub mod solve;
pub mod sweep;
pub mod verify;
pub mod words;
