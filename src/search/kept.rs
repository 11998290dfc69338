//! What a puzzle keeps from one search to the next: whole results, and the transposition table.
//!
//! Both only save time. No thread ever waits for them, so a process that was forked while another
//! thread held one just does without.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::model::SharedTable;
use super::scope::{FollowUp, Objective, Shard};
use super::search::Search;
use super::small::{GaveUp, Small};
use super::solution::{Row, Solution, Status};
use crate::memo::{self, Memo};
use crate::{Mode, Puzzle, Ties};

/// The results and the table get one part in so many of the memory ceiling.
const PARTS_FOR_RESULTS: u64 = 32;
const PARTS_FOR_TABLE: u64 = 8;

/// A result with more rows than this is not kept.
const MOST_ROWS: usize = 10;

pub struct Kept {
    results: Memo<Arc<Solution>>,
    /// A search takes the table for as long as it runs. Any other at that time starts its own.
    table: Mutex<Option<SharedTable>>,
    table_bytes: AtomicU64,
}

impl Kept {
    pub fn of(puzzle: &Puzzle) -> &Self {
        puzzle.kept(|| Self {
            results: Memo::new(
                puzzle.memory() / PARTS_FOR_RESULTS,
                size_of::<Solution>() + MOST_ROWS * size_of::<Row>(),
            ),
            table: Mutex::default(),
            table_bytes: AtomicU64::new(0),
        })
    }

    /// The memory that a search has to leave for it.
    pub fn bytes(puzzle: &Puzzle) -> u64 {
        puzzle.memory() / PARTS_FOR_RESULTS + Self::of(puzzle).table_bytes.load(Relaxed)
    }
}

impl Search<'_> {
    /// The result, if it can be had without setting a search up: it was kept, or the position is small.
    /// This starts no threads. It needs [`Search::recall`].
    pub fn at_once(&self) -> Option<Solution> {
        let key = self.key().filter(|_| self.check().is_ok())?;
        if let Some(solution) = Kept::of(self.position.puzzle()).results.get(key) {
            return Some(Solution::clone(&solution));
        }
        let solution = self.of_small_position().ok().flatten()?;
        // With so few words, the search is as quick as to keep its result.
        if self.position.candidate_count() > 3 {
            self.keep(&solution);
        }
        Some(solution)
    }

    fn of_small_position(&self) -> Result<Option<Solution>, GaveUp> {
        let has_usual_ties = self.ties == self.position.puzzle().ties();
        let small = Small::new(self.position, self.objective, self.guesses_left);
        let Some(mut small) = small.filter(|_| self.beam.is_none() && has_usual_ties) else {
            return Ok(None);
        };
        let (guess, value) = match (self.guesses.as_deref(), self.top) {
            (Some(&[guess]), _) => (guess, small.of_guess(guess)?),
            (None, None | Some(1)) => small.best()?,
            _ => return Ok(None),
        };
        let status = if value.is_some() { Status::Exact } else { Status::Impossible };
        let has_row = value.is_some() || self.guesses.is_some();
        let rows = has_row.then(|| Row::new(guess, value, status, self.objective));
        // Only the main search names the words that are lost. Advice, which counts nodes, does without.
        Ok((has_row || self.node_limit.is_some()).then(|| Solution {
            rows: rows.into_iter().collect(),
            proven: true,
            reason: None,
            lower_bound: value,
            stopped: false,
            tree: None,
            fallback: None,
            lost: Vec::new(),
            nodes: 0,
        }))
    }

    /// Keeps a result that the same search would find again.
    pub(super) fn keep(&self, solution: &Solution) {
        let was_interrupted = self.interrupt.is_some_and(|flag| flag.load(Relaxed));
        let is_repeatable = solution.proven || self.time_limit.is_none();
        let is_small = solution.rows.len() <= MOST_ROWS && solution.fallback.is_none();
        if let Some(key) = self.key().filter(|_| is_repeatable && is_small && !was_interrupted) {
            Kept::of(self.position.puzzle()).results.insert(key, Arc::new(solution.clone()));
        }
    }

    /// All that the result depends on, if it is one to keep.
    fn key(&self) -> Option<u128> {
        let is_plain = self.follow_up == FollowUp::Free
            && self.tree.is_none()
            && self.journal.is_none()
            && self.bound.is_none()
            && self.shard == Shard::WHOLE;
        if !self.recalls || !is_plain {
            return None;
        }
        let or_most = |number: Option<usize>| number.map_or(u64::MAX, |number| number as u64);
        let mut terms = vec![
            self.guesses_left.map_or(u64::MAX, u64::from),
            self.objective as u64,
            u64::from(self.ties == Ties::Common),
            or_most(self.top),
            or_most(self.beam),
            self.node_limit.unwrap_or(u64::MAX),
            or_most(self.guesses.as_ref().map(Vec::len)),
        ];
        terms.extend(self.guesses.iter().flatten().map(|guess| u64::from(guess.0)));
        let clues = self.position.clues().iter();
        terms.extend(
            clues.map(|clue| u64::from(clue.guess.0) << 32 | u64::from(clue.reply.number())),
        );
        Some(memo::key(bytemuck::cast_slice(&terms), 0))
    }

    /// Whether the table's entries are facts about sets that hold in any other such search. They are in
    /// normal mode, for totals without weights. A beam's entries and a count of nodes would depend on what
    /// was searched before.
    fn shares_table(&self) -> bool {
        let puzzle = self.position.puzzle();
        self.recalls
            && puzzle.mode() == Mode::Normal
            && !puzzle.has_weights()
            && self.objective != Objective::Losses
            && (self.beam, self.time_limit, self.node_limit) == (None, None, None)
    }

    pub(super) fn take_table(&self) -> Option<SharedTable> {
        let kept = Some(Kept::of(self.position.puzzle())).filter(|_| self.shares_table())?;
        let table = kept.table.try_lock().ok()?.take()?;
        kept.table_bytes.store(0, Relaxed);
        Some(table)
    }

    pub(super) fn keep_table(&self, table: SharedTable) {
        let (puzzle, bytes) = (self.position.puzzle(), table.bytes());
        let kept = Kept::of(puzzle);
        if self.shares_table()
            && bytes <= puzzle.memory() / PARTS_FOR_TABLE
            && let Ok(mut slot) = kept.table.try_lock()
        {
            *slot = Some(table);
            kept.table_bytes.store(bytes, Relaxed);
        }
    }
}
