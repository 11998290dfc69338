//! A transposition table for the small searches: any thread may use it, and it forgets when full.

use std::sync::{Mutex, MutexGuard};
use std::thread;

use fnv::FnvHashMap;
use xxhash_rust::xxh3::xxh3_128_with_seed;

/// Each shard has its own lock, so that threads seldom wait for each other.
const SHARDS: usize = 16;
const TRIES: usize = 20;

/// The key of a set of rows. Different `seed`s give unrelated keys. With 128 bits, two sets never
/// share one in practice.
pub(crate) fn key(rows: &[u32], seed: u64) -> u128 {
    xxh3_128_with_seed(bytemuck::cast_slice(rows), seed)
}

pub(crate) struct Memo<V> {
    shards: [Mutex<FnvHashMap<u128, V>>; SHARDS],
    most_in_shard: usize,
}

impl<V: Clone> Memo<V> {
    /// A table that takes at most `bytes`, if each value holds `heap_bytes` besides its own.
    pub(crate) fn new(bytes: u64, heap_bytes: usize) -> Self {
        // A hash map that has just grown has over twice the room that it needs.
        let entry = 3 * size_of::<(u128, V)>() + heap_bytes;
        let most_in_shard = usize::try_from(bytes).unwrap_or(usize::MAX) / entry / SHARDS;
        Self { shards: Default::default(), most_in_shard }
    }

    pub(crate) fn get(&self, key: u128) -> Option<V> {
        self.shard(key)?.get(&key).cloned()
    }

    pub(crate) fn insert(&self, key: u128, value: V) {
        let Some(mut shard) = self.shard(key).filter(|_| self.most_in_shard > 0) else { return };
        if shard.len() >= self.most_in_shard {
            shard.clear();
        }
        shard.insert(key, value);
    }

    /// A key's shard, unless it stays locked. After a fork, the thread that holds it may be gone.
    fn shard(&self, key: u128) -> Option<MutexGuard<'_, FnvHashMap<u128, V>>> {
        let shard = &self.shards[key as usize % SHARDS];
        (0..TRIES).find_map(|_| shard.try_lock().inspect_err(|_| thread::yield_now()).ok())
    }
}
