//! One thread of a search: its memory, its count of nodes, and how it asks others for help.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::engine::{Engine, Scratch};
use super::limits::{Limits, Stopped};
use super::model::{Ceiling, KinCache, Known, Label, Part, Size, Splitter, Total};
use super::{stack, tuning};

pub struct Worker<'e> {
    pub engine: &'e Engine<'e>,
    pub limits: Limits<'e>,
    scratch: Scratch,
    /// The guesses tried that the engine has not been told of.
    nodes: u64,
    /// The work done since the last look at the clock.
    work: u32,
}

impl<'e> Worker<'e> {
    pub fn new(engine: &'e Engine, limits: Limits<'e>) -> Self {
        Self { engine, limits, scratch: engine.take_scratch(), nodes: 0, work: 0 }
    }

    /// Counts a guess tried on a set, and now and then looks whether to stop.
    #[inline]
    pub fn tick(&mut self, size: Size) -> Result<(), Stopped> {
        const NODES_PER_CHECK: u64 = 32;
        self.nodes += 1;
        if self.nodes == NODES_PER_CHECK {
            self.work = 0;
            return self.limits.check(self.engine.add_nodes(std::mem::take(&mut self.nodes)));
        }
        // A guess may cost a scan of its whole set, so large sets bring the next check forward.
        self.count_work(size.0)
    }

    /// Counts work that takes about as long as splitting so many `candidates`, and now and then
    /// looks at the interrupt and the clock.
    #[inline]
    pub fn count_work(&mut self, candidates: u32) -> Result<(), Stopped> {
        const WORK_PER_CHECK: u32 = 2000;
        self.work += candidates;
        if self.work >= WORK_PER_CHECK {
            self.work = 0;
            return self.check_time();
        }
        Ok(())
    }

    pub fn check_time(&self) -> Result<(), Stopped> {
        self.limits.check_time()
    }

    /// `known`, and what the table has about the same node.
    #[inline]
    pub fn recall(&self, label: Label, known: Known) -> Known {
        let stored = if is_shared(label) {
            self.engine.table.get(label)
        } else {
            self.scratch.table.get(label)
        };
        stored.map_or(known, |stored| known.and(&self.engine.cost, label.load, label.left, stored))
    }

    /// Whether a node can be won within the cap, if the table knows.
    pub fn recall_can_win(&self, label: Label) -> Option<bool> {
        if is_shared(label) {
            self.engine.table.can_win(label)
        } else {
            self.scratch.table.can_win(label)
        }
    }

    pub fn remember_can_win(&mut self, label: Label, can_win: bool) {
        let ceiling = Ceiling::at_most(self.engine.cost.perfect_merit(label.load));
        let at_least = if can_win { Total::default() } else { Total::IMPOSSIBLE };
        self.put(label, Known { at_least, is_exact: !can_win, ceiling }, can_win);
    }

    pub fn remember(&mut self, label: Label, known: Known) {
        self.put(label, known, known.is_exact && known.at_least.is_possible());
    }

    fn put(&mut self, label: Label, known: Known, can_win: bool) {
        if !known.at_least.is_possible() {
            self.engine.meet_loss(label.left);
        }
        if is_shared(label) {
            self.engine.table.put(label, known, can_win);
        } else {
            self.scratch.table.put(label, known, can_win);
        }
    }

    #[inline]
    pub fn kin_cache(&mut self) -> &mut KinCache {
        &mut self.scratch.kin_cache
    }

    /// Runs one level of a recursion, with the stack and the buffers that it takes.
    #[inline]
    pub fn one_level_down<T>(
        &mut self,
        work: impl FnOnce(&mut Self, &mut Splitter, &mut Vec<Part>) -> T,
    ) -> T {
        stack::with_room(|| self.with_buffers(work))
    }

    /// Lends buffers for splitting a set.
    #[inline]
    pub fn with_buffers<T>(
        &mut self,
        work: impl FnOnce(&mut Self, &mut Splitter, &mut Vec<Part>) -> T,
    ) -> T {
        let new = || (Splitter::new(self.engine.puzzle.win().number()), Vec::new());
        let (mut splitter, mut parts) = self.scratch.buffers.pop().unwrap_or_else(new);
        let result = work(self, &mut splitter, &mut parts);
        self.scratch.buffers.push((splitter, parts));
        result
    }

    /// Runs `task` on each of `items`, in order. If the work `is_large`, idle threads join in,
    /// each taking the next item.
    pub fn for_each<T: Sync>(
        &mut self,
        items: &[T],
        is_large: bool,
        task: impl Fn(&mut Worker, &T) -> Result<(), Stopped> + Sync,
    ) -> Result<(), Stopped> {
        self.for_each_index(items.len(), is_large, &|worker, index| task(worker, &items[index]))
    }

    fn for_each_index(
        &mut self,
        count: usize,
        is_large: bool,
        task: &(dyn Fn(&mut Worker, usize) -> Result<(), Stopped> + Sync),
    ) -> Result<(), Stopped> {
        let threads = if is_large { self.engine.threads.min(count) } else { 1 };
        if threads <= 1 {
            return (0..count).try_for_each(|index| task(self, index));
        }
        let next = AtomicUsize::new(0);
        let stopped = AtomicBool::new(false);
        let work = |worker: &mut Worker| {
            while let Some(index) = Some(next.fetch_add(1, Relaxed)).filter(|&index| index < count)
            {
                if task(worker, index).is_err() {
                    return stopped.store(true, Relaxed);
                }
            }
        };
        let Self { engine, limits, .. } = *self;
        rayon::scope(|scope| {
            for _ in 1..threads {
                scope.spawn(|_| {
                    if next.load(Relaxed) < count {
                        work(&mut Worker::new(engine, limits));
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
        self.engine.add_nodes(self.nodes);
        self.engine.give_back(std::mem::take(&mut self.scratch));
    }
}

/// Whether a node goes in the table that all threads share, and not in a thread's own.
#[inline]
fn is_shared(label: Label) -> bool {
    label.load.size >= tuning::least_shared()
}
