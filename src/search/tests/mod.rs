//! The search against a brute-force solver, on seeded random puzzles.

mod brute_force;
mod checks;
mod large;
mod limits;
mod openings;
mod positions;
mod small;
