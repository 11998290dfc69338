//! Setting a search up: its first frame, its engine, and its first guesses in order of promise.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::budget::Budget;
use super::ledger::Ledger;
use crate::kernels::Stop;
use crate::search::engine::Engine;
use crate::search::limits::Limits;
use crate::search::model::{
    Beam, Cost, Families, Frame, Left, Merit, Node, PartSizes, Size, Total,
};
use crate::search::objective::Objective;
use crate::search::prune::sizes;
use crate::search::shard::Shard;
use crate::search::tuning;
use crate::{Position, WordId};

/// A legal first guess.
#[derive(Clone, Copy)]
struct Opener {
    guess: WordId,
    /// Its place among the legal guesses, in alphabetical order.
    place: usize,
    is_candidate: bool,
    merit: Merit,
    parts: PartSizes,
}

/// All that is fixed for the length of a search.
pub struct Setup<'p> {
    pub engine: Engine<'p>,
    /// The candidates, and every legal guess.
    pub frame: Frame<'p>,
    /// Whether the candidates are so alike, or so few, that many guesses tell nothing new.
    pub has_needless_guesses: bool,
    /// The guesses to search, most promising first, each with its lane in the frame.
    openers: Vec<(Opener, u32)>,
    /// The guesses that are left to other shards.
    elsewhere: Vec<Opener>,
}

impl<'p> Setup<'p> {
    /// For a search of one shard of `guesses`, or of all legal guesses.
    /// There is none if the `limits` stop it.
    pub fn new(
        position: &Position<'p>,
        guesses: Option<&[WordId]>,
        shard: Shard,
        budget: Budget,
        limits: Limits,
    ) -> Option<Self> {
        let puzzle = position.puzzle();
        let stop = &|| limits.check_time().is_err();
        let (cost, mut legal) = rate(position, stop)?;

        let answers: Vec<_> = position.candidates().collect();
        legal.par_sort_by_key(|opener| (Reverse(opener.merit), opener.parts.estimate));
        Frame::arrange(puzzle, &answers, &mut legal, |opener| opener.guess);
        let merits: Vec<_> = legal.iter().map(|opener| opener.merit).collect();
        let words = legal.iter().map(|opener| opener.guess).collect();
        let mut frame = Frame::first(puzzle, answers, words, &merits, budget.caches, stop)?;

        let mut is_wanted = vec![guesses.is_none(); puzzle.guesses().len()];
        guesses.into_iter().flatten().for_each(|guess| is_wanted[guess.index()] = true);
        let mut openers = Vec::new();
        let mut elsewhere = Vec::new();
        for (opener, lane) in legal.into_iter().zip(0..) {
            if !is_wanted[opener.guess.index()] {
                continue;
            }
            if shard.holding(opener.place) == shard {
                openers.push((opener, lane));
            } else {
                elsewhere.push(opener);
            }
        }
        openers
            .sort_by_key(|(opener, _)| (opener.parts.estimate, !opener.is_candidate, opener.guess));
        if openers.len() > tuning::FEW_OPENERS {
            frame.renumber(stop);
        }
        let families =
            Families::new(puzzle, &frame.answers, tuning::least_in_family(puzzle.mode()));
        let engine =
            Engine::new(puzzle, cost, families, budget.threads, budget.frames, budget.tables);
        let size = Size::of(&frame.answers);
        let has_needless_guesses = size >= sizes::LEAST_UNSETTLED
            && (!position.clues().is_empty() || size <= tuning::MOST_CROWDED);
        Some(Self { engine, frame, has_needless_guesses, openers, elsewhere })
    }

    /// A ledger of what the sizes of their parts say about the guesses to search, in their order.
    pub fn ledger(&self, guesses_left: Option<u32>, objective: Objective) -> Ledger {
        // Even a wasted first guess leaves only a guess for each candidate to go.
        let enough = self.frame.answers.len() as u32 + 1;
        let last_cap = Left(guesses_left.map_or(enough, |left| left.min(enough)));
        let first_cap = match objective {
            Objective::Total => last_cap,
            Objective::Worst => last_cap.min(Left(1)),
        };
        let mut ledger = Ledger::new(first_cap, last_cap);
        for (index, (opener, _)) in self.openers.iter().enumerate() {
            let Opener { guess, is_candidate, parts, .. } = *opener;
            ledger.add(guess, is_candidate, self.guesses_needed(index), parts.floor);
        }
        ledger
    }

    /// The first position, under a cap.
    pub fn node(&self, cap: Left, beam: Option<Beam>) -> Node<'_> {
        Node::whole(&self.frame, &self.engine.cost, cap, beam)
    }

    /// The lowest cap that the sizes of its parts allow the guess at `index` in the ledger.
    pub fn guesses_needed(&self, index: usize) -> Left {
        sizes::guesses_needed(&self.engine.cost, self.openers[index].0.parts)
    }

    /// The lane of the guess at `index` in the ledger.
    pub fn lane(&self, index: usize) -> u32 {
        self.openers[index].1
    }

    /// If some guesses are left to other shards, a lower bound on their totals.
    pub fn elsewhere(&self, cap: Left) -> Option<Total> {
        let floor = |opener: &Opener| sizes::of_guess(&self.engine.cost, opener.parts, cap);
        self.elsewhere.iter().map(floor).min()
    }
}

/// The position's arithmetic, and each legal guess with what the sizes of its parts say.
fn rate(position: &Position, stop: Stop) -> Option<(Cost, Vec<Opener>)> {
    // The arithmetic needs the most replies that any guess gets, so the sizes are kept for now.
    let splits =
        position.map_splits_until(None, stop, |guess, sizes| (guess, Sizes::new(sizes)))?;
    let branches =
        |(guess, sizes): &(_, Sizes)| sizes.parts - u32::from(position.is_candidate(*guess));
    let cost =
        Cost::new(position.candidate_count(), splits.iter().map(branches).max().unwrap_or(1));

    let openers = splits.into_par_iter().enumerate().map(|(place, (guess, sizes))| {
        let is_candidate = position.is_candidate(guess);
        let merit = Merit(sizes.parts + u32::from(is_candidate));
        let parts = cost.of_counted_parts(sizes.counted(), is_candidate);
        Opener { guess, place, is_candidate, merit, parts }
    });
    let openers = openers.collect();
    Some((cost, openers))
}

/// The sizes of a guess's parts. Most are small, and are only counted, so that the sizes of all
/// guesses together take less memory than the frame that comes after them.
struct Sizes {
    parts: u32,
    small: [u32; 16],
    large: Vec<u32>,
}

impl Sizes {
    fn new(sizes: &[u32]) -> Self {
        let mut small = [0; 16];
        let mut large = Vec::new();
        for &size in sizes.iter().filter(|&&size| size > 0) {
            match small.get_mut(size as usize) {
                Some(count) => *count += 1,
                None => large.push(size),
            }
        }
        Self { parts: small.iter().sum::<u32>() + large.len() as u32, small, large }
    }

    /// Each size, with how many parts have it.
    fn counted(&self) -> impl Iterator<Item = (u32, u32)> {
        let small = (0..).zip(self.small).filter(|&(_, count)| count > 0);
        small.chain(self.large.iter().map(|&size| (size, 1)))
    }
}
