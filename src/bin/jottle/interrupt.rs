//! Ctrl-C and SIGTERM, and giving up on work that cannot look for them.
//!
//! A signal ends the process at once, unless a [`Hold`] says that there is something to keep or to
//! clear away. Then it only sets the [`flag`], for the library to heed.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};
use std::{fs, process, thread};

use jottle::OutputFile;

use crate::exit::Exit;
use crate::{output, progress, terminal};

/// How long work may go on after a signal or a deadline, if the process is to end within a second.
const GRACE: Duration = Duration::from_millis(800);

/// How often work is looked in on. It always gets this long, which is enough for a usual tree.
const TICK: Duration = Duration::from_millis(100);

/// Signals closer together than this are one request: `timeout`, for one, sends each twice.
const ECHO: Duration = Duration::from_millis(500);

static FLAG: AtomicBool = AtomicBool::new(false);
static FIRST_SIGNAL: OnceLock<Instant> = OnceLock::new();

/// The number of holds. No signal ends the process while this is locked.
static HOLDS: Mutex<usize> = Mutex::new(0);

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
    let holds = holds();
    if *holds == 0 || is_second {
        end(Exit::Interrupted);
    }
}

fn holds() -> MutexGuard<'static, usize> {
    HOLDS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends the process from any thread.
pub fn end(exit: Exit) -> ! {
    terminal::restore();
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

/// While one lives, it takes a second signal to end the process.
#[must_use]
pub struct Hold(());

pub fn hold() -> Hold {
    *holds() += 1;
    Hold(())
}

impl Drop for Hold {
    fn drop(&mut self) {
        *holds() -= 1;
    }
}

/// Writes a file. Even a second signal waits for that, so that no draft is left behind.
pub fn write(file: &OutputFile, contents: &[u8]) -> jottle::Result<()> {
    // A pipe has no draft, and its reader may never come.
    let has_draft = !fs::metadata(file.path()).is_ok_and(|about| !about.is_file());
    let _lock = has_draft.then(holds);
    file.write(contents)
}

/// Runs `work`, which must leave nothing to clear away. If it outlasts a signal or the `deadline`,
/// the process ends with an error that says `loss`.
pub fn or_give_up<T>(deadline: Option<Instant>, loss: &str, work: impl FnOnce() -> T) -> T {
    let is_overdue = |time: Option<&Instant>| time.is_some_and(|time| time.elapsed() > GRACE);
    let (working, finished) = mpsc::channel::<()>();
    let watch = move || {
        while finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            if is_overdue(FIRST_SIGNAL.get()) || is_overdue(deadline.as_ref()) {
                output::error(explain(loss));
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

/// The message for a `loss` to a signal, if one has come, and otherwise to the time limit.
pub fn explain(loss: &str) -> String {
    let why = if has_come() { "interrupted" } else { "the time ran out; raise --time-limit" };
    format!("{loss}: {why}")
}
