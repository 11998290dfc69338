//! Remembering what is known about sets.
//!
//! An entry only ever holds facts: a bound that was proven, under a key that covers the set and
//! the legal guesses. Nothing is stored by a search that was stopped, and a beam's totals have
//! keys of their own. So entries may be lost or written by any thread in any order.

use std::sync::Mutex;

use super::key::Key;
use super::known::{Ceiling, Known};
use super::measures::{Left, Load, Merit, Size};
use super::total::Total;
use crate::lock::lock;

/// What the table knows a node by.
#[derive(Clone, Copy)]
pub struct Label {
    pub key: Key,
    pub load: Load,
    pub left: Left,
}

/// A lower bound on a total and whether it is exact, in 32 bits. A greater one says more.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct AtLeast(u32);

impl AtLeast {
    const IMPOSSIBLE: Self = Self(u32::MAX);
    const HIGHEST: u32 = u32::MAX / 2 - 1;

    fn new(known: Known) -> Self {
        match known.at_least.number().map(u32::try_from) {
            Some(Ok(number @ ..=Self::HIGHEST)) => Self(2 * number + u32::from(known.is_exact)),
            // A total that is too large is kept as a bound.
            Some(_) => Self(2 * Self::HIGHEST),
            None => Self::IMPOSSIBLE,
        }
    }

    #[inline]
    fn at_least(self) -> Total {
        if self == Self::IMPOSSIBLE { Total::IMPOSSIBLE } else { Total((self.0 / 2).into()) }
    }

    #[inline]
    fn is_exact(self) -> bool {
        self.0 % 2 == 1
    }
}

/// What is known about one set, in half a cache line.
#[derive(Clone, Copy, Default)]
struct Slot {
    key: Key,
    /// With no cap. This is a lower bound under every cap.
    uncapped: AtLeast,
    /// With `left` guesses left. This is a lower bound with fewer too.
    capped: AtLeast,
    left: u8,
    /// The set can be won with this many guesses left, unless it is 0.
    wins_in: u8,
    /// The size of the set, as a measure of the work that the slot saves. 0 marks a free slot.
    size: u8,
    ceiling_is_reached: bool,
    ceiling: Merit,
}

impl Slot {
    fn new(label: Label, known: Known, can_win: bool) -> Self {
        let mut slot = Self {
            key: label.key,
            size: label.load.size.0.try_into().unwrap_or(u8::MAX),
            ceiling: known.ceiling.merit,
            ceiling_is_reached: known.ceiling.is_reached,
            ..Self::default()
        };
        if label.left.is_ample_for(label.load.size) {
            slot.uncapped = AtLeast::new(known);
        } else if let Ok(left) = label.left.0.try_into() {
            slot.capped = AtLeast::new(known);
            slot.left = left;
            slot.wins_in = if can_win { left } else { 0 };
        }
        slot
    }

    #[inline]
    fn ceiling(&self) -> Ceiling {
        Ceiling { merit: self.ceiling, is_reached: self.ceiling_is_reached }
    }

    #[inline]
    fn known(&self, label: Label) -> Known {
        let mut at_least = self.uncapped.at_least();
        let mut is_exact = self.uncapped.is_exact() && label.left.is_ample_for(label.load.size);
        if label.left <= Left(self.left.into()) {
            at_least = at_least.max(self.capped.at_least());
            is_exact = self.capped.is_exact() && label.left == Left(self.left.into());
        }
        Known { at_least, is_exact, ceiling: self.ceiling() }
    }

    fn can_win(&self, label: Label) -> Option<bool> {
        if self.wins_in > 0 && label.left >= Left(self.wins_in.into()) {
            return Some(true);
        }
        (!self.known(label).at_least.is_possible()).then_some(false)
    }

    /// Takes in a later slot for the same set.
    fn update(&mut self, new: Self) {
        if new.ceiling().improves_on(self.ceiling()) {
            self.ceiling = new.ceiling;
            self.ceiling_is_reached = new.ceiling_is_reached;
        }
        self.uncapped = self.uncapped.max(new.uncapped);
        if new.left == self.left {
            self.capped = self.capped.max(new.capped);
        } else if new.capped > AtLeast::default() {
            self.capped = new.capped;
            self.left = new.left;
        }
        if new.wins_in > 0 && (self.wins_in == 0 || new.wins_in < self.wins_in) {
            self.wins_in = new.wins_in;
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
        key.place_among(self.buckets.len())
    }

    #[inline]
    fn find(&self, key: Key) -> Option<&Slot> {
        self.buckets[self.index(key)].0.iter().find(|slot| slot.key == key)
    }

    #[inline]
    pub fn get(&self, label: Label) -> Option<Known> {
        Some(self.find(label.key)?.known(label))
    }

    pub fn can_win(&self, label: Label) -> Option<bool> {
        self.find(label.key)?.can_win(label)
    }

    /// Adds to what is known about a set. `can_win` says that it is known not to be lost.
    pub fn put(&mut self, label: Label, known: Known, can_win: bool) {
        debug_assert!(label.load.size > Size(0) && label.left > Left(0));
        if self.entries > 2 * self.buckets.len() && self.buckets.len() < self.most_buckets {
            self.grow();
        }
        self.insert(Slot::new(label, known, can_win));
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

    pub fn can_win(&self, label: Label) -> Option<bool> {
        lock(self.shard(label.key)).can_win(label)
    }

    pub fn put(&self, label: Label, known: Known, can_win: bool) {
        lock(self.shard(label.key)).put(label, known, can_win);
    }

    #[inline]
    fn shard(&self, key: Key) -> &Mutex<Table> {
        &self.0[(key.0[1] % Self::SHARDS) as usize]
    }
}
