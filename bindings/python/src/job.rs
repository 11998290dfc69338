//! Running long work beside the interpreter.
//!
//! The work runs on threads of its own. The calling thread waits without the GIL, and wakes to look
//! for Ctrl-C, to show progress, and to run whatever Python code the work asks for. So that code,
//! and its exceptions, are on the thread that made the call.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use jottle::{Error, ErrorKind, Message, Remark, Result};
use pyo3::prelude::*;

use crate::errors::{raise, word};

/// How often the calling thread wakes.
const TICK: Duration = Duration::from_millis(100);

type Errand = Box<dyn FnOnce(Python) -> PyResult<()> + Send>;

/// What work can ask of the thread that waits for it.
pub struct Job<'a> {
    /// Set on Ctrl-C, or once Python code has raised an exception.
    pub stop: &'a AtomicBool,
    share_done: &'a Mutex<Option<f64>>,
    errands: Sender<Errand>,
}

impl Job<'_> {
    /// Says how much of the work is done, from 0 to 1.
    pub fn set_share(&self, share: f64) {
        *lock(self.share_done) = Some(share);
    }

    /// Runs `code` on the calling thread. Its exception stops the job, which then raises it.
    pub fn in_python<T: Send + 'static>(
        &self,
        code: impl FnOnce(Python) -> PyResult<T> + Send + 'static,
    ) -> Result<T> {
        let (sender, receiver) = mpsc::channel();
        let errand = move |py: Python| code(py).map(|value| drop(sender.send(value)));
        // An errand that fails or is not run drops its sender.
        let _ = self.errands.send(Box::new(errand));
        receiver.recv().map_err(|_| Error::new(ErrorKind::Interrupted, "interrupted"))
    }

    /// Hands a note or a warning to `jottle._notices`.
    pub fn notify(&self, notice: &Remark) {
        let notice = notice.clone();
        // If a warning is raised as an exception, the job stops all the same.
        let _ = self.in_python(move |py| announce(py, &notice));
    }

    pub fn note(&self, text: impl Into<String>) {
        self.notify(&Remark::Note(Message::new(text)));
    }
}

pub fn announce(py: Python, notice: &Remark) -> PyResult<()> {
    let (function, message) = match notice {
        Remark::Note(message) => ("note", message),
        Remark::Warning(message) => ("warn", message),
    };
    py.import("jottle._notices")?.call_method1(function, (word(message),)).map(drop)
}

/// Runs `work` on so many `threads`, or one for each core. `on_tick` is called now and then with
/// the share that is done, or `None`.
///
/// Each call has its own pool. Threads do not survive a fork, so one that was kept would hang a
/// child of `multiprocessing`; and Python code that the work waits for may start more work.
pub fn run<T: Send>(
    py: Python,
    threads: Option<usize>,
    on_tick: Option<&Bound<PyAny>>,
    work: impl FnOnce(&Job) -> Result<T> + Send,
) -> PyResult<T> {
    let no_threads = |error: &dyn std::fmt::Display| {
        raise(
            py,
            &Error::new(
                ErrorKind::Other,
                format!("cannot start threads: {error}; threads= asks for fewer"),
            ),
        )
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build();
    let pool = pool.map_err(|error| no_threads(&error))?;
    let (stop, share_done) = (AtomicBool::new(false), Mutex::new(None));
    let (errands, inbox) = mpsc::channel::<Errand>();
    let job = Job { stop: &stop, share_done: &share_done, errands };
    let inbox = Mutex::new(inbox);

    std::thread::scope(|scope| {
        // The job is dropped with the work's end, which closes the inbox.
        let worker = std::thread::Builder::new()
            .spawn_scoped(scope, move || pool.install(move || work(&job)));
        let worker = worker.map_err(|error| no_threads(&error))?;
        let mut raised = None;
        let mut last_tick = Instant::now();
        loop {
            let errand = match py.detach(|| lock(&inbox).recv_timeout(TICK)) {
                Err(RecvTimeoutError::Disconnected) => break,
                _ if raised.is_some() => continue,
                received => received.ok(),
            };
            let mut outcome =
                py.check_signals().and_then(|()| errand.map_or(Ok(()), |errand| errand(py)));
            if let Some(on_tick) =
                on_tick.filter(|_| outcome.is_ok() && last_tick.elapsed() >= TICK)
            {
                last_tick = Instant::now();
                let share = *lock(&share_done);
                outcome = on_tick.call1((share,)).map(drop);
            }
            raised = outcome.err();
            stop.store(raised.is_some(), Relaxed);
        }
        let result = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        raised.map_or_else(|| result.map_err(|error| raise(py, &error)), Err)
    })
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
