//! The state that threads share, the state that each keeps, and how they divide work.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Instant;

use super::bounds::{Known, Sizes};
use super::dominance::{Questions, focus};
use super::frame::{Frame, Node};
use super::key::Key;
use super::split::{Part, Split};
use super::table::{SharedTable, Table};
use super::tuning;
use crate::Puzzle;

/// The search was told to stop. Nothing is concluded or stored on the way out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stopped;

/// When a search must stop.
#[derive(Clone, Copy, Default)]
pub(super) struct Limits<'a> {
    pub interrupt: Option<&'a AtomicBool>,
    pub deadline: Option<Instant>,
    pub nodes: Option<u64>,
}

impl Limits<'_> {
    pub(super) fn check(&self, nodes: u64) -> Result<(), Stopped> {
        let stop = self.interrupt.is_some_and(|flag| flag.load(Relaxed))
            || self.nodes.is_some_and(|limit| nodes >= limit)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if stop { Err(Stopped) } else { Ok(()) }
    }
}

/// Locks data that is whole at every moment, so that another thread's panic cannot spoil it.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What all threads of one search share.
pub(super) struct Engine<'p> {
    pub puzzle: &'p Puzzle,
    pub sizes: Sizes,
    /// Whether the legal guesses are always just the candidates, so that a set's key says all.
    pub only_candidates: bool,
    threads: usize,
    table: SharedTable,
    own_table_bytes: u64,
    questions: OnceLock<Questions>,
    idle: Mutex<Vec<Scratch>>,
    nodes: AtomicU64,
}

/// One thread's memory, which outlives its task.
struct Scratch {
    table: Table,
    buffers: Vec<(Split, Vec<Part>)>,
}

impl<'p> Engine<'p> {
    /// `bytes` is the memory for tables.
    pub(super) fn new(
        puzzle: &'p Puzzle,
        sizes: Sizes,
        only_candidates: bool,
        threads: usize,
        bytes: u64,
    ) -> Self {
        let own_table_bytes = (bytes / (16 * threads as u64)).min(tuning::OWN_TABLE_BYTES);
        Self {
            puzzle,
            sizes,
            only_candidates,
            threads,
            // The allocator may keep the tables that a shard has outgrown.
            table: SharedTable::new(bytes / 3 * 2),
            own_table_bytes,
            questions: OnceLock::new(),
            idle: Mutex::default(),
            nodes: AtomicU64::new(0),
        }
    }

    /// The guesses tried so far.
    pub(super) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// A frame for `node` and all below it.
    pub(super) fn focus(&self, node: Node) -> Frame {
        focus(self.puzzle, self.questions.get_or_init(|| Questions::new(self.puzzle)), node)
    }

    pub(super) fn worker<'e>(&'e self, limits: Limits<'e>) -> Worker<'e> {
        let new = || Scratch { table: Table::new(self.own_table_bytes), buffers: Vec::new() };
        Worker {
            engine: self,
            limits,
            scratch: lock(&self.idle).pop().unwrap_or_else(new),
            nodes: 0,
        }
    }
}

/// One thread of a search.
pub(super) struct Worker<'e> {
    pub engine: &'e Engine<'e>,
    limits: Limits<'e>,
    scratch: Scratch,
    /// The guesses tried that the engine has not been told of.
    nodes: u64,
}

impl<'e> Worker<'e> {
    /// Counts a guess tried, and now and then looks whether to stop.
    #[inline]
    pub(super) fn tick(&mut self) -> Result<(), Stopped> {
        const NODES_PER_CHECK: u64 = 32;
        self.nodes += 1;
        if self.nodes < NODES_PER_CHECK {
            return Ok(());
        }
        self.limits.check(self.engine.nodes.fetch_add(std::mem::take(&mut self.nodes), Relaxed))
    }

    #[inline]
    fn table<T>(&mut self, key: Key, size: u32, use_it: impl FnOnce(&mut Table) -> T) -> T {
        if size >= tuning::LEAST_SHARED {
            self.engine.table.with(key, use_it)
        } else {
            use_it(&mut self.scratch.table)
        }
    }

    /// Adds what the table has about `node` to `known`.
    #[inline]
    pub(super) fn recall(&mut self, node: &Node, known: &mut Known) {
        let (key, size) = (node.key(), node.size());
        if let Some(stored) = self.table(key, size, |table| table.get(key, node.left)) {
            known.merge(size, node.left, stored);
        }
    }

    pub(super) fn remember(&mut self, node: &Node, known: Known) {
        let (key, size) = (node.key(), node.size());
        self.table(key, size, |table| table.put(key, size, node.left, known));
    }

    /// Lends buffers for splitting a set.
    #[inline]
    pub(super) fn with_buffers<T>(
        &mut self,
        work: impl FnOnce(&mut Self, &mut Split, &mut Vec<Part>) -> T,
    ) -> T {
        let new = || (Split::new(self.engine.puzzle.win().number()), Vec::new());
        let (mut split, mut parts) = self.scratch.buffers.pop().unwrap_or_else(new);
        let result = work(self, &mut split, &mut parts);
        self.scratch.buffers.push((split, parts));
        result
    }

    /// Runs `task` on `items`, in order. If `invite` is set, idle threads join in.
    pub(super) fn share<T: Sync>(
        &mut self,
        items: &[T],
        invite: bool,
        task: impl Fn(&mut Worker, &T) -> Result<(), Stopped> + Sync,
    ) -> Result<(), Stopped> {
        let helpers =
            if invite { self.engine.threads.min(items.len()).saturating_sub(1) } else { 0 };
        if helpers == 0 {
            return items.iter().try_for_each(|item| task(self, item));
        }
        let (next, stopped) = (AtomicUsize::new(0), AtomicBool::new(false));
        let work = |worker: &mut Worker| {
            while let Some(item) = items.get(next.fetch_add(1, Relaxed)) {
                if task(worker, item).is_err() {
                    return stopped.store(true, Relaxed);
                }
            }
        };
        let (engine, limits) = (self.engine, self.limits);
        rayon::scope(|scope| {
            for _ in 0..helpers {
                scope.spawn(|_| {
                    if next.load(Relaxed) < items.len() {
                        work(&mut engine.worker(limits));
                    }
                });
            }
            work(self);
        });
        if stopped.into_inner() { Err(Stopped) } else { Ok(()) }
    }
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        self.engine.nodes.fetch_add(self.nodes, Relaxed);
        let empty = Scratch { table: Table::new(0), buffers: Vec::new() };
        lock(&self.engine.idle).push(std::mem::replace(&mut self.scratch, empty));
    }
}
