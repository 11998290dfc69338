//! Setting a search up: its first frame, its engine, and its first guesses in order of promise.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::ledger::Ledger;
use crate::kernels::Shape;
use crate::search::engine::Engine;
use crate::search::model::{Cost, Frame, Left, Merit, PartSizes, SupersetCache, Total};
use crate::search::objective::Objective;
use crate::search::prune::sizes;
use crate::search::shard::Shard;
use crate::search::tuning;
use crate::{Mode, Position, Result, WordId};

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
    pub follows_clues: bool,
    /// The guesses to search, most promising first, each with its lane in the frame.
    openers: Vec<(Opener, u32)>,
    /// The guesses that are left to other shards.
    elsewhere: Vec<Opener>,
}

impl<'p> Setup<'p> {
    /// For a search on `threads` threads of one shard of `guesses`, or of all legal guesses.
    pub fn new(
        position: &Position<'p>,
        guesses: Option<&[WordId]>,
        shard: Shard,
        threads: usize,
    ) -> Result<Self> {
        let puzzle = position.puzzle();
        let table_bytes = table_bytes(position, threads)?;
        let (cost, mut legal) = rate(position);

        let answers: Vec<_> = position.candidates().collect();
        legal.par_sort_by_key(|opener| (Reverse(opener.merit), opener.parts.estimate));
        Frame::arrange(puzzle, &answers, &mut legal, |opener| opener.guess);
        let merits: Vec<_> = legal.iter().map(|opener| opener.merit).collect();
        let words = legal.iter().map(|opener| opener.guess).collect();
        let mut frame = Frame::scored(puzzle, answers, words, &merits);
        frame.only_candidates = puzzle.mode() == Mode::Strict && legal.len() == frame.answers.len();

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
            frame.grid.renumber();
        }
        let engine = Engine::new(puzzle, cost, threads, table_bytes);
        Ok(Self { engine, frame, follows_clues: !position.clues().is_empty(), openers, elsewhere })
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
        for (Opener { guess, is_candidate, parts, .. }, _) in &self.openers {
            let guesses_needed = sizes::guesses_needed(&self.engine.cost, *parts);
            ledger.add(*guess, *is_candidate, guesses_needed, parts.floor);
        }
        ledger
    }

    /// The lane of the guess at `index` in the ledger.
    pub fn lane(&self, index: usize) -> u32 {
        self.openers[index].1
    }

    /// If some guesses are left to other shards, a lower bound on their totals.
    pub fn elsewhere(&self, cap: Left) -> Option<Total> {
        let bound = |opener: &Opener| sizes::of_guess(&self.engine.cost, opener.parts, cap);
        self.elsewhere.iter().map(bound).min()
    }
}

/// The memory that is left for tables, after the matrix, the first frame and each thread's frames.
fn table_bytes(position: &Position, threads: usize) -> Result<u64> {
    let puzzle = position.puzzle();
    let lanes = position.legal_guesses().count();
    let shape = Shape { rows: position.candidate_count(), lanes, ..puzzle.shape() };
    let grids = puzzle.shape().bytes() + shape.bytes() + shape.bytes() / 4 * threads.min(8) as u64;
    puzzle.check_memory("searching the feedback matrix", grids)?;
    Ok((puzzle.memory() - grids).saturating_sub(2 * SupersetCache::bytes(puzzle, shape)))
}

/// The position's arithmetic, and each legal guess with what the sizes of its parts say.
fn rate(position: &Position) -> (Cost, Vec<Opener>) {
    // The arithmetic needs the most replies that any guess gets, so the sizes are kept for now.
    let splits = position.map_splits(None, |guess, sizes| {
        let sizes: Vec<_> = sizes.iter().copied().filter(|&size| size > 0).collect();
        (guess, position.is_candidate(guess), sizes)
    });
    let branches = splits.iter().map(|(_, wins, sizes)| sizes.len() as u32 - u32::from(*wins));
    let cost = Cost::new(position.candidate_count(), branches.max().unwrap_or(1));

    let openers =
        splits.into_par_iter().enumerate().map(|(place, (guess, is_candidate, sizes))| {
            let merit = Merit(sizes.len() as u32 + u32::from(is_candidate));
            Opener { guess, place, is_candidate, merit, parts: cost.of_parts(&sizes, is_candidate) }
        });
    let openers = openers.collect();
    (cost, openers)
}
