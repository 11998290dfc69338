//! The large sets of candidates that differ in just one place.

use super::family::Family;
use super::question::Question;
use crate::search::tuning;
use crate::sort;
use crate::{Puzzle, WordId};

#[derive(Default)]
pub struct Families {
    /// The largest first.
    families: Vec<Family>,
    /// For each of the puzzle's words, its families, each with the word's bit in it.
    of_word: Vec<Vec<(usize, u64)>>,
}

/// Those of a family that are a node's candidates.
#[derive(Clone, Copy)]
pub struct Kin<'a> {
    pub family: &'a Family,
    pub members: u64,
    /// Those of the family's common questions to which every legal guess says yes.
    pub hints: u32,
}

impl Families {
    /// The largest families of at least `least` of the `candidates`.
    pub fn new(puzzle: &Puzzle, candidates: &[WordId], least: usize) -> Self {
        if !puzzle.game().rule().reports_each_letter {
            return Self::default();
        }
        let mut alike = Vec::new();
        for place in 0..puzzle.word_length() {
            let rest = |&word: &WordId| {
                let letters = puzzle.letters(word).letters().iter().enumerate();
                let others = letters.filter(|&(own, _)| own != place);
                (others.fold(0, |rest, (_, &letter)| rest << 6 | u64::from(letter)), word)
            };
            let mut words: Vec<_> = candidates.iter().map(rest).collect();
            sort::by_numbers(&mut words, |&(rest, word)| (rest, word.0.into()));
            for run in words.chunk_by(|a, b| a.0 == b.0).filter(|run| run.len() >= least) {
                alike.push(run.iter().map(|&(_, word)| word).collect::<Vec<_>>());
            }
        }
        sort::by_key(&mut alike, |members| std::cmp::Reverse(members.len()));
        // A list such as all four-digit numbers has thousands, which would cost more than they
        // save.
        alike.truncate(tuning::most_families(puzzle.guesses().len(), Question::count(puzzle)));

        let words = if alike.is_empty() { 0 } else { puzzle.guesses().len() };
        let mut of_word = vec![Vec::new(); words];
        for (index, members) in alike.iter().enumerate() {
            for (bit, word) in members.iter().enumerate() {
                of_word[word.index()].push((index, 1 << bit));
            }
        }
        let families =
            (0..).zip(alike).map(|(number, words)| Family::new(puzzle, number, words)).collect();
        Self { families, of_word }
    }

    pub fn count(&self) -> usize {
        self.families.len()
    }

    /// Each family that has at least `least` of `words`, with the bits of those.
    pub fn among(
        &self,
        words: impl ExactSizeIterator<Item = WordId>,
        least: usize,
    ) -> Vec<(&Family, u64)> {
        let large = self.families.partition_point(|family| family.size() >= least);
        if large == 0 || words.len() < least {
            return Vec::new();
        }
        let mut present = vec![0_u64; large];
        for &(index, bit) in words.flat_map(|word| &self.of_word[word.index()]) {
            if let Some(present) = present.get_mut(index) {
                *present |= bit;
            }
        }
        let families = self.families.iter().zip(present);
        families.filter(|&(_, bits)| bits != 0 && bits.count_ones() as usize >= least).collect()
    }
}
