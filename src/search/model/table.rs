//! Remembering what is known about sets.
//!
//! An entry only ever holds facts: a bound that was proven, under a key that covers the set and
//! the legal guesses. Nothing is stored by a search that was stopped, and a beam's totals have
//! keys of their own. So entries may be lost or written by any thread in any order.

use std::sync::Mutex;

use super::key::Key;
use super::known::{Ceiling, Known};
use super::measures::{Left, Merit, Size};
use super::total::Total;
use crate::search::lock::lock;

/// What the table knows a node by.
#[derive(Clone, Copy)]
pub struct Label {
    pub key: Key,
    pub size: Size,
    pub left: Left,
}

/// What is known about one set, in half a cache line.
#[derive(Clone, Copy, Default)]
struct Slot {
    key: Key,
    /// A lower bound on the total, or [`Slot::IMPOSSIBLE`].
    at_least: u32,
    /// The guesses left for which that was proven. It holds for fewer too.
    left: Left,
    ceiling: Merit,
    /// The size of the set, as a measure of the work that the entry saves. 0 marks a free slot.
    size: u16,
    is_exact: bool,
    ceiling_is_reached: bool,
}

impl Slot {
    const IMPOSSIBLE: u32 = u32::MAX;

    fn new(label: Label, known: Known) -> Self {
        let highest = Total::from(Self::IMPOSSIBLE - 1);
        // A total that is too large for a slot is kept as a bound.
        let fits = known.at_least <= highest || !known.at_least.is_possible();
        let at_least = if fits { known.at_least } else { highest };
        Self {
            key: label.key,
            at_least: at_least.number().unwrap_or(Self::IMPOSSIBLE),
            left: label.left,
            ceiling: known.ceiling.merit,
            size: label.size.0.try_into().unwrap_or(u16::MAX),
            is_exact: known.is_exact && fits,
            ceiling_is_reached: known.ceiling.is_reached,
        }
    }

    #[inline]
    fn ceiling(&self) -> Ceiling {
        Ceiling { merit: self.ceiling, is_reached: self.ceiling_is_reached }
    }

    #[inline]
    fn known(&self, left: Left) -> Known {
        let at_least = match self.at_least {
            _ if left > self.left => Total::default(),
            Self::IMPOSSIBLE => Total::IMPOSSIBLE,
            number => number.into(),
        };
        Known { at_least, is_exact: self.is_exact && left == self.left, ceiling: self.ceiling() }
    }

    /// Takes in a later entry for the same set.
    fn update(&mut self, new: Self) {
        if new.ceiling().improves_on(self.ceiling()) {
            self.ceiling = new.ceiling;
            self.ceiling_is_reached = new.ceiling_is_reached;
        }
        if new.left != self.left || new.is_exact || new.at_least > self.at_least {
            self.at_least = new.at_least;
            self.left = new.left;
            self.is_exact = new.is_exact;
        }
    }
}

/// The entries that a key may use.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

/// A hash table that doubles when half full, up to a limit. From then on, a new entry displaces
/// the smallest set in its bucket.
#[derive(Default)]
pub struct Table {
    buckets: Vec<Bucket>,
    most_buckets: usize,
    entries: usize,
}

impl Table {
    pub fn new(bytes: u64) -> Self {
        let most_buckets = (bytes / size_of::<Bucket>() as u64).max(1);
        let most_buckets = most_buckets.try_into().unwrap_or(usize::MAX);
        Self { buckets: vec![Bucket::default(); most_buckets.min(16)], most_buckets, entries: 0 }
    }

    #[inline]
    fn index(&self, key: Key) -> usize {
        ((u128::from(key.0[0]) * self.buckets.len() as u128) >> 64) as usize
    }

    #[inline]
    pub fn get(&self, label: Label) -> Option<Known> {
        let bucket = &self.buckets[self.index(label.key)].0;
        bucket.iter().find(|entry| entry.key == label.key).map(|entry| entry.known(label.left))
    }

    /// Adds to what is known about a set.
    pub fn put(&mut self, label: Label, known: Known) {
        debug_assert!(label.size > Size(0) && label.left > Left(0));
        if self.entries > 2 * self.buckets.len() && self.buckets.len() < self.most_buckets {
            self.grow();
        }
        self.insert(Slot::new(label, known));
    }

    fn insert(&mut self, new: Slot) {
        let index = self.index(new.key);
        let bucket = &mut self.buckets[index].0;
        if let Some(old) = bucket.iter_mut().find(|entry| entry.key == new.key) {
            return old.update(new);
        }
        let cheapest = bucket.iter_mut().min_by_key(|entry| entry.size);
        let cheapest = cheapest.expect("a bucket has entries");
        self.entries += usize::from(cheapest.size == 0);
        *cheapest = new;
    }

    fn grow(&mut self) {
        let buckets = vec![Bucket::default(); (2 * self.buckets.len()).min(self.most_buckets)];
        self.entries = 0;
        let old = std::mem::replace(&mut self.buckets, buckets);
        for entry in old.into_iter().flat_map(|bucket| bucket.0) {
            if entry.size > 0 {
                self.insert(entry);
            }
        }
    }
}

/// A table for all threads, in shards that are locked and grow one at a time.
pub struct SharedTable(Vec<Mutex<Table>>);

impl SharedTable {
    const SHARDS: u64 = 256;

    pub fn new(bytes: u64) -> Self {
        Self((0..Self::SHARDS).map(|_| Mutex::new(Table::new(bytes / Self::SHARDS))).collect())
    }

    #[inline]
    pub fn get(&self, label: Label) -> Option<Known> {
        lock(self.shard(label.key)).get(label)
    }

    pub fn put(&self, label: Label, known: Known) {
        lock(self.shard(label.key)).put(label, known);
    }

    #[inline]
    fn shard(&self, key: Key) -> &Mutex<Table> {
        &self.0[(key.0[1] % Self::SHARDS) as usize]
    }
}
