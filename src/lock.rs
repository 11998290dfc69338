//! Locking what threads share.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks data that is whole at every moment, so that another thread's panic cannot spoil it.
#[inline]
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
