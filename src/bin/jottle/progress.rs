//! The progress bar, which is drawn on stderr if that is a terminal.

use std::fmt::Write;
use std::io::{self, IsTerminal};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{FormattedDuration, HumanDuration, ProgressBar, ProgressState, ProgressStyle};
use jottle::commands::Update;

/// The bar's length. Steps differ in cost, so it shows a share of this and not the steps.
const WHOLE: u64 = 1_000_000;

/// The task that is being shown.
static TASK: Mutex<Option<Task>> = Mutex::new(None);

struct Task {
    bar: ProgressBar,
    is_timed: bool,
}

pub fn is_shown() -> bool {
    io::stderr().is_terminal()
}

/// A task starts as a spinner, or as a countdown if it is timed. The spinner becomes a bar once the
/// task tells of its steps.
pub fn update(update: Update) {
    let mut task = lock();
    match (update, &*task) {
        (Update::Began { task: name, time_limit }, _) => {
            task.take().inspect(|old| old.bar.finish_and_clear());
            *task = is_shown().then(|| begin(name, time_limit));
        }
        (_, None) | (Update::Advanced { .. }, Some(Task { is_timed: true, .. })) => {}
        (Update::Advanced { done, of, share }, Some(Task { bar, .. })) => {
            if bar.length().is_none() {
                bar.set_length(WHOLE);
                bar.set_style(style("{bar:16} {prefix}{eta}  {wide_msg}").with_key("eta", eta));
            }
            bar.set_prefix(format!("{done}/{of}"));
            bar.set_position((share * WHOLE as f64) as u64);
        }
        (Update::Status(status), Some(Task { bar, is_timed: true })) => {
            bar.set_prefix(status.to_owned());
        }
        (Update::Status(status), Some(Task { bar, .. })) => bar.set_message(status.to_owned()),
        (Update::Found(found), Some(Task { bar, is_timed })) => {
            if *is_timed {
                bar.println(format!("{:6.1} s  {found}", bar.elapsed().as_secs_f64()));
            }
            bar.set_message(format!("best so far: {found}"));
        }
    }
}

fn begin(name: &str, time_limit: Option<Duration>) -> Task {
    let bar = ProgressBar::no_length();
    match time_limit {
        Some(limit) => {
            let left = move |state: &ProgressState, out: &mut dyn Write| {
                let _ = write!(out, "{}", FormattedDuration(limit.saturating_sub(state.elapsed())));
            };
            bar.set_style(
                style("{spinner} {left} left, {prefix}  {wide_msg}").with_key("left", left),
            );
            bar.set_prefix(name.to_owned());
        }
        None => {
            bar.set_style(style("{spinner} {elapsed}  {wide_msg}"));
            bar.set_message(name.to_owned());
        }
    }
    bar.enable_steady_tick(Duration::from_millis(200));
    Task { bar, is_timed: time_limit.is_some() }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is valid")
}

/// Until something is done, there is nothing to estimate the time left from.
fn eta(state: &ProgressState, out: &mut dyn Write) {
    if state.pos() > 0 {
        let _ = write!(out, ", {:#} left", HumanDuration(state.eta()));
    }
}

/// Takes the bar away, before something else is printed in its place.
pub fn clear() {
    lock().take().inspect(|task| task.bar.finish_and_clear());
}

/// Hides the bar while `write` uses the terminal.
pub fn suspend<T>(write: impl FnOnce() -> T) -> T {
    match &*lock() {
        Some(task) => task.bar.suspend(write),
        None => write(),
    }
}

fn lock() -> MutexGuard<'static, Option<Task>> {
    TASK.lock().unwrap_or_else(PoisonError::into_inner)
}
