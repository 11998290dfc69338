//! The two caches that each submatrix has, of supersets and of cores, and the memory that they and
//! the submatrices draw on.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::sync::{OnceLock, PoisonError, RwLock};

use bitvec::prelude::bitvec;

use super::measures::GuessesLeft;
use super::table::Key;
use crate::kernels::{BLOCK, MeritProfile, Peak, Shape};
use crate::search::tuning;

/// Memory that threads reserve and give back. It holds the number of bytes that are free.
pub struct MemoryPool(AtomicU64);

/// Bytes that are given back when this is dropped.
pub struct Reservation<'a> {
    from: &'a MemoryPool,
    bytes: u64,
}

impl MemoryPool {
    pub fn new(bytes: u64) -> Self {
        Self(AtomicU64::new(bytes))
    }

    pub fn reserve(&self, bytes: u64) -> Option<Reservation<'_>> {
        self.spend(bytes).then(|| Reservation { from: self, bytes })
    }

    /// Takes so many bytes for good, if they are free.
    pub fn spend(&self, bytes: u64) -> bool {
        self.0.fetch_update(Relaxed, Relaxed, |free| free.checked_sub(bytes)).is_ok()
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.from.0.fetch_add(self.bytes, Relaxed);
    }
}

/// The profiles of the supersets that the guesses of one submatrix have asked for.
///
/// It is a hash table whose slots are each written once, so that threads read it without a lock.
/// When it is full it takes no more. That loses little, since the first supersets to come are those
/// that the most guesses share.
pub struct SupersetCache {
    slots: OnceLock<Vec<OnceLock<Superset>>>,
    most: usize,
    for_profiles: MemoryPool,
    profile_bytes: u64,
    pub bytes: u64,
}

/// A set that holds parts of many guesses. `prune::supersets` says how it is used.
pub struct Superset {
    key: Key,
    pub size: u32,
    /// How many rows of scanning its profile would have saved so far.
    demand: AtomicU32,
    profile: OnceLock<MeritProfile>,
}

/// The number of slots that are tried for a key.
const REACH: usize = 8;

impl SupersetCache {
    pub fn new(shape: Shape, bytes: u64) -> Self {
        let slot = size_of::<OnceLock<Superset>>() as u64;
        let most = (bytes / 2 / slot).min(tuning::superset_slots(shape));
        Self {
            slots: OnceLock::new(),
            most: most as usize,
            for_profiles: MemoryPool::new(bytes - most * slot),
            // The allocator adds two words of its own.
            profile_bytes: (shape.lanes.div_ceil(BLOCK) * size_of::<Peak>() + 16) as u64,
            bytes,
        }
    }

    /// The superset with this key, unless there is no room for it.
    #[inline]
    pub fn get(&self, key: Key, size: impl Fn() -> u32) -> Option<&Superset> {
        let slots = self.slots.get_or_init(|| (0..self.most).map(|_| OnceLock::new()).collect());
        let new = || Superset { key, size: size(), demand: 0.into(), profile: OnceLock::new() };
        let near = slots[key.place_among(slots.len())..].iter().take(REACH);
        near.map(|slot| slot.get_or_init(new)).find(|set| set.key == key)
    }

    /// The profile of the superset with this key, if it has been scanned.
    pub fn find(&self, key: Key) -> Option<&MeritProfile> {
        let slots = self.slots.get()?;
        let near = slots[key.place_among(slots.len())..].iter().take(REACH);
        near.map_while(OnceLock::get).find(|set| set.key == key)?.profile.get()
    }

    /// The profile of `set`, for a caller to whom it would save about so many `rows` of scanning.
    /// To scan a set that nobody asks for again would cost more than it saves. So `scan` runs only
    /// once the savings of all the callers add up to the size of the set.
    #[inline]
    pub fn profile<'a>(
        &self,
        set: &'a Superset,
        rows: u32,
        scan: impl FnOnce() -> MeritProfile,
    ) -> Option<&'a MeritProfile> {
        if let Some(profile) = set.profile.get() {
            return Some(profile);
        }
        let is_paid =
            rows > 0 && set.demand.fetch_add(rows, Relaxed) >= set.size.saturating_sub(rows);
        (is_paid && self.for_profiles.spend(self.profile_bytes))
            .then(|| set.profile.get_or_init(scan))
    }
}

/// A small set that is known to be lost. `prune::cap` says how it is used.
pub struct Core {
    pub rows: Box<[u32]>,
    /// A bit for each lane whose guess gives all the rows one reply.
    pub left_whole_by: Box<[u64]>,
}

/// The cores that have been found in one submatrix. The cache is emptied when it has grown to its
/// limit.
pub struct Cores {
    index: RwLock<CoreIndex>,
    rows: usize,
    most_bytes: u64,
}

#[derive(Default)]
struct CoreIndex {
    /// The cores, indexed by the guesses left with which they are lost, and then by their last row.
    cores: Vec<Vec<Vec<Core>>>,
    bytes: u64,
}

impl Cores {
    /// A cache for a submatrix that has so many `rows`.
    pub fn new(rows: usize, most_bytes: u64) -> Self {
        Self { index: RwLock::default(), rows, most_bytes }
    }

    pub fn add(&self, left: GuessesLeft, rows: &[u32], left_whole_by: Vec<u64>) {
        let core = Core { rows: rows.into(), left_whole_by: left_whole_by.into() };
        let bytes = 3 * size_of::<Core>() + size_of_val(rows) + size_of_val(&*core.left_whole_by);
        let mut index = self.index.write().unwrap_or_else(PoisonError::into_inner);
        if index.bytes + bytes as u64 > self.most_bytes {
            *index = CoreIndex::default();
        }
        index.bytes += bytes as u64;
        let levels = index.cores.len().max(left.0 as usize + 1);
        index.cores.resize_with(levels, Vec::new);
        let by_row = &mut index.cores[left.0 as usize];
        by_row.resize_with(self.rows, Vec::new);
        by_row[rows[rows.len() - 1] as usize].push(core);
    }

    /// Visits the cores that are lost with `left` guesses left and are subsets of `rows`, for as
    /// long as `visit` returns true.
    pub fn within(&self, left: GuessesLeft, rows: &[u32], mut visit: impl FnMut(&Core) -> bool) {
        let index = self.index.read().unwrap_or_else(PoisonError::into_inner);
        let Some(by_row) = index.cores.get(left.0 as usize) else { return };
        if by_row.is_empty() {
            return;
        }
        let mut is_member = bitvec![0; self.rows];
        rows.iter().for_each(|&row| is_member.set(row as usize, true));
        for core in rows.iter().flat_map(|&row| &by_row[row as usize]) {
            if core.rows.iter().all(|&row| is_member[row as usize]) && !visit(core) {
                return;
            }
        }
    }
}
