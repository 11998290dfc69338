//! How a front end follows a command while it runs.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use super::report::Report;
use crate::boards::Boards;
use crate::strategy::Strategy;
use crate::{Error, Message, Position, Remark};

/// What a command calls while it runs, from any thread. A front end writes just the methods that it
/// has a use for, and `()` writes none.
pub trait Hooks: Send + Sync {
    /// Takes a note or a warning.
    fn remark(&self, _remark: Remark) {}

    /// Whether anybody sees the updates. If not, a search spares itself the work of making them.
    fn shows_updates(&self) -> bool {
        false
    }

    /// Hears how far the work has come.
    fn update(&self, _update: Update) {}

    /// The flag that tells the command to stop, and to keep what it can.
    fn interrupt(&self) -> Option<&AtomicBool> {
        None
    }

    /// Takes the result before the command writes its files. Those can take long or fail, and the
    /// result is then not lost.
    fn result(&self, _result: &dyn Report) {}

    /// The caller's own strategy of this name, for a sweep or a ranking.
    fn own_strategy(&self, _name: &str) -> Option<&dyn Strategy> {
        None
    }

    /// Calls `work`, once. A front end that can end the process learns from `stretch` when it may.
    fn guard(&self, _stretch: Stretch, work: &mut dyn FnMut()) {
        work();
    }
}

impl Hooks for () {}

/// News of a command's progress.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Update<'a> {
    /// A task begins, and the one before it is over.
    Began {
        /// What it is, as in `writing the certificate`.
        task: &'a str,
        /// The longest that it will take, if it is timed.
        time_limit: Option<Duration>,
    },
    /// Some of its steps are done.
    Advanced {
        /// The steps that are done.
        done: usize,
        /// The steps in all.
        of: usize,
        /// About how much of the work that was, from 0 to 1. Steps may differ much in cost.
        share: f64,
    },
    /// What it is doing now, as in `beam 8`.
    Status(&'a str),
    /// It has found a better strategy than any so far, as in `tarse 7883 (mean 3.4140)`.
    Found(&'a str),
}

/// A stretch of work that does not look at the interrupt.
#[derive(Clone, Copy, Debug)]
pub enum Stretch<'a> {
    /// A file is being written. Ending the process now would leave its draft behind.
    Writing,
    /// The work leaves nothing to clear away, so the process may end if it outlasts the interrupt
    /// or the deadline. [`gave_up`] words the error for that.
    Abandonable {
        /// What is then lost, as in `the tree was not written to best.json`.
        loss: &'a str,
        /// When the time limit runs out.
        deadline: Option<Instant>,
    },
}

/// The error for a `loss` that was due to the interrupt, or else to the time limit.
pub fn gave_up(loss: &str, was_interrupted: bool) -> Error {
    if was_interrupted {
        return Error::bad_input(format!("{loss}: interrupted"));
    }
    Error::out_of_time(format!("{loss}: the time ran out"))
}

impl dyn Hooks + '_ {
    pub(super) fn note(&self, text: impl Into<String>) {
        self.remark(Remark::Note(Message::new(text)));
    }

    pub(super) fn begin(&self, task: &str) {
        self.update(Update::Began { task, time_limit: None });
    }

    pub(super) fn is_interrupted(&self) -> bool {
        self.interrupt().is_some_and(|flag| flag.load(Relaxed))
    }

    /// Makes work on `position` heed the interrupt.
    pub fn watch<'p>(&'p self, position: Position<'p>) -> Position<'p> {
        match self.interrupt() {
            Some(flag) => position.interrupt(flag),
            None => position,
        }
    }

    /// The same for several boards.
    pub(super) fn watch_boards<'p>(&'p self, boards: Boards<'p>) -> Boards<'p> {
        self.interrupt().into_iter().fold(boards, Boards::interrupt)
    }

    /// As [`Hooks::guard`], for work that has a result.
    pub(super) fn guarded<T>(&self, stretch: Stretch, work: impl Fn() -> T) -> T {
        let mut result = None;
        self.guard(stretch, &mut || result = Some(work()));
        result.expect("a guard calls its work")
    }
}
