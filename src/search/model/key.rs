//! Names for sets, by which the table finds them.

use xxhash_rust::xxh3::xxh3_128;

use super::beam::Beam;

/// The sum of a random 128-bit number for each member of a set. The order of the members does
/// not matter, and the key of a disjoint union is the sum of the keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Key(pub [u64; 2]);

/// The kinds of thing that go into a key.
pub enum Member {
    Answer(u32),
    /// Hard mode has seen a green in this place.
    Green(usize),
    /// Hard mode has seen this copy, counted from 0, of this letter.
    Copy(usize, u8),
    /// Strict mode has seen this guess get this reply.
    Clue(u32, u32),
    /// The total is that of this beam, with this many guesses left.
    Beam(Beam, u32),
    /// The set is narrowed to the answers without this letter.
    Lacks(u8),
    /// The set is narrowed to the answers that hold this letter: in this place, or only elsewhere.
    Holds {
        letter: u8,
        place: usize,
        there: bool,
    },
}

impl From<Member> for Key {
    fn from(member: Member) -> Self {
        let fields: [u64; 3] = match member {
            Member::Answer(id) => [0, id.into(), 0],
            Member::Green(place) => [1, place as u64, 0],
            Member::Copy(nth, letter) => [2, nth as u64, letter.into()],
            Member::Clue(guess, reply) => [3, guess.into(), reply.into()],
            Member::Beam(Beam { width, is_hasty }, left) => {
                [4, (width as u64) << 1 | u64::from(is_hasty), left.into()]
            }
            Member::Lacks(letter) => [5, letter.into(), 0],
            Member::Holds { letter, place, there } => {
                [6 + u64::from(there), letter.into(), place as u64]
            }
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
