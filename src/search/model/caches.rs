//! A node's cache of supersets, a submatrix's cache of cores, and the memory that they and the
//! submatrices draw on.

use std::iter::successors;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::sync::{OnceLock, PoisonError, RwLock};

use bitvec::prelude::bitvec;

use super::facts::{FactSet, Facts};
use super::measures::GuessesLeft;
use crate::bits;
use crate::kernels::{MeritProfile, Peak};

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

    pub fn free(&self) -> u64 {
        self.0.load(Relaxed)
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

/// The profiles of the supersets that the guesses of one node have asked for.
///
/// It is a hash table whose links are each written once, so that threads read it without a lock.
/// When its memory is spent it takes no more. That loses little, since the first supersets to come
/// are those that the most guesses share.
pub struct SupersetCache {
    pub facts: Facts,
    buckets: Vec<OnceLock<Superset>>,
    memory: MemoryPool,
    profile_bytes: u64,
}

/// A set that holds parts of many guesses. `prune::supersets` says how it is used.
pub struct Superset {
    facts: FactSet,
    pub size: u32,
    /// How many rows of scanning its profile would have saved so far.
    demand: AtomicU32,
    profile: OnceLock<MeritProfile>,
    /// The next superset that has the same bucket.
    next: OnceLock<Box<Superset>>,
}

/// What the allocator adds to each piece of memory.
const OVERHEAD: usize = 16;

impl SupersetCache {
    /// A cache for profiles of so many `blocks`.
    pub fn new(facts: Facts, most_buckets: u64, blocks: usize, bytes: u64) -> Self {
        let bucket = size_of::<OnceLock<Superset>>() as u64;
        let bucket_count = (bytes / 3 / bucket).clamp(1, most_buckets);
        Self {
            facts,
            buckets: (0..bucket_count).map(|_| OnceLock::new()).collect(),
            memory: MemoryPool::new(bytes.saturating_sub(bucket_count * bucket)),
            profile_bytes: (blocks * size_of::<Peak>() + OVERHEAD) as u64,
        }
    }

    #[inline]
    fn bucket(&self, facts: FactSet) -> &OnceLock<Superset> {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let place = (u128::from(facts.0.wrapping_mul(ODD)) * self.buckets.len() as u128) >> 64;
        &self.buckets[place as usize]
    }

    /// The superset that has these facts, unless there is no room for it.
    pub fn get(&self, facts: FactSet) -> Option<&Superset> {
        let new = || {
            let size = bits::count(&self.facts.members(facts)) as u32;
            Superset {
                facts,
                size,
                demand: 0.into(),
                profile: OnceLock::new(),
                next: OnceLock::new(),
            }
        };
        let mut set = self.bucket(facts).get_or_init(new);
        while set.facts != facts {
            let bytes = size_of::<Superset>() + OVERHEAD;
            if set.next.get().is_none() && !self.memory.spend(bytes as u64) {
                return None;
            }
            set = set.next.get_or_init(|| Box::new(new()));
        }
        Some(set)
    }

    /// The profile of the superset that has these facts, if it has been scanned.
    #[inline]
    pub fn find(&self, facts: FactSet) -> Option<&MeritProfile> {
        let mut sets = successors(self.bucket(facts).get(), |set| set.next.get().map(Box::as_ref));
        sets.find(|set| set.facts == facts)?.profile.get()
    }

    /// The profile of `set`, for a caller to whom it would save about so many `rows` of scanning.
    /// To scan a set that nobody asks for again would cost more than it saves. So `scan` runs only
    /// once the savings of all the callers add up to the size of the set.
    #[inline]
    pub fn ask_for_profile<'a>(
        &self,
        set: &'a Superset,
        rows: u32,
        scan: impl FnOnce() -> MeritProfile,
    ) -> Option<&'a MeritProfile> {
        let is_paid =
            rows > 0 && set.demand.fetch_add(rows, Relaxed) >= set.size.saturating_sub(rows);
        (is_paid && self.memory.spend(self.profile_bytes)).then(|| set.profile.get_or_init(scan))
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
    pub most_bytes: u64,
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
