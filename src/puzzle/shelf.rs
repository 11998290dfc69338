//! Small texts that are kept in memory, where there is no disk for a cache.

use std::collections::BTreeMap;
use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use crate::lock::lock;

/// What has been found about openings. Puzzles share one, and it passes between programs as JSON.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Shelf(Mutex<BTreeMap<String, String>>);

impl Shelf {
    pub(crate) fn get(&self, key: u128) -> Option<String> {
        lock(&self.0).get(&format!("{key:032x}")).cloned()
    }

    pub(crate) fn put(&self, key: u128, text: String) {
        lock(&self.0).insert(format!("{key:032x}"), text);
    }
}
