//! Families of words that differ in just one place, and what each guess does to them.
//! `prune::families` says how they show that a set is lost.

use std::cmp::Reverse;
use std::sync::OnceLock;

use xxhash_rust::xxh3::xxh3_64;

use super::measures::GuessesLeft;
use super::question::{GuessQuestions, Question};
use crate::search::limits::Stopped;
use crate::search::tuning;
use crate::{Puzzle, WordId, sort};

/// Words that differ in just one place, such as batch, catch, hatch and latch. An alphabet has at
/// most 64 letters, so a `u64` has a bit for each member.
pub struct Family {
    pub number: u32,
    members: Vec<WordId>,
    /// The questions to which every member says yes. They are listed only in the modes where a yes
    /// becomes a hint that later guesses must keep.
    common: Vec<Question>,
    /// What each question does to the family, by the question's number.
    of_question: Vec<FamilySplit>,
    splits: OnceLock<Vec<(u32, Vec<u64>)>>,
}

/// What a guess does to a family. Most members give it the same reply, and it *splits off* the few
/// that do not: `climb` splits batch, catch, latch and match off ?ATCH.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct FamilySplit {
    /// A bit for each of the family's common questions that it asks.
    pub hints: u32,
    /// A bit for each member that is split off, because it answers one of the guess's questions
    /// differently from the majority.
    pub members: u64,
}

impl Family {
    /// There must be at least three `members`, so that a member which is guessed splits itself off.
    pub fn new(puzzle: &Puzzle, number: u32, members: Vec<WordId>) -> Self {
        debug_assert!(members.len() >= 3);
        let length = puzzle.word_length();
        let everyone = u64::MAX >> (64 - members.len());
        let mut of_question = vec![FamilySplit::default(); Question::count(puzzle)];
        for (bit, &word) in members.iter().enumerate() {
            for question in Question::all_of(puzzle.letters(word)) {
                of_question[question.number(length)].members |= 1 << bit;
            }
        }

        let mut common = Vec::new();
        for question in Question::all_of(puzzle.letters(members[0])) {
            let split = &mut of_question[question.number(length)];
            if split.members == everyone && puzzle.mode().limits_guesses() {
                split.hints = 1 << common.len();
                common.push(question);
            }
        }
        for split in &mut of_question {
            if 2 * split.members.count_ones() as usize > members.len() {
                split.members ^= everyone;
            }
        }
        Self { number, members, common, of_question, splits: OnceLock::new() }
    }

    pub fn size(&self) -> usize {
        self.members.len()
    }

    pub fn has(&self, word: WordId) -> bool {
        self.members.contains(&word)
    }

    /// A bit for each of the common questions that `is_hint`.
    pub fn hints(&self, is_hint: impl Fn(Question) -> bool) -> u32 {
        let bit = |(bit, &question)| u32::from(is_hint(question)) << bit;
        self.common.iter().enumerate().map(bit).sum()
    }

    /// What a guess does to the family, given the numbers of the questions that it asks.
    #[inline]
    pub fn split_by(&self, asked: &[u16]) -> FamilySplit {
        let mut split = FamilySplit::default();
        for &question in asked {
            let FamilySplit { hints, members } = self.of_question[usize::from(question)];
            split.hints |= hints;
            split.members |= members;
        }
        split
    }

    /// What the guesses that keep these `hints` can split off these `members`.
    pub fn splits(&self, questions: &GuessQuestions, members: u64, hints: u32) -> Vec<FamilySplit> {
        let mut splits = Vec::new();
        for (own_hints, own_splits) in self.splits.get_or_init(|| self.list_splits(questions)) {
            if hints & !own_hints == 0 {
                let useful =
                    own_splits.iter().map(|split| split & members).filter(|&split| split != 0);
                splits.extend(useful.map(|members| FamilySplit { hints: *own_hints, members }));
            }
        }
        splits
    }

