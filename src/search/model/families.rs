//! The large sets of candidates that differ in just one place.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::{Mutex, OnceLock};

use super::measures::Left;
use crate::lock::lock;
use crate::search::tuning;
use crate::{Puzzle, WordId};

pub struct Families {
    /// The largest first.
    families: Vec<Family>,
    /// For each of the puzzle's words, its families, each with the word's bit in it.
    of_word: Vec<Vec<(usize, u64)>>,
}

/// An alphabet has at most 64 letters, so a `u64` has a bit for each member.
pub struct Family {
    members: Vec<WordId>,
    peels: OnceLock<Vec<u64>>,
    is_lost: Mutex<HashMap<(u64, Left), bool>>,
}

impl Families {
    /// The largest families of at least `least` of the `candidates`.
    pub fn new(puzzle: &Puzzle, candidates: &[WordId], least: usize) -> Self {
        let mut families = Vec::new();
        for place in 0..puzzle.word_length() {
            let rest = |&word: &WordId| {
                let letters = puzzle.letters(word).letters().iter().enumerate();
                let others = letters.filter(|&(own, _)| own != place);
                (others.fold(0, |rest, (_, &letter)| rest << 6 | u64::from(letter)), word)
            };
            let mut words: Vec<_> = candidates.iter().map(rest).collect();
            words.sort_unstable();
            for alike in words.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() >= least) {
                let members = alike.iter().map(|&(_, word)| word).collect();
                families.push(Family {
                    members,
                    peels: OnceLock::new(),
                    is_lost: Mutex::default(),
                });
            }
        }
        families.sort_by_key(|family| Reverse(family.members.len()));
        // A list such as all four-digit numbers has thousands, which would cost more than they save.
        let mut pairs = 0_usize;
        families.retain(|family| {
            pairs = pairs.saturating_add(family.members.len() * puzzle.guesses().len());
            pairs <= tuning::MOST_FAMILY_PAIRS
        });

        let words = if families.is_empty() { 0 } else { puzzle.guesses().len() };
        let mut of_word = vec![Vec::new(); words];
        for (index, family) in families.iter().enumerate() {
            for (bit, word) in family.members.iter().enumerate() {
                of_word[word.index()].push((index, 1 << bit));
            }
        }
        Self { families, of_word }
    }

    /// The size of the largest family.
    #[inline]
    pub fn largest(&self) -> usize {
        self.families.first().map_or(0, |family| family.members.len())
    }

    /// Each family that has at least `least` of `words`, with the bits of those.
    pub fn among(
        &self,
        words: impl Iterator<Item = WordId>,
        least: usize,
    ) -> impl Iterator<Item = (&Family, u64)> {
        let large = self.families.partition_point(|family| family.members.len() >= least);
        let mut present = vec![0_u64; large];
        for &(index, bit) in words.flat_map(|word| &self.of_word[word.index()]) {
            if let Some(present) = present.get_mut(index) {
                *present |= bit;
            }
        }
        self.families
            .iter()
            .zip(present)
            .filter(move |(_, bits)| bits.count_ones() as usize >= least)
    }
}

impl Family {
    pub fn has(&self, word: WordId) -> bool {
        self.members.contains(&word)
    }

    /// What any of the puzzle's guesses peels off: the members that win, or that do not get its
    /// commonest other reply. A peel that lies within another is left out.
    pub fn peels(&self, puzzle: &Puzzle) -> &[u64] {
        self.peels.get_or_init(|| {
            let mut peels: Vec<_> =
                puzzle.guesses().map(|guess| self.peel(puzzle, guess)).collect();
            peels.sort_unstable_by_key(|&peel| (Reverse(peel.count_ones()), peel));
            peels.dedup();
            let mut kept: Vec<u64> = Vec::new();
            for peel in peels {
                if kept.iter().all(|other| peel & !other != 0) {
                    kept.push(peel);
                }
            }
            kept
        })
    }

    fn peel(&self, puzzle: &Puzzle, guess: WordId) -> u64 {
        let mut parts: Vec<(_, u64)> = Vec::new();
        for (bit, &word) in self.members.iter().enumerate().filter(|(_, word)| **word != guess) {
            let reply = puzzle.reply(guess, word);
            match parts.iter_mut().find(|part| part.0 == reply) {
                Some(part) => part.1 |= 1 << bit,
                None => parts.push((reply, 1 << bit)),
            }
        }
        let largest = parts.iter().map(|part| part.1).max_by_key(|part| part.count_ones());
        u64::MAX >> (64 - self.members.len()) & !largest.unwrap_or(0)
    }

    /// Whether some members are lost, by `decide` unless that has been asked before.
    pub fn remembering(&self, members: u64, left: Left, decide: impl FnOnce() -> bool) -> bool {
        const MOST_REMEMBERED: usize = 1 << 10;
        if let Some(&is_lost) = lock(&self.is_lost).get(&(members, left)) {
            return is_lost;
        }
        let is_lost = decide();
        let mut remembered = lock(&self.is_lost);
        if remembered.len() == MOST_REMEMBERED {
            remembered.clear();
        }
        remembered.insert((members, left), is_lost);
        is_lost
    }
}
