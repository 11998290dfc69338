//! The profiles of the supersets that a frame's guesses have asked for.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use super::key::Key;
use crate::Puzzle;
use crate::kernels::{BLOCK, Peak, Profile, Shape};

/// A cache of supersets, which is emptied when it has grown to [`SupersetCache::bytes`].
pub struct SupersetCache {
    sets: RwLock<HashMap<Key, Arc<Superset>>>,
    most: usize,
}

pub struct Superset {
    size: usize,
    /// The rows of scanning that it could have saved so far.
    demand: AtomicUsize,
    profile: OnceLock<Profile>,
}

impl SupersetCache {
    /// The most memory that the cache of a frame of this shape takes.
    pub fn bytes(puzzle: &Puzzle, shape: Shape) -> u64 {
        (2 * shape.bytes()).min(puzzle.memory() / 16)
    }

    pub fn new(puzzle: &Puzzle, shape: Shape) -> Self {
        let entry = 2 * size_of::<(Key, usize)>() + size_of::<Superset>();
        let each = entry + shape.lanes / BLOCK * size_of::<Peak>();
        Self { sets: RwLock::default(), most: Self::bytes(puzzle, shape) as usize / each }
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
