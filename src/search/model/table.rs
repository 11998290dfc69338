//! The transposition table, which remembers what has been proven about each set of candidates.
//!
//! Different guesses often lead to the same set, and the table spares searching it again. An entry
//! only ever holds a fact: a bound that was proven, under a key that covers both the set and the
//! legal guesses. A search that was stopped stores nothing, and a beam's totals have keys of their
//! own. So entries may be lost, or written by any thread in any order.
//!
//! An entry also says for how many guesses left its bound was proven. Fewer guesses can only raise
//! a total, so the bound holds for those too, but it is exact only for the same number.

use std::hash::{Hash, Hasher};
use std::sync::Mutex;

use xxhash_rust::xxh3::xxh3_128;

use super::bounds::{Bounds, MeritBound};
use super::measures::{Beam, GuessesLeft, Merit, SetStats, Size, Total};
use crate::lock::lock;
use crate::words::Letter;

/// The name by which the table finds a set: the sum of a random 128-bit number for each member. The
/// order of the members does not matter, and the key of a disjoint union is the sum of the keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Key(pub [u64; 2]);

/// A key is random already, so half of it serves as its hash.
impl Hash for Key {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0[0]);
    }
}

pub type KeyHasher = fnv::FnvBuildHasher;

impl Key {
    /// The key's place in a hash table that has so many `places`, or 0 if it has none.
    #[inline]
    pub fn place_among(self, places: usize) -> usize {
        ((u128::from(self.0[0]) * places as u128) >> 64) as usize
    }
}

/// The kinds of thing that go into a key.
pub enum KeyTerm {
    Answer(u32),
    /// Hard mode has seen greens in these places, and first and second copies of these letters.
    Hints {
        greens: u16,
        copies: [u64; 2],
    },
    /// Hard mode has seen this letter so many times.
    Copies(Letter, u8),
    /// Strict mode has seen this guess get this reply.
    Clue(u32, u32),
    /// The total is that of this beam, with this many guesses left.
    Beam(Beam, u32),
    /// A guess asks the question with this number.
    Question(usize),
}

impl From<KeyTerm> for Key {
    #[inline]
    fn from(member: KeyTerm) -> Self {
        let fields: [u64; 3] = match member {
            KeyTerm::Answer(id) => [0, id.into(), 0],
            KeyTerm::Hints { greens, copies } => [1 | u64::from(greens) << 8, copies[0], copies[1]],
            KeyTerm::Copies(letter, copies) => [2, letter.into(), copies.into()],
            KeyTerm::Clue(guess, reply) => [3, guess.into(), reply.into()],
            KeyTerm::Beam(Beam { width, is_first_fit }, left) => {
                [4, (width as u64) << 1 | u64::from(is_first_fit), left.into()]
            }
            KeyTerm::Question(number) => [5, number as u64, 0],
        };
        let hash = xxh3_128(bytemuck::bytes_of(&fields.map(u64::to_le)));
        Self([hash as u64, (hash >> 64) as u64])
    }
}

impl std::ops::Add for Key {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self([self.0[0].wrapping_add(other.0[0]), self.0[1].wrapping_add(other.0[1])])
    }
}

impl std::iter::Sum for Key {
    #[inline]
    fn sum<I: Iterator<Item = Self>>(keys: I) -> Self {
        keys.fold(Self::default(), |sum, key| sum + key)
    }
}

/// All that the table needs to know of a node to look it up.
#[derive(Clone, Copy)]
pub struct TableKey {
    pub key: Key,
    pub stats: SetStats,
    pub left: GuessesLeft,
}

/// A lower bound on a total and whether it is exact, packed in 32 bits. Of two for the same set,
/// the greater says more.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct PackedBound(u32);

impl PackedBound {
    const IMPOSSIBLE: Self = Self(u32::MAX);
    const HIGHEST: u32 = u32::MAX / 2 - 1;

