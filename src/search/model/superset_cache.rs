//! The profiles of the supersets that a frame's guesses have asked for.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::allowance::Allowance;
use super::key::Key;
use crate::kernels::{BLOCK, Peak, Profile, Shape};
use crate::search::tuning;

/// A hash table whose slots are each written once, so that threads read it without a lock. When
/// it is full it takes no more. The first to come are those that the most guesses share.
pub struct SupersetCache {
    slots: OnceLock<Vec<OnceLock<Superset>>>,
    most: usize,
    for_profiles: Allowance,
    profile_bytes: u64,
    pub bytes: u64,
}

pub struct Superset {
    key: Key,
    pub size: u32,
    /// The rows of scanning that it could have saved so far.
    demand: AtomicU32,
    profile: OnceLock<Profile>,
}

/// The slots that a key may use.
const REACH: usize = 8;

impl SupersetCache {
    pub fn new(shape: Shape, bytes: u64) -> Self {
        let slot = size_of::<OnceLock<Superset>>() as u64;
        let most = (bytes / 2 / slot).min(tuning::superset_slots(shape));
        Self {
            slots: OnceLock::new(),
            most: most as usize,
            for_profiles: Allowance::new(bytes - most * slot),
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
    pub fn find(&self, key: Key) -> Option<&Profile> {
        let slots = self.slots.get()?;
        let near = slots[key.place_among(slots.len())..].iter().take(REACH);
        near.map_while(OnceLock::get).find(|set| set.key == key)?.profile.get()
    }

    /// The profile of `set`, for a caller to whom it is worth `rows` of scanning. A set that
    /// nobody asks for again would cost more than it saves, so `scan` runs only once its callers
    /// together have paid for it.
    #[inline]
    pub fn profile<'a>(
        &self,
        set: &'a Superset,
        rows: u32,
        scan: impl FnOnce() -> Profile,
    ) -> Option<&'a Profile> {
        if let Some(profile) = set.profile.get() {
            return Some(profile);
        }
        let is_paid =
            rows > 0 && set.demand.fetch_add(rows, Relaxed) >= set.size.saturating_sub(rows);
        (is_paid && self.for_profiles.spend(self.profile_bytes))
            .then(|| set.profile.get_or_init(scan))
    }
}
