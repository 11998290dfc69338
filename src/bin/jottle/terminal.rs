//! Leaving the terminal usable if the process ends in the middle of a prompt.

use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static IS_RAW: AtomicBool = AtomicBool::new(false);

/// Runs `edit`, which has the terminal in raw mode until it returns.
pub fn while_raw<T>(edit: impl FnOnce() -> T) -> T {
    IS_RAW.store(true, Relaxed);
    let result = edit();
    IS_RAW.store(false, Relaxed);
    result
}

/// Undoes raw mode. The line editor cannot be told to from another thread.
pub fn restore() {
    if cfg!(unix) && IS_RAW.load(Relaxed) {
        let _ = Command::new("stty").arg("sane").status();
    }
}
