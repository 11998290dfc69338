//! Setting a search up: its first guesses in order of promise, its first frame, its engine.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::atlas::Atlas;
use super::bounds::{Outlook, Sizes};
use super::frame::{Frame, Rated, lanes_by_word};
use super::request::Search;
use super::tuning;
use super::worker::Engine;
use crate::kernels::Shape;
use crate::{Mode, Result, WordId};

/// A first guess.
#[derive(Clone, Copy)]
pub(super) struct Opener {
    pub guess: WordId,
    /// Its lane in the first frame.
    pub lane: u32,
    pub is_candidate: bool,
    pub outlook: Outlook,
}

/// All that is fixed for the length of a search.
pub(super) struct Setup<'p> {
    pub engine: Engine<'p>,
    /// The candidates, and every legal guess.
    pub frame: Frame,
    /// The guesses to search, most promising first, and those left to other shards.
    pub openers: Vec<Opener>,
    pub elsewhere: Vec<Opener>,
}

impl<'p> Setup<'p> {
    pub(super) fn new(search: &Search<'p>) -> Result<Self> {
        let (position, puzzle) = (search.position, search.position.puzzle());
        let (rows, legal) = (position.rows(), position.legal_guesses().count());

        // Besides the matrix there is the first frame, and smaller ones for each thread.
        let threads = if search.node_limit.is_some() { 1 } else { rayon::current_num_threads() };
        let shape = Shape { rows: rows.len(), lanes: legal, ..puzzle.shape() };
        let grids =
            puzzle.shape().bytes() + shape.bytes() + shape.bytes() / 4 * threads.min(8) as u64;
        puzzle.check_memory("searching the feedback matrix", grids)?;
        let tables = (puzzle.memory() - grids).saturating_sub(2 * Atlas::bytes(puzzle, shape));

        // Bounds by size need the most replies that a guess gets, so the sizes are kept for now.
        let splits = position.map_splits(None, |guess, sizes| {
            let sizes: Vec<_> = sizes.iter().copied().filter(|&size| size > 0).collect();
            (guess, position.is_candidate(guess), sizes)
        });
        let branches =
            splits.iter().map(|(_, wins, sizes)| sizes.len() as u32 - u32::from(*wins)).max();
        let sizes = Sizes::new(rows.len(), branches.unwrap_or(1));

        let rate = |(place, (guess, wins, parts)): (usize, (WordId, bool, Vec<u32>))| {
            let opener =
                Opener { guess, lane: 0, is_candidate: wins, outlook: sizes.outlook(&parts, wins) };
            (
                parts.len() as u32 + u32::from(wins),
                opener,
                search.shard.holding(place) == search.shard,
            )
        };
        let mut rated: Vec<_> = splits.into_par_iter().enumerate().map(rate).collect();
        rated.par_sort_by_key(|&(merit, opener, _)| (Reverse(merit), opener.outlook.estimate));
        let lanes: Vec<_> = rated
            .iter()
            .map(|&(merit, opener, _)| (opener.guess, Rated { lane: 0, merit }))
            .collect();
        let mut frame = Frame::new(puzzle, position.candidates().collect(), lanes, None);

        let mut wanted = search.guesses.clone();
        wanted.iter_mut().for_each(|guesses| guesses.sort_unstable());
        let (mut openers, mut elsewhere) = (Vec::new(), Vec::new());
        let lanes = lanes_by_word(puzzle, &frame.guesses);
        for (_, opener, in_shard) in rated {
            if wanted.as_ref().is_none_or(|guesses| guesses.binary_search(&opener.guess).is_ok()) {
                if in_shard { &mut openers } else { &mut elsewhere }
                    .push(Opener { lane: lanes[opener.guess.index()], ..opener });
            }
        }
        openers.sort_by_key(|opener| (opener.outlook.estimate, !opener.is_candidate, opener.guess));

        if openers.len() > tuning::FEW_OPENERS {
            frame.grid.renumber();
        }

        let only_candidates = puzzle.mode() == Mode::Strict && legal == rows.len();
        let engine = Engine::new(puzzle, sizes, only_candidates, threads, tables);
        Ok(Self { engine, frame, openers, elsewhere })
    }
}
