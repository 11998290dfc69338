//! Ctrl-C and SIGTERM, and giving up on work that cannot look for them.
//!
//! A signal ends the process at once, unless the work is [`held`] because it has something to keep
//! or to clear away. Then the signal only sets the [`flag`], for the library to heed.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};
use std::{process, thread};

use jottle::commands::{Stretch, gave_up};

use crate::{Exit, output, progress};

/// How long work may go on after a signal or a deadline, if the process is to end within a second.
const GRACE: Duration = Duration::from_millis(800);

/// How often work is looked in on. It always gets this long, which is enough for a usual tree.
const TICK: Duration = Duration::from_millis(100);

/// Signals closer together than this are one request: `timeout`, for one, sends each twice.
const ECHO: Duration = Duration::from_millis(500);

static FLAG: AtomicBool = AtomicBool::new(false);
static IS_RAW: AtomicBool = AtomicBool::new(false);
static FIRST_SIGNAL: OnceLock<Instant> = OnceLock::new();

/// Whether the work is held. No signal ends the process while this is locked.
static IS_HELD: Mutex<bool> = Mutex::new(false);

/// Starts listening. If that fails, the signals end the process as they would any other.
#[cfg(unix)]
pub fn listen() {
    use signal_hook::consts::{SIGINT, SIGTERM};
    let (listening, has_begun) = mpsc::channel::<()>();
    // The thread takes the signals itself, so that none is taken if it cannot be started.
    let _ = thread::Builder::new().spawn(move || {
        let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]) else {
            return;
        };
        drop(listening);
        signals.forever().for_each(|_| on_signal());
    });
    let _ = has_begun.recv();
}

#[cfg(not(unix))]
pub fn listen() {
    let _ = ctrlc::set_handler(on_signal);
}

fn on_signal() {
    let is_second = FIRST_SIGNAL.get_or_init(Instant::now).elapsed() > ECHO;
    FLAG.store(true, Relaxed);
    let is_held = lock();
    if !*is_held || is_second {
        end(Exit::Interrupted);
    }
}

fn lock() -> MutexGuard<'static, bool> {
    IS_HELD.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends the process from any thread.
pub fn end(exit: Exit) -> ! {
    restore_terminal();
    // Suspending keeps a spinner from drawing over the prompt of the shell.
    progress::suspend(|| process::exit(exit as i32))
}

/// Set once a signal has come.
pub fn flag() -> &'static AtomicBool {
    &FLAG
}

pub fn has_come() -> bool {
    FLAG.load(Relaxed)
}

/// Runs `work`, during which it takes a second signal to end the process.
pub fn held<T>(work: impl FnOnce() -> T) -> T {
    *lock() = true;
    let result = work();
    // Work that was interrupted has a result to print, which an echo of the signal must not cost.
    *lock() = has_come();
    result
}

/// Waits for a line in the middle of held work. Meanwhile a signal ends the process, and first undoes
/// the line editor's raw mode if that `is_raw`.
pub fn while_waiting<T>(is_raw: bool, wait: impl FnOnce() -> T) -> T {
    *lock() = false;
    if has_come() {
        end(Exit::Interrupted);
    }
    IS_RAW.store(is_raw, Relaxed);
    let line = wait();
    IS_RAW.store(false, Relaxed);
    *lock() = true;
    line
}

/// The line editor cannot be told to leave raw mode from another thread.
fn restore_terminal() {
    if cfg!(unix) && IS_RAW.load(Relaxed) {
        let _ = process::Command::new("stty").arg("sane").status();
    }
}

/// Runs `work` that does not look at the flag, as its `stretch` allows.
pub fn guard<T>(stretch: Stretch, work: impl FnOnce() -> T) -> T {
    let Stretch::Abandonable { loss, deadline } = stretch else {
        // Even a second signal waits for a file, so that no draft is left behind.
        let _lock = lock();
        return work();
    };
    let is_overdue = |time: Option<&Instant>| time.is_some_and(|time| time.elapsed() > GRACE);
    let (working, finished) = mpsc::channel::<()>();
    let watch = move || {
        while finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            if is_overdue(FIRST_SIGNAL.get()) || is_overdue(deadline.as_ref()) {
                output::error(gave_up(loss, has_come()).message());
                end(if has_come() { Exit::Interrupted } else { Exit::BadInput });
            }
        }
    };
    thread::scope(|scope| {
        // Without a thread to watch it, the work just runs to its end.
        let _ = thread::Builder::new().spawn_scoped(scope, watch);
        let _working = working;
        work()
    })
}
