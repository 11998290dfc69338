//! Memory that threads borrow and give back.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The bytes that are free.
pub struct Allowance(AtomicU64);

/// Bytes that are given back when this is dropped.
pub struct Loan<'a> {
    from: &'a Allowance,
    bytes: u64,
}

impl Allowance {
    pub fn new(bytes: u64) -> Self {
        Self(AtomicU64::new(bytes))
    }

    pub fn borrow(&self, bytes: u64) -> Option<Loan<'_>> {
        self.spend(bytes).then(|| Loan { from: self, bytes })
    }

    /// Takes bytes for good, if there are so many.
    pub fn spend(&self, bytes: u64) -> bool {
        self.0.fetch_update(Relaxed, Relaxed, |free| free.checked_sub(bytes)).is_ok()
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.from.0.fetch_add(self.bytes, Relaxed);
    }
}
