//! Seeded random puzzles for the property tests.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::words::Word;

pub(crate) fn rng(seed: u64) -> Pcg64 {
    Pcg64::seed_from_u64(seed)
}

/// Different random words: `count` of them, or fewer if the draws repeat.
pub(crate) fn words(rng: &mut Pcg64, count: usize, length: usize, symbols: u8) -> Vec<Word> {
    let mut words = Vec::new();
    for _ in 0..count {
        let word = Word::new((0..length).map(|_| rng.random_range(0..symbols)));
        if !words.contains(&word) {
            words.push(word);
        }
    }
    words
}
