//! Narrowing a set of words by a clue, straight from their letters.

use fearless_simd::{dispatch, prelude::*};

use super::{BLOCK, Columns, SimdLevel};
use crate::rules::{Game, Mode, Reply, Tile, revealed};
use crate::words::{Letter, MAX_LENGTH, Word};

/// A clue, restated as tests on the letters of a word.
#[derive(Clone, Debug, Default)]
pub(crate) struct Filter {
    /// The word has this letter in this place, or has not.
    places: Tests<(usize, Letter, bool)>,
    /// The word has from this many to that many copies of this letter.
    copies: Tests<(Letter, u8, u8)>,
    /// Counting up to this many copies of each of these letters, the word has `jots` in all.
    shared: Tests<(Letter, u8)>,
    jots: u8,
}

/// At most one test for each letter of the guess.
#[derive(Clone, Debug, Default)]
struct Tests<T> {
    tests: [T; MAX_LENGTH],
    len: usize,
}

impl<T> Tests<T> {
    fn push(&mut self, test: T) {
        self.tests[self.len] = test;
        self.len += 1;
    }

    fn as_slice(&self) -> &[T] {
        &self.tests[..self.len]
    }
}

impl Filter {
    /// The test that `mode` puts to later guesses once `guess` has got `reply`, if any.
    pub(crate) fn legality(game: Game, mode: Mode, guess: &Word, reply: Reply) -> Option<Self> {
        match mode {
            Mode::Normal => None,
            Mode::Hard => Some(Self::keeps_hints(guess, reply)),
            Mode::Strict => Some(Self::fits(game, guess, reply)),
        }
    }

    /// Passes the words that would give `guess` this reply. The reply must be one that some
    /// word can give. In Jotto, full marks pass the guess itself along with its anagrams.
    pub(crate) fn fits(game: Game, guess: &Word, reply: Reply) -> Self {
        let mut filter = Self::default();
        for (place, (tile, &letter)) in reply.tiles().zip(guess.letters()).enumerate() {
            filter.places.push((place, letter, tile == Tile::Green));
        }
        for letter in guess.distinct_letters() {
            match game {
                Game::Wordle => {
                    // A grey copy shows that the answer has no more than were revealed.
                    let least = revealed(guess, reply, letter);
                    let most = if least < guess.copies(letter) { least } else { u8::MAX };
                    filter.copies.push((letter, least, most));
                }
                Game::Jotto => {
                    filter.shared.push((letter, guess.copies(letter)));
                    filter.jots = reply.jots() as u8;
                }
            }
        }
        filter
    }

    /// Passes the words that hard mode allows after `guess` got this reply.
    pub(crate) fn keeps_hints(guess: &Word, reply: Reply) -> Self {
        let mut filter = Self::default();
        for (place, (tile, &letter)) in reply.tiles().zip(guess.letters()).enumerate() {
            if tile == Tile::Green {
                filter.places.push((place, letter, true));
            }
        }
        for letter in guess.distinct_letters() {
            match revealed(guess, reply, letter) {
                0 => {}
                least => filter.copies.push((letter, least, u8::MAX)),
            }
        }
        filter
    }

    /// Clears the bits of `set` whose words fail a test.
    pub(crate) fn narrow(&self, level: SimdLevel, words: &Columns, set: &mut [u64]) {
        dispatch!(level.level, simd => self.narrow_blocks(simd, words, set));
    }

    #[inline(always)]
    fn narrow_blocks<S: Simd>(&self, simd: S, words: &Columns, set: &mut [u64]) {
        for (block, bits) in set.iter_mut().enumerate().filter(|(_, bits)| **bits != 0) {
            let mut passed = 0;
            for lane in (0..BLOCK).step_by(S::u8s::LEN) {
                passed |= self.passes(simd, words.block(block), lane).to_bitmask() << lane;
            }
            *bits &= passed;
        }
    }

    #[inline(always)]
    fn passes<S: Simd>(&self, simd: S, block: &[[Letter; BLOCK]], lane: usize) -> S::mask8s {
        let mut passes = S::mask8s::splat(simd, true);
        for &(place, letter, is_there) in self.places.as_slice() {
            let there = load(simd, &block[place], lane).simd_eq(letter);
            passes &= if is_there { there } else { !there };
        }
        for &(letter, least, most) in self.copies.as_slice() {
            let copies = count_copies(simd, block, lane, letter);
            passes &= copies.simd_ge(least) & copies.simd_le(most);
        }
        let mut jots = S::u8s::splat(simd, 0);
        for &(letter, most) in self.shared.as_slice() {
            jots += count_copies(simd, block, lane, letter).min(most);
        }
        passes & jots.simd_eq(self.jots)
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, column: &[Letter; BLOCK], lane: usize) -> S::u8s {
    S::u8s::from_slice(simd, &column[lane..][..S::u8s::LEN])
}

#[inline(always)]
fn count_copies<S: Simd>(
    simd: S,
    block: &[[Letter; BLOCK]],
    lane: usize,
    letter: Letter,
) -> S::u8s {
    let mut copies = S::u8s::splat(simd, 0);
    for column in block {
        copies = load(simd, column, lane).simd_eq(letter).select(copies + 1, copies);
    }
    copies
}