    /// The sets of members that some guess splits off, grouped by the hints that the guess reveals.
    /// A set that lies within another of its group is left out.
    fn list_splits(&self, questions: &GuessQuestions) -> Vec<(u32, Vec<u64>)> {
        let mut splits: Vec<_> = questions.all().map(|asked| self.split_by(asked)).collect();
        splits.retain(|split| split.members != 0);
        // A set sorts after its subsets, so the largest are met first from the end.
        splits.sort_unstable();
        splits.dedup();
        let largest = |alike: &[FamilySplit]| {
            let mut kept: Vec<u64> = Vec::new();
            for split in alike.iter().rev() {
                if kept.iter().all(|other| split.members & !other != 0) {
                    kept.push(split.members);
                }
            }
            (alike[0].hints, kept)
        };
        splits.chunk_by(|a, b| a.hints == b.hints).map(largest).collect()
    }
}

impl FamilySplit {
    /// Whether the `other` guess has the same hints, and splits off all that this one does.
    #[inline]
    pub fn lies_within(self, other: Self) -> bool {
        self.hints == other.hints && self.members & !other.members == 0
    }

    /// Whether one of two guesses keeps the other's hints, so that both can be played.
    #[inline]
    pub fn is_in_chain_with(self, other: Self) -> bool {
        let both = self.hints & other.hints;
        both == self.hints || both == other.hints
    }
}

/// The large families among a position's candidates.
#[derive(Default)]
pub struct Families {
    /// The families, the largest first.
    families: Vec<Family>,
    /// For each of the puzzle's words, its families, each with the word's bit in it.
    of_word: Vec<Vec<(usize, u64)>>,
}

/// The members of one family that are still candidates at a node. After `blimp=BBBBB`, for example,
/// the subfamily of ?ATCH no longer has batch, latch, match or patch.
#[derive(Clone, Copy)]
pub struct Subfamily<'a> {
    pub family: &'a Family,
    pub members: u64,
    /// A bit for each of the family's common questions that has become a hint, which means that
    /// every legal guess says yes to it.
    pub hints: u32,
}

impl Families {
    /// Finds the largest families among the `candidates`. Each has at least `least` members.
    pub fn new(puzzle: &Puzzle, candidates: &[WordId], least: usize) -> Self {
        if !puzzle.reports_each_letter() {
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
        sort::by_key(&mut alike, |members| Reverse(members.len()));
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

    /// Each family that has at least `least` of `words` as members, with a bit for each of those.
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

/// One thread's memory of which subfamilies are lost. A new result displaces whichever had its
/// slot.
#[derive(Default)]
pub struct SubfamilyCache {
    slots: Vec<CacheSlot>,
    most: usize,
}

#[derive(Clone, Copy, Default)]
struct CacheSlot {
    /// The subfamily and the guesses left, packed. A subfamily always has members, so the zeros of
    /// an unused slot match nothing.
    asked: [u64; 2],
    is_lost: bool,
}

impl SubfamilyCache {
    pub fn new(bytes: u64) -> Self {
        Self { slots: Vec::new(), most: (bytes as usize / size_of::<CacheSlot>()).max(1) }
    }

    /// Whether a subfamily is lost with `left` guesses left. It calls `decide` unless the answer is
    /// in the cache.
    #[inline]
    pub fn get_or(
        &mut self,
        subfamily: Subfamily,
        left: GuessesLeft,
        decide: impl FnOnce() -> Result<bool, Stopped>,
    ) -> Result<bool, Stopped> {
        self.slots.resize(self.most, CacheSlot::default());
        // A subfamily is asked about only if it has more members than there are guesses left. It
        // has at most 64, so the guesses left fit a byte.
        let rest = u64::from(subfamily.family.number) << 40
            | u64::from(subfamily.hints) << 8
            | u64::from(left.0);
        let asked = [subfamily.members, rest];
        let place = xxh3_64(bytemuck::bytes_of(&asked)) >> 32;
        let slot = &mut self.slots[((place * self.most as u64) >> 32) as usize];
        if slot.asked != asked {
            *slot = CacheSlot { asked, is_lost: decide()? };
        }
        Ok(slot.is_lost)
    }
}
