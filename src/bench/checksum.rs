//! One number by which another program can show that it makes the same matrix.

use crate::{Puzzle, Result};

/// The sum of each reply's number times its place in the matrix, modulo 2⁶⁴. Places count from 1,
/// by guess and then by answer.
///
/// # Errors
/// If the matrix passes the puzzle's memory ceiling.
pub fn checksum(puzzle: &Puzzle) -> Result<u64> {
    let mut sum = 0_u64;
    let mut place = 0_u64;
    puzzle.matrix()?.for_each_guess(|_, replies| {
        for &reply in replies {
            place += 1;
            sum = sum.wrapping_add(place.wrapping_mul(reply.into()));
        }
    });
    Ok(sum)
}
