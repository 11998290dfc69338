//! What `solve` shows while it searches.

use std::sync::Mutex;
use std::time::Duration;

use indicatif::ProgressBar;
use jottle::Position;
use jottle::search::{Progress, Row, Search, Solution};

use crate::progress;

/// Shows a search's progress, and under a time limit each better strategy as it is found.
pub struct Watcher<'a> {
    position: &'a Position<'a>,
    bar: ProgressBar,
    is_timed: bool,
    /// How many guesses get an exact value.
    valued: usize,
    /// The longest game and the total of the best guess so far.
    best: Mutex<Option<(Option<u32>, u32)>>,
}

impl<'a> Watcher<'a> {
    pub fn new(position: &'a Position, time_limit: Option<Duration>, valued: usize) -> Self {
        let bar = time_limit.map_or_else(progress::share_bar, progress::countdown);
        Self { position, bar, is_timed: time_limit.is_some(), valued, best: Mutex::default() }
    }

    /// Runs the search.
    pub fn watch(&self, search: Search) -> jottle::Result<Solution> {
        let on_progress = |progress| self.show(progress);
        let search = if self.bar.is_hidden() { search } else { search.on_progress(&on_progress) };
        let solution = search.run();
        self.bar.finish_and_clear();
        solution
    }

    fn show(&self, progress: Progress) {
        if self.is_timed {
            self.bar.set_prefix(
                progress.beam.map_or("proving".to_owned(), |width| format!("beam {width}")),
            );
        } else if progress.done.is_multiple_of(progress.of.div_ceil(5000)) {
            let share = work(progress.done, self.valued) / work(progress.of, self.valued);
            progress::set_share(&self.bar, progress.done, progress.of, share);
        }
        let Some(row @ Row { worst, .. }) = progress.best else { return };
        let Some(total) = row.total.or(row.losses) else { return };
        let Ok(mut best) = self.best.lock() else { return };
        if best.is_none_or(|best| (worst, total) < best) {
            *best = Some((worst, total));
            let found = self.describe(row, total);
            if self.is_timed {
                self.bar.println(format!("{:6.1} s  {found}", self.bar.elapsed().as_secs_f64()));
            }
            self.bar.set_message(format!("best so far: {found}"));
        }
    }

    /// A row whose `value` is its total, or its losses.
    fn describe(&self, row: Row, value: u32) -> String {
        let spell = |word| self.position.puzzle().spell(word);
        let words: Vec<_> = [row.guess].into_iter().chain(row.second).map(spell).collect();
        let words = words.join(",");
        if row.losses.is_some() {
            return format!("{words} loses {value}");
        }
        let mean = f64::from(value) / f64::from(self.position.weight());
        let worst = row.worst.map_or(String::new(), |worst| format!(", worst {worst}"));
        format!("{words} {value} (mean {mean:.4}{worst})")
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
