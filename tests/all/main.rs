//! The integration tests, with a module for each subject. They are one program, since every further
//! program would have to be compiled and linked with the library by itself.
//!
//! `cargo test --test all trees::` runs those of one module. The tests share a process, so none may
//! change its environment variables or its working directory.
//!
//! The proofs on whole lists are ignored, as they need a release build. .ci/run runs those that then
//! take seconds. The rest take minutes, and are in modules named `long`. This runs them all:
//! `cargo test --release --test all -- --ignored`.

#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

mod absurdle;
mod bench;
mod boards;
mod cache;
mod certificates;
mod claims;
mod clues;
mod defaults;
mod front_ends;
mod fuzz;
mod gzip;
mod habits;
mod idle_options;
mod journals;
mod layout;
mod limits;
mod list_forms;
mod list_properties;
mod lists;
mod manners;
mod matrix;
mod migration;
mod node_counts;
mod objectives;
mod output;
mod own_rule;
mod pegs;
mod play;
mod review;
mod review_games;
mod revision;
#[cfg(unix)]
mod signals;
mod solve;
mod spellings;
mod strategies;
mod sums;
mod sweep;
mod trees;
mod weights;
