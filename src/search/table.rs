//! Remembering what is known about sets.
//!
//! An entry only ever holds facts: a bound that was proven, under a key that covers the set and
//! the legal guesses. Nothing is stored by a search that was stopped, and a beam's totals have
//! keys of their own. So entries may be lost or written by any thread in any order.

use std::sync::{Mutex, PoisonError};

use super::bounds::Known;
use super::key::Key;

#[derive(Clone, Copy, Default)]
struct Entry {
    key: Key,
    bound: u32,
    /// The guesses left for which `bound` was proven. It holds for fewer too.
    left: u32,
    ceiling: u32,
    /// The size of the set, as a measure of the work that the entry saves. 0 marks a free entry.
    size: u16,
    exact: bool,
    counted: bool,
}

/// The entries that a key may use.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket([Entry; 4]);

/// A hash table that doubles when half full, up to a limit. From then on, a new entry displaces
/// the smallest set in its bucket.
pub(super) struct Table {
    buckets: Vec<Bucket>,
    most_buckets: usize,
    entries: usize,
}

impl Table {
    pub(super) fn new(bytes: u64) -> Self {
        let most_buckets = (bytes as usize / size_of::<Bucket>()).max(1);
        Self { buckets: vec![Bucket::default(); most_buckets.min(16)], most_buckets, entries: 0 }
    }

    #[inline]
    fn index(&self, key: Key) -> usize {
        ((u128::from(key.0[0]) * self.buckets.len() as u128) >> 64) as usize
    }

    /// What is known about a set with `left` guesses left.
    #[inline]
    pub(super) fn get(&self, key: Key, left: u32) -> Option<Known> {
        let entry = self.buckets[self.index(key)].0.iter().find(|entry| entry.key == key)?;
        Some(Known {
            bound: if left <= entry.left { entry.bound } else { 0 },
            exact: entry.exact && left == entry.left,
            ceiling: entry.ceiling,
            counted: entry.counted,
        })
    }

    /// Adds to what is known about a set. With `left` at 0, only the merit is news.
    pub(super) fn put(&mut self, key: Key, size: u32, left: u32, known: Known) {
        if self.entries > 2 * self.buckets.len() && self.buckets.len() < self.most_buckets {
            self.grow();
        }
        let Known { bound, exact, ceiling, counted } = known;
        let size = size.try_into().unwrap_or(u16::MAX);
        self.insert(Entry { key, bound, left, ceiling, size, exact, counted });
    }

    fn insert(&mut self, new: Entry) {
        let index = self.index(new.key);
        let bucket = &mut self.buckets[index].0;
        let Some(old) = bucket.iter_mut().find(|entry| entry.key == new.key) else {
            let cheapest =
                bucket.iter_mut().min_by_key(|entry| entry.size).expect("a bucket has entries");
            self.entries += usize::from(cheapest.size == 0);
            *cheapest = new;
            return;
        };
        if new.ceiling < old.ceiling || new.counted {
            (old.ceiling, old.counted) = (new.ceiling, new.counted);
        }
        let better = new.left != old.left || new.exact || new.bound > old.bound;
        if better && new.left > 0 {
            (old.bound, old.left, old.exact) = (new.bound, new.left, new.exact);
        }
    }

    fn grow(&mut self) {
        let buckets = vec![Bucket::default(); (2 * self.buckets.len()).min(self.most_buckets)];
        self.entries = 0;
        for bucket in std::mem::replace(&mut self.buckets, buckets) {
            bucket
                .0
                .into_iter()
                .filter(|entry| entry.size > 0)
                .for_each(|entry| self.insert(entry));
        }
    }
}

/// A table for all threads, in shards that are locked and grow one at a time.
pub(super) struct SharedTable(Vec<Mutex<Table>>);

impl SharedTable {
    const SHARDS: u64 = 256;

    pub(super) fn new(bytes: u64) -> Self {
        Self((0..Self::SHARDS).map(|_| Mutex::new(Table::new(bytes / Self::SHARDS))).collect())
    }

    /// Runs `use_it` on the shard that holds `key`.
    #[inline]
    pub(super) fn with<T>(&self, key: Key, use_it: impl FnOnce(&mut Table) -> T) -> T {
        let shard = &self.0[(key.0[1] % Self::SHARDS) as usize];
        use_it(&mut shard.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
