//! Running long work beside the interpreter.
//!
//! The work runs on threads of its own. The calling thread waits without the GIL, and wakes to look
//! for Ctrl-C, to show progress, and to run whatever Python code the work asks for. So that code,
//! and its exceptions, are on the thread that made the call.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use jottle::commands::{Hooks, Report, Setup, Update};
use jottle::strategy::Strategy;
use jottle::{Error, ErrorKind, Remark, Result};
use pyo3::prelude::*;

use crate::callback::Callback;
use crate::messages::{Outcome, announce, raise};

/// How often the calling thread wakes.
const TICK: Duration = Duration::from_millis(100);

type Errand = Box<dyn FnOnce(Python) -> PyResult<()> + Send>;

/// The work's way to the calling thread.
#[derive(Clone)]
pub struct Caller(Sender<Errand>);

impl Caller {
    /// Runs `code` on the calling thread. Its exception stops the job, which then raises it.
    pub fn run<T: Send + 'static>(
        &self,
        code: impl FnOnce(Python) -> PyResult<T> + Send + 'static,
    ) -> Result<T> {
        let (sender, receiver) = mpsc::channel();
        let errand = move |py: Python| code(py).map(|value| drop(sender.send(value)));
        // An errand that fails or is not run drops its sender.
        let _ = self.0.send(Box::new(errand));
        receiver.recv().map_err(|_| Error::new(ErrorKind::Interrupted, "interrupted"))
    }
}

/// What the work and the calling thread share.
#[derive(Default)]
pub struct Job {
    /// Set on Ctrl-C, or once Python code has raised an exception.
    stop: AtomicBool,
    share_done: Mutex<Option<f64>>,
    /// The command's result, which an exception may follow.
    pub outcome: Mutex<Option<Outcome>>,
}

pub struct JobHooks<'a> {
    pub job: &'a Job,
    setup: &'a Setup,
    pub caller: Caller,
    strategies: HashMap<String, Callback>,
    has_bar: bool,
}

impl Hooks for JobHooks<'_> {
    fn remark(&self, remark: Remark) {
        // If a warning is raised as an exception, the job stops all the same.
        let _ = self.caller.run(move |py| announce(py, &remark));
    }

    fn shows_updates(&self) -> bool {
        self.has_bar
    }

    fn update(&self, update: Update) {
        match update {
            Update::Began { .. } => *lock(&self.job.share_done) = None,
            Update::Advanced { share, .. } => *lock(&self.job.share_done) = Some(share),
            Update::Status(_) | Update::Found(_) => {}
        }
    }

    fn interrupt(&self) -> Option<&AtomicBool> {
        Some(&self.job.stop)
    }

    fn result(&self, result: &dyn Report) {
        *lock(&self.job.outcome) = Some(Outcome::new(result, Some(self.setup.puzzle())));
    }

    fn own_strategy(&self, name: &str) -> Option<&dyn Strategy> {
        self.strategies.get(name).map(|callback| callback as _)
    }
}

impl Job {
    /// Runs `work` on the threads that `setup` asks for. Its hooks have `functions` for strategies.
    /// `on_tick` is called now and then with the share that is done, or `None`.
    ///
    /// Each call has its own pool. Threads do not survive a fork, so one that was kept would hang a
    /// child of `multiprocessing`; and Python code that the work waits for may start more work.
    pub fn run<T: Send>(
        &self,
        py: Python,
        setup: &Setup,
        functions: HashMap<String, Py<PyAny>>,
        on_tick: Option<&Bound<PyAny>>,
        work: impl FnOnce(&JobHooks) -> Result<T> + Send,
    ) -> PyResult<Result<T>> {
        let pool = setup.options().machine.thread_pool().map_err(|error| raise(py, &error))?;
        let (errands, inbox) = mpsc::channel::<Errand>();
        let (caller, inbox) = (Caller(errands), Mutex::new(inbox));
        let strategy = |(name, function)| (name, Callback::new(function, caller.clone()));
        let strategies = functions.into_iter().map(strategy).collect();
        let hooks = JobHooks { job: self, setup, caller, strategies, has_bar: on_tick.is_some() };

        std::thread::scope(|scope| {
            // The hooks are dropped at the work's end, which closes the inbox.
            let work = move || pool.install(move || work(&hooks));
            let worker = std::thread::Builder::new().spawn_scoped(scope, work)?;
            let mut raised = None;
            let mut last_tick = Instant::now();
            loop {
                let errand = match py.detach(|| lock(&inbox).recv_timeout(TICK)) {
                    Err(RecvTimeoutError::Disconnected) => break,
                    _ if raised.is_some() => continue,
                    received => received.ok(),
                };
                let mut woken =
                    py.check_signals().and_then(|()| errand.map_or(Ok(()), |errand| errand(py)));
                if let Some(on_tick) =
                    on_tick.filter(|_| woken.is_ok() && last_tick.elapsed() >= TICK)
                {
                    last_tick = Instant::now();
                    let share = *lock(&self.share_done);
                    woken = on_tick.call1((share,)).map(drop);
                }
                raised = woken.err();
                self.stop.store(raised.is_some(), Relaxed);
            }
            let result = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            raised.map_or(Ok(result), Err)
        })
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
