//! One thread's memory of which families were lost.

use xxhash_rust::xxh3::xxh3_64;

use super::families::Kin;
use super::measures::Left;
use crate::search::limits::Stopped;

/// A cache in which a new verdict displaces whichever had its slot.
#[derive(Default)]
pub struct KinCache {
    slots: Vec<Slot>,
    most: usize,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    /// All that was asked. No family is asked about with no members, so zeros match nothing.
    asked: [u64; 2],
    is_lost: bool,
}

impl KinCache {
    pub fn new(bytes: u64) -> Self {
        Self { slots: Vec::new(), most: (bytes as usize / size_of::<Slot>()).max(1) }
    }

    /// Whether `kin` is lost, by `decide` unless that is remembered.
    #[inline]
    pub fn get_or(
        &mut self,
        kin: Kin,
        left: Left,
        decide: impl FnOnce() -> Result<bool, Stopped>,
    ) -> Result<bool, Stopped> {
        self.slots.resize(self.most, Slot::default());
        // A family that is asked about has more members than guesses left, and at most 64.
        let rest =
            u64::from(kin.family.number) << 40 | u64::from(kin.hints) << 8 | u64::from(left.0);
        let asked = [kin.members, rest];
        let place = xxh3_64(bytemuck::bytes_of(&asked)) >> 32;
        let slot = &mut self.slots[((place * self.most as u64) >> 32) as usize];
        if slot.asked != asked {
            *slot = Slot { asked, is_lost: decide()? };
        }
        Ok(slot.is_lost)
    }
}
