//! The profiles of the supersets that a frame's guesses have asked for.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use super::key::Key;
use crate::kernels::{BLOCK, Peak, Profile, Shape};

/// A cache of supersets, which is emptied when it has grown to its `bytes`.
pub struct SupersetCache {
    sets: RwLock<HashMap<Key, Arc<Superset>>>,
    most: usize,
    pub bytes: u64,
}

pub struct Superset {
    size: usize,
    /// The rows of scanning that it could have saved so far.
    demand: AtomicUsize,
    profile: OnceLock<Profile>,
}

impl SupersetCache {
    pub fn new(shape: Shape, bytes: u64) -> Self {
        // The map may be half empty, and the allocator adds its own words to the two allocations.
        let entry = 2 * size_of::<(Key, usize)>() + size_of::<Superset>() + 48;
        let each = entry + shape.lanes.div_ceil(BLOCK) * size_of::<Peak>();
        Self { sets: RwLock::default(), most: (bytes / each as u64) as usize, bytes }
    }

    pub fn get(&self, key: Key, size: impl FnOnce() -> usize) -> Arc<Superset> {
        if let Some(set) = self.sets.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
            return set.clone();
        }
        let set = Superset { size: size(), demand: 0.into(), profile: OnceLock::new() };
        let mut sets = self.sets.write().unwrap_or_else(PoisonError::into_inner);
        if sets.len() >= self.most {
            sets.clear();
        }
        sets.entry(key).or_insert_with(|| Arc::new(set)).clone()
    }
}

impl Superset {
    /// The profile, for a caller to whom it is worth `rows` of scanning. A set that nobody asks
    /// for again would cost more than it saves, so `scan` runs only once its callers together
    /// have paid for it.
    pub fn profile(&self, rows: usize, scan: impl FnOnce() -> Profile) -> Option<&Profile> {
        let is_paid = self.profile.get().is_some()
            || self.demand.fetch_add(rows, Relaxed) + rows >= self.size;
        is_paid.then(|| self.profile.get_or_init(scan))
    }
}
