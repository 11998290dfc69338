//! How far a search has come, for a progress bar.

use super::solve_options::SolveOptions;
use crate::search::Progress;

impl SolveOptions {
    /// About how much of its work the search has done, from 0 to 1.
    pub fn share_done(&self, progress: Progress) -> f64 {
        // It must value so many guesses exactly, and only has to dismiss the others.
        let valued =
            if self.bound.is_some() { 1 } else { self.top.unwrap_or(self.guess.len().max(1)) };
        work(progress.done, valued) / work(progress.of, valued)
    }
}

/// The work of a search's first `done` guesses, in exact values, if the first `valued` need one.
///
/// The promising guesses come first, and each later one is dismissed sooner. Measured on the
/// built-in lists, the work then grows about as the cube root of their number.
fn work(done: usize, valued: usize) -> f64 {
    let (done, valued) = (done as f64, valued as f64);
    // The second curve leaves the first at the same height and slope.
    if done <= valued { done } else { valued * (3.0 * (done / valued).cbrt() - 2.0) }
}

#[cfg(test)]
mod tests {
    use super::work;

    #[test]
    fn work_is_even_for_exact_values_and_front_loaded_in_a_proof() {
        let share = |done, valued| work(done, valued) / work(10_000, valued);
        assert!((share(2500, usize::MAX) - 0.25).abs() < 1e-9);
        assert!((0.4..0.5).contains(&share(1000, 1)));
        for valued in [1, 200, usize::MAX] {
            assert!((0..=10_000).map(|done| share(done, valued)).is_sorted_by(|a, b| a < b));
        }
    }
}
