//! What `solve` shows while it searches.

use std::sync::Mutex;

use indicatif::ProgressBar;
use jottle::Position;
use jottle::report::SolveOptions;
use jottle::search::{Progress, Row, Search, Solution};

use crate::progress;

/// Shows a search's progress, and under a time limit each better strategy as it is found.
pub struct Watcher<'a> {
    position: &'a Position<'a>,
    bar: ProgressBar,
    options: &'a SolveOptions,
    /// The longest game and the total of the best guess so far.
    best: Mutex<Option<(Option<u32>, u64)>>,
}

impl<'a> Watcher<'a> {
    pub fn new(position: &'a Position, options: &'a SolveOptions) -> Self {
        let bar = options.time_limit.map_or_else(progress::share_bar, progress::countdown);
        Self { position, bar, options, best: Mutex::default() }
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
        let is_timed = self.options.time_limit.is_some();
        if is_timed {
            self.bar.set_prefix(
                progress.beam.map_or("proving".to_owned(), |width| format!("beam {width}")),
            );
        } else if progress.done.is_multiple_of(progress.of.div_ceil(5000)) {
            let share = self.options.share_done(progress);
            progress::set_share(&self.bar, progress.done, progress.of, share);
        }
        let Some(row @ Row { worst, .. }) = progress.best else { return };
        let Some(total) = row.total.or(row.losses) else { return };
        let Ok(mut best) = self.best.lock() else { return };
        if best.is_none_or(|best| (worst, total) < best) {
            *best = Some((worst, total));
            let found = self.describe(row, total);
            if is_timed {
                self.bar.println(format!("{:6.1} s  {found}", self.bar.elapsed().as_secs_f64()));
            }
            self.bar.set_message(format!("best so far: {found}"));
        }
    }

    /// A row whose `value` is its total, or its losses.
    fn describe(&self, row: Row, value: u64) -> String {
        let spell = |word| self.position.puzzle().spell(word);
        let words: Vec<_> = [row.guess].into_iter().chain(row.second).map(spell).collect();
        let words = words.join(",");
        if row.losses.is_some() {
            return format!("{words} loses {value}");
        }
        let mean = value as f64 / f64::from(self.position.weight());
        let worst = row.worst.map_or(String::new(), |worst| format!(", worst {worst}"));
        format!("{words} {value} (mean {mean:.4}{worst})")
    }
}
