//! The integration tests, with a module for each subject. They are one program, since every further
//! program would have to be compiled and linked with the library by itself.
//!
//! `cargo test --test all trees::` runs those of one module. The tests share a process, so none may
//! change its environment variables or its working directory.

#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

mod bench;
mod cache;
mod certificates;
mod claims;
mod clues;
mod contract;
mod front_ends;
mod fuzz;
mod habits;
mod idle_options;
mod journals;
mod layout;
mod limits;
mod list_forms;
mod lists;
mod manners;
mod matrix;
mod node_counts;
mod objectives;
mod play;
mod review;
#[cfg(unix)]
mod signals;
mod solve;
mod spellings;
mod strategies;
mod sweep;
mod trees;
mod weights;
