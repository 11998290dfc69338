//! Names for sets, by which the table finds them.

use xxhash_rust::xxh3::xxh3_128;

use super::beam::Beam;
use super::tile::Tile;

/// The sum of a random 128-bit number for each member of a set. The order of the members does
/// not matter, and the key of a disjoint union is the sum of the keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Key(pub [u64; 2]);

impl Key {
    /// A place in a table of so many, or 0 if it is empty.
    #[inline]
    pub fn place_among(self, places: usize) -> usize {
        ((u128::from(self.0[0]) * places as u128) >> 64) as usize
    }
}

/// The kinds of thing that go into a key.
pub enum Member {
    Answer(u32),
    /// Hard mode has seen greens in these places, and first and second copies of these letters.
    Hints {
        greens: u16,
        copies: [u64; 2],
    },
    /// Hard mode has seen this letter so many times.
    Copies(u8, u8),
    /// Strict mode has seen this guess get this reply.
    Clue(u32, u32),
    /// The total is that of this beam, with this many guesses left.
    Beam(Beam, u32),
    /// The set is narrowed to the answers that show this tile.
    Tile(Tile),
}

impl From<Member> for Key {
    #[inline]
    fn from(member: Member) -> Self {
        let fields: [u64; 3] = match member {
            Member::Answer(id) => [0, id.into(), 0],
            Member::Hints { greens, copies } => [1 | u64::from(greens) << 8, copies[0], copies[1]],
            Member::Copies(letter, copies) => [2, letter.into(), copies.into()],
            Member::Clue(guess, reply) => [3, guess.into(), reply.into()],
            Member::Beam(Beam { width, is_hasty }, left) => {
                [4, (width as u64) << 1 | u64::from(is_hasty), left.into()]
            }
            Member::Tile(Tile { letter, is_held, at }) => {
                let at = at.map_or(0, |(place, is_there)| 2 + 2 * place + u8::from(is_there));
                [5 + u64::from(is_held), letter.into(), at.into()]
            }
        };
        let hash = xxh3_128(bytemuck::bytes_of(&fields.map(u64::to_le)));
        Self([hash as u64, (hash >> 64) as u64])
    }
}

impl From<Tile> for Key {
    #[inline]
    fn from(tile: Tile) -> Self {
        Member::Tile(tile).into()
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
