//! Small texts that are kept in memory, where there is no disk for a cache.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

/// What has been found about openings. Puzzles share one, and it passes between programs as JSON.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Shelf(Mutex<BTreeMap<String, String>>);

impl Shelf {
    pub(crate) fn get(&self, key: u128) -> Option<String> {
        self.texts().get(&format!("{key:032x}")).cloned()
    }

    pub(crate) fn put(&self, key: u128, text: String) {
        self.texts().insert(format!("{key:032x}"), text);
    }

    fn texts(&self) -> MutexGuard<'_, BTreeMap<String, String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