    fn new(known: Bounds) -> Self {
        match known.at_least.number().map(u32::try_from) {
            Some(Ok(number @ ..=Self::HIGHEST)) => Self(2 * number + u32::from(known.is_exact)),
            // Only very large weights give a total that does not fit. The highest bound that does
            // fit is still true of it.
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
    /// The bound with no cap. It is a lower bound under every cap.
    uncapped: PackedBound,
    /// The bound with `left` guesses left. It is a lower bound with fewer too.
    capped: PackedBound,
    left: u8,
    /// The set is known to be winnable with this many guesses left. 0 means that nothing is known.
    wins_in: u8,
    /// The size of the set, as a measure of the work that the slot saves. 0 marks a free slot.
    size: u8,
    merit_bound_is_reached: bool,
    merit_bound: Merit,
}

impl Slot {
    fn new(table_key: TableKey, known: Bounds, can_win: bool) -> Self {
        let mut slot = Self {
            key: table_key.key,
            size: table_key.stats.size.0.try_into().unwrap_or(u8::MAX),
            merit_bound: known.merit_bound.merit,
            merit_bound_is_reached: known.merit_bound.is_reached,
            ..Self::default()
        };
        if table_key.left.is_ample_for(table_key.stats.size) {
            slot.uncapped = PackedBound::new(known);
        } else if let Ok(left) = table_key.left.0.try_into() {
            slot.capped = PackedBound::new(known);
            slot.left = left;
            slot.wins_in = if can_win { left } else { 0 };
        }
        slot
    }

    #[inline]
    fn merit_bound(&self) -> MeritBound {
        MeritBound { merit: self.merit_bound, is_reached: self.merit_bound_is_reached }
    }

    #[inline]
    fn known(&self, table_key: TableKey) -> Bounds {
        let mut at_least = self.uncapped.at_least();
        let mut is_exact =
            self.uncapped.is_exact() && table_key.left.is_ample_for(table_key.stats.size);
        if table_key.left <= GuessesLeft(self.left.into()) {
            at_least = at_least.max(self.capped.at_least());
            is_exact = self.capped.is_exact() && table_key.left == GuessesLeft(self.left.into());
        }
        Bounds { at_least, is_exact, merit_bound: self.merit_bound() }
    }

    fn can_win(&self, table_key: TableKey) -> Option<bool> {
        if self.wins_in > 0 && table_key.left >= GuessesLeft(self.wins_in.into()) {
            return Some(true);
        }
        (!self.known(table_key).at_least.is_possible()).then_some(false)
    }

    /// Adds what a later slot says about the same set.
    fn update(&mut self, new: Self) {
        if new.merit_bound().improves_on(self.merit_bound()) {
            self.merit_bound = new.merit_bound;
            self.merit_bound_is_reached = new.merit_bound_is_reached;
        }
        self.uncapped = self.uncapped.max(new.uncapped);
        if new.left == self.left {
            self.capped = self.capped.max(new.capped);
        } else if new.capped > PackedBound::default() {
            self.capped = new.capped;
            self.left = new.left;
        }
        if new.wins_in > 0 && (self.wins_in == 0 || new.wins_in < self.wins_in) {
            self.wins_in = new.wins_in;
        }
    }
}

/// The slots that one key may use.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

/// A hash table that doubles when half full, up to a limit. From then on, a new entry displaces
/// the smallest set in its bucket.
#[derive(Default)]
pub struct TranspositionTable {
    buckets: Vec<Bucket>,
    most_buckets: usize,
    entries: usize,
}

impl TranspositionTable {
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
    pub fn get(&self, table_key: TableKey) -> Option<Bounds> {
        Some(self.find(table_key.key)?.known(table_key))
    }

    pub fn can_win(&self, table_key: TableKey) -> Option<bool> {
        self.find(table_key.key)?.can_win(table_key)
    }

    /// Adds to what is known about a set. `can_win` says that it is known not to be lost.
    pub fn put(&mut self, table_key: TableKey, known: Bounds, can_win: bool) {
        debug_assert!(table_key.stats.size > Size(0) && table_key.left > GuessesLeft(0));
        if self.entries > 2 * self.buckets.len() && self.buckets.len() < self.most_buckets {
            self.grow();
        }
        self.insert(Slot::new(table_key, known, can_win));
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
pub struct SharedTable(Vec<Mutex<TranspositionTable>>);

impl SharedTable {
    const SHARDS: u64 = 256;

    pub fn new(bytes: u64) -> Self {
        Self(
            (0..Self::SHARDS)
                .map(|_| Mutex::new(TranspositionTable::new(bytes / Self::SHARDS)))
                .collect(),
        )
    }

    /// The memory that it has grown to.
    pub fn bytes(&self) -> u64 {
        self.0.iter().map(|shard| size_of_val(&lock(shard).buckets[..]) as u64).sum()
    }

    /// Takes the entries of an `earlier` table, wherever they are within its own limit.
    pub fn take_over(&mut self, earlier: Self) {
        for (own, earlier) in self.0.iter().zip(earlier.0) {
            let (mut own, earlier) = (lock(own), std::mem::take(&mut *lock(&earlier)));
            if earlier.buckets.len() <= own.most_buckets {
                *own = TranspositionTable { most_buckets: own.most_buckets, ..earlier };
            }
        }
    }

    #[inline]
    pub fn get(&self, table_key: TableKey) -> Option<Bounds> {
        lock(self.shard(table_key.key)).get(table_key)
    }

    pub fn can_win(&self, table_key: TableKey) -> Option<bool> {
        lock(self.shard(table_key.key)).can_win(table_key)
    }

    pub fn put(&self, table_key: TableKey, known: Bounds, can_win: bool) {
        lock(self.shard(table_key.key)).put(table_key, known, can_win);
    }

    #[inline]
    fn shard(&self, key: Key) -> &Mutex<TranspositionTable> {
        &self.0[(key.0[1] % Self::SHARDS) as usize]
    }
}
