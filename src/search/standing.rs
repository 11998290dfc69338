//! A search that is set up once, at the start of a puzzle, and then answers for any later position.
//!
//! To set a search up takes longer than to solve a position of a hundred candidates. But in normal mode
//! any position is a subset of the first submatrix's rows, and can be solved as a node of that. A log of
//! many games asks about thousands of positions, which so share one submatrix and one table.

use std::fmt;

use super::limits::{Limits, Stopped};
use super::model::{Beta, GuessesLeft, Node, Total};
use super::prune::sizes;
use super::root::{MemoryBudget, Setup};
use super::scope::Scope;
use super::search::Search;
use super::solve::{solve_guess, solve_node};
use super::tree;
use super::worker::{Worker, with_stack_room};
use crate::memo::{self, Memo};
use crate::{Error, Mode, Position, Result, WordId};

/// It takes one part in so many of the memory that a search may have, since others run beside it.
const PARTS_OF_MEMORY: u64 = 2;

/// A guess with its total, unless no strategy wins every game in time.
type Found = Option<(WordId, u64)>;

pub struct Standing<'p> {
    setup: Setup<'p>,
    /// The best guess of each position that has been asked about.
    best: Memo<Found>,
}

impl<'p> Standing<'p> {
    /// The search for the puzzle of `start`, if that is in normal mode, has no weights, and its matrix fits
    /// the memory.
    pub fn new(start: &Position<'p>) -> Option<Self> {
        let puzzle = start.puzzle();
        let mut budget = MemoryBudget::new(start, rayon::current_num_threads(), false).ok()?;
        if puzzle.mode() != Mode::Normal || puzzle.has_weights() || !budget.is_stored {
            return None;
        }
        budget.submatrices /= PARTS_OF_MEMORY;
        budget.tables /= 2 * PARTS_OF_MEMORY;
        let best = Memo::new(budget.tables, 0);
        let scope = Scope { position: start, ..Search::new(start).scope() };
        Some(Self { setup: Setup::new(scope, budget, limits(start))?, best })
    }

    /// The best guess at a position of three candidates or more, as [`Search`] would give it.
    pub fn best(&self, position: &Position, guesses_left: Option<u32>) -> Result<Found> {
        let key = memo::key(&position.rows(), guesses_left.map_or(u64::MAX, u64::from));
        if let Some(found) = self.best.get(key) {
            return Ok(found);
        }
        let found = self.at(position, guesses_left, |worker, node| {
            let total = solve_node(worker, node, sizes::of_node(node), Beta::NONE)?;
            let Some(total) = total.number() else { return Ok(None) };
            Ok(Some((node.guess(tree::choose(worker, node)?).word(), total)))
        })?;
        self.best.insert(key, found);
        Ok(found)
    }

    /// The total of a guess of the list.
    pub fn of_guess(
        &self,
        position: &Position,
        guesses_left: Option<u32>,
        guess: WordId,
    ) -> Result<Found> {
        let total: Total = self.at(position, guesses_left, |worker, node| {
            // The guess may be wasted, so the node has one more than its candidates need.
            let enough = node.size().0 + 1;
            let left = GuessesLeft(guesses_left.map_or(enough, |left| left.min(enough)));
            let node = &node.with_left(left);
            Ok(solve_guess(worker, node, node.guess(self.setup.lane(guess)), Beta::NONE)?)
        })?;
        Ok(total.number().map(|total| (guess, total)))
    }

    /// Does some `work` at the node of a position.
    fn at<T>(
        &self,
        position: &Position,
        guesses_left: Option<u32>,
        work: impl FnOnce(&mut Worker, &Node) -> Result<T, Stopped>,
    ) -> Result<T> {
        let (rows, left) = (position.rows(), GuessesLeft(guesses_left.unwrap_or(u32::MAX)));
        let whole = self.setup.node(left, None);
        let node = whole.subset(&rows, &[], whole.legal, left);
        let worker = &mut Worker::new(&self.setup.engine, limits(position));
        with_stack_room(|| work(worker, &node)).map_err(|Stopped| Error::interrupted())
    }
}

fn limits<'p>(position: &Position<'p>) -> Limits<'p> {
    Limits::new(position.interrupt_flag(), None, None)
}

impl fmt::Debug for Standing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Standing").finish_non_exhaustive()
    }
}
