//! The search against a brute-force solver, on seeded random puzzles.

mod brute_force;
mod certificates;
#[allow(dead_code, reason = "it is a whole program")]
#[path = "../../bin/jottle-check/main.rs"]
mod checker;
mod checks;
mod large;
mod limits;
mod recall;
mod small;
mod symmetry;
