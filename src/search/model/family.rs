//! Words that differ in just one place, and what each guess does to them.

use std::sync::OnceLock;

use super::question::Question;
use super::questions::Questions;
use crate::{Puzzle, WordId};

/// An alphabet has at most 64 letters, so a `u64` has a bit for each member.
pub struct Family {
    pub number: u32,
    members: Vec<WordId>,
    /// The questions to which every member says yes, if the mode makes hints of them.
    common: Vec<Question>,
    /// What each question does, by its number.
    of_question: Vec<Peel>,
    peels: OnceLock<Vec<(u32, Vec<u64>)>>,
}

/// What a guess does to a family.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Peel {
    /// A bit for each of the family's common questions that it asks.
    pub hints: u32,
    /// The members that answer some question of it unlike the most. The rest get one reply.
    pub members: u64,
}

impl Family {
    /// There are at least three `members`, so that a member is in its own peel.
    pub fn new(puzzle: &Puzzle, number: u32, members: Vec<WordId>) -> Self {
        debug_assert!(members.len() >= 3);
        let length = puzzle.word_length();
        let everyone = u64::MAX >> (64 - members.len());
        let mut of_question = vec![Peel::default(); Question::count(puzzle)];
        for (bit, &word) in members.iter().enumerate() {
            for question in Question::all_of(puzzle.letters(word)) {
                of_question[question.number(length)].members |= 1 << bit;
            }
        }

        let mut common = Vec::new();
        for question in Question::all_of(puzzle.letters(members[0])) {
            let peel = &mut of_question[question.number(length)];
            if peel.members == everyone && puzzle.mode().limits_guesses() {
                peel.hints = 1 << common.len();
                common.push(question);
            }
        }
        for peel in &mut of_question {
            if 2 * peel.members.count_ones() as usize > members.len() {
                peel.members ^= everyone;
            }
        }
        Self { number, members, common, of_question, peels: OnceLock::new() }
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

    /// The peel of a guess that asks the questions with these numbers.
    #[inline]
    pub fn peel(&self, asked: &[u16]) -> Peel {
        let mut peel = Peel::default();
        for &question in asked {
            let Peel { hints, members } = self.of_question[usize::from(question)];
            peel.hints |= hints;
            peel.members |= members;
        }
        peel
    }

    /// What the guesses that keep some `hints` peel off some `members`.
    pub fn peels(&self, questions: &Questions, members: u64, hints: u32) -> Vec<Peel> {
        let mut peels = Vec::new();
        for (own_hints, own_peels) in self.peels.get_or_init(|| self.list_peels(questions)) {
            if hints & !own_hints == 0 {
                let useful = own_peels.iter().map(|peel| peel & members).filter(|&peel| peel != 0);
                peels.extend(useful.map(|members| Peel { hints: *own_hints, members }));
            }
        }
        peels
    }

    /// The peels of all guesses, by their hints. One that lies within another is left out.
    fn list_peels(&self, questions: &Questions) -> Vec<(u32, Vec<u64>)> {
        let mut peels: Vec<_> = questions.all().map(|asked| self.peel(asked)).collect();
        peels.retain(|peel| peel.members != 0);
        // A set sorts after its subsets, so the largest are met first from the end.
        peels.sort_unstable();
        peels.dedup();
        let largest = |alike: &[Peel]| {
            let mut kept: Vec<u64> = Vec::new();
            for peel in alike.iter().rev() {
                if kept.iter().all(|other| peel.members & !other != 0) {
                    kept.push(peel.members);
                }
            }
            (alike[0].hints, kept)
        };
        peels.chunk_by(|a, b| a.hints == b.hints).map(largest).collect()
    }
}

impl Peel {
    /// Whether another guess has the same hints, and peels off all that this one does.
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
