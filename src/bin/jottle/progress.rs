//! Progress bars, drawn on stderr if that is a terminal.

use std::sync::LazyLock;
use std::time::Duration;

use indicatif::{
    FormattedDuration, HumanDuration, MultiProgress, ProgressBar, ProgressFinish, ProgressState,
    ProgressStyle,
};

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// The length of a [`share_bar`].
const WHOLE: u64 = 1_000_000;

/// A bar of `steps` steps, with the time left and a message. It vanishes when it is dropped.
pub fn bar(steps: u64) -> ProgressBar {
    show(ProgressBar::new(steps), style("{bar:16} {pos}/{len}{eta}  {wide_msg}"))
}

/// A bar that shows a share of the work, for steps that differ in cost. [`set_share`] moves it.
pub fn share_bar() -> ProgressBar {
    let bar = show(ProgressBar::new(WHOLE), style("{bar:16} {prefix}{eta}  {wide_msg}"));
    bar.with_prefix("starting")
}

/// Shows that `done` steps of `steps` are done, and that they were `share` of the work.
pub fn set_share(bar: &ProgressBar, done: usize, steps: usize, share: f64) {
    bar.set_prefix(format!("{done}/{steps}"));
    bar.set_position((share * WHOLE as f64) as u64);
}

/// The time left until `limit`, with a prefix and a message.
pub fn countdown(limit: Duration) -> ProgressBar {
    let left = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = write!(out, "{}", FormattedDuration(limit.saturating_sub(state.elapsed())));
    };
    show(
        ProgressBar::no_length(),
        style("{spinner} {left} left, {prefix}  {wide_msg}").with_key("left", left),
    )
}

/// A message, for work of unknown length.
pub fn spinner() -> ProgressBar {
    show(ProgressBar::no_length(), style("{spinner} {wide_msg}"))
}

/// The time spent, for a search that a person is waiting on.
pub fn thinking() -> ProgressBar {
    show(ProgressBar::no_length(), style("{spinner} thinking, {elapsed}"))
}

fn style(template: &str) -> ProgressStyle {
    // Until something is done, there is nothing to estimate the time left from.
    let eta = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        if state.pos() > 0 {
            let _ = write!(out, ", {:#} left", HumanDuration(state.eta()));
        }
    };
    ProgressStyle::with_template(template).expect("the template is valid").with_key("eta", eta)
}

fn show(bar: ProgressBar, style: ProgressStyle) -> ProgressBar {
    let bar = BARS.add(bar.with_style(style)).with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}

/// Hides the bars while `write` uses the terminal.
pub fn suspend<T>(write: impl FnOnce() -> T) -> T {
    BARS.suspend(write)
}
