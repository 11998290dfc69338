//! The threads of a search. An [`Engine`] has what they all share, and a [`Worker`] what each keeps
//! to itself.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Mutex, OnceLock};

use elsa::sync::FrozenMap;

use super::limits::{Limits, Stopped};
use super::model::{
    Bounds, Branching, Cost, Families, GuessQuestions, GuessesLeft, ListSymmetry, MemoryPool,
    MeritBound, Part, Partitioner, SharedTable, Size, SubfamilyCache, TableKey, Total,
    TranspositionTable,
};
use super::tuning;
use crate::Puzzle;
use crate::lock::lock;

/// What all the threads of one search share.
pub struct Engine<'p> {
    pub puzzle: &'p Puzzle,
    pub cost: Cost,
    /// The tighter arithmetic for each branching and largest size that has been asked for.
    tighter_costs: FrozenMap<(Branching, Size), Box<Cost>>,
    pub families: Families,
    pub symmetry: Option<ListSymmetry>,
    /// A bit for each number of guesses left with which some set was lost, or a beam failed on it.
    /// It steers the search, and proves nothing.
    losses: AtomicU64,
    pub threads: usize,
    pub table: SharedTable,
    /// The memory for submatrices other than the first.
    pub submatrix_memory: MemoryPool,
    own_table_bytes: u64,
    subfamily_cache_bytes: u64,
    questions: OnceLock<GuessQuestions>,
    idle: Mutex<Vec<Scratch>>,
    nodes: AtomicU64,
}

/// One thread's memory, which outlives its task.
#[derive(Default)]
pub struct Scratch {
    /// The thread's own table, for sets that are too small to be worth a lock on the shared one.
    pub table: TranspositionTable,
    pub subfamily_cache: SubfamilyCache,
    pub buffers: Vec<(Partitioner, Vec<Part>)>,
}

impl<'p> Engine<'p> {
    pub fn new(
        puzzle: &'p Puzzle,
        cost: Cost,
        families: Families,
        threads: usize,
        submatrix_bytes: u64,
        table_bytes: u64,
    ) -> Self {
        let for_each_thread = table_bytes / (tuning::PARTS_FOR_OWN_TABLES * threads as u64);
        let subfamily_cache_bytes = families.count() as u64 * tuning::CACHE_BYTES_FOR_EACH_FAMILY;
        Self {
            puzzle,
            cost,
            tighter_costs: FrozenMap::new(),
            families,
            symmetry: ListSymmetry::of(puzzle),
            losses: AtomicU64::new(0),
            threads,
            // The allocator may keep the tables that a shard has outgrown.
            table: SharedTable::new(table_bytes / 3 * 2),
            submatrix_memory: MemoryPool::new(submatrix_bytes),
            own_table_bytes: for_each_thread.min(tuning::OWN_TABLE_BYTES),
            subfamily_cache_bytes: for_each_thread.min(subfamily_cache_bytes),
            questions: OnceLock::new(),
            idle: Mutex::default(),
            nodes: AtomicU64::new(0),
        }
    }

    /// The guesses tried so far.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Counts more guesses tried. Returns the count before them.
    pub fn add_nodes(&self, nodes: u64) -> u64 {
        self.nodes.fetch_add(nodes, Relaxed)
    }

    /// The arithmetic for a crowded node of this `size`. It takes a while to work out, so similar nodes
    /// share it.
    pub fn cost_under(&self, mut branching: Branching, size: Size) -> &Cost {
        debug_assert!(branching.of_candidate <= branching.of_any);
        if branching.split_off > tuning::MOST_SPLIT_OFF {
            branching.split_off = u32::MAX;
        }
        let key = (branching, Size(size.0.next_power_of_two().max(32)));
        self.tighter_costs.get(&key).unwrap_or_else(|| {
            self.tighter_costs.insert(key, Box::new(self.cost.under(key.0, key.1)))
        })
    }

    /// Notes that some set is lost with `left` guesses left.
    #[inline]
    pub fn note_loss(&self, left: GuessesLeft) {
        if !self.has_seen_loss(left) {
            self.losses.fetch_or(1 << left.0.min(63), Relaxed);
        }
    }

    #[inline]
    pub fn has_seen_loss(&self, left: GuessesLeft) -> bool {
        self.losses.load(Relaxed) >> left.0.min(63) & 1 == 1
    }

    pub fn questions(&self) -> &GuessQuestions {
        self.questions.get_or_init(|| GuessQuestions::new(self.puzzle))
    }

    pub fn take_scratch(&self) -> Scratch {
        let new = || Scratch {
            table: TranspositionTable::new(self.own_table_bytes),
            subfamily_cache: SubfamilyCache::new(self.subfamily_cache_bytes),
            buffers: Vec::new(),
        };
        lock(&self.idle).pop().unwrap_or_else(new)
    }

    pub fn give_back(&self, scratch: Scratch) {
        lock(&self.idle).push(scratch);
    }
}

/// One thread of a search: its own memory, its count of nodes, and its limits.
pub struct Worker<'e> {
    pub engine: &'e Engine<'e>,
    pub limits: Limits<'e>,
    scratch: Scratch,
    /// The number of guesses tried that have not yet been added to the engine's count.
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

    /// Looks a node up in the table, and adds what is there to `known`.
    #[inline]
    pub fn recall(&self, table_key: TableKey, known: Bounds) -> Bounds {
        let stored = if is_shared(table_key) {
            self.engine.table.get(table_key)
        } else {
            self.scratch.table.get(table_key)
        };
        stored.map_or(known, |stored| {
            known.and(&self.engine.cost, table_key.stats, table_key.left, stored)
        })
    }

    /// Whether a node can be won within the cap, if the table knows.
    pub fn recall_can_win(&self, table_key: TableKey) -> Option<bool> {
        if is_shared(table_key) {
            self.engine.table.can_win(table_key)
        } else {
            self.scratch.table.can_win(table_key)
        }
    }

    pub fn remember_can_win(&mut self, table_key: TableKey, can_win: bool) {
        let merit_bound = MeritBound::at_most(self.engine.cost.perfect_merit(table_key.stats));
        let at_least = if can_win { Total::default() } else { Total::IMPOSSIBLE };
        self.put(table_key, Bounds { at_least, is_exact: !can_win, merit_bound }, can_win);
    }

    pub fn remember(&mut self, table_key: TableKey, known: Bounds) {
        self.put(table_key, known, known.is_exact && known.at_least.is_possible());
    }

    fn put(&mut self, table_key: TableKey, known: Bounds, can_win: bool) {
        if !known.at_least.is_possible() {
            self.engine.note_loss(table_key.left);
        }
        if is_shared(table_key) {
            self.engine.table.put(table_key, known, can_win);
        } else {
            self.scratch.table.put(table_key, known, can_win);
        }
    }

    #[inline]
    pub fn subfamily_cache(&mut self) -> &mut SubfamilyCache {
        &mut self.scratch.subfamily_cache
    }

    /// Runs one level of a recursion, with the stack and the buffers that it takes.
    #[inline]
    pub fn one_level_down<T>(
        &mut self,
        work: impl FnOnce(&mut Self, &mut Partitioner, &mut Vec<Part>) -> T,
    ) -> T {
        with_stack_room(|| self.with_buffers(work))
    }

    /// Lends buffers for splitting a set.
    #[inline]
    pub fn with_buffers<T>(
        &mut self,
        work: impl FnOnce(&mut Self, &mut Partitioner, &mut Vec<Part>) -> T,
    ) -> T {
        let new = || (Partitioner::new(self.engine.puzzle.shape().win), Vec::new());
        let (mut partitioner, mut parts) = self.scratch.buffers.pop().unwrap_or_else(new);
        let result = work(self, &mut partitioner, &mut parts);
        self.scratch.buffers.push((partitioner, parts));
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
        let take_next = || Some(next.fetch_add(1, Relaxed)).filter(|&index| index < count);
        let work = |worker: &mut Worker| {
            while let Some(index) = take_next() {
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
fn is_shared(table_key: TableKey) -> bool {
    table_key.stats.size >= tuning::least_shared()
}

/// Runs `work` with room on the stack for one more level of the search, on a new piece of stack
/// if the thread's own is running out. The room is several times what a level takes, kernels and
/// rayon's frames included.
#[cfg(not(target_family = "wasm"))]
#[inline]
pub fn with_stack_room<T>(work: impl FnOnce() -> T) -> T {
    const ROOM: usize = 512 << 10;
    stacker::maybe_grow(ROOM, 8 * ROOM, work)
}

/// WebAssembly has one stack, which a program cannot extend.
#[cfg(target_family = "wasm")]
pub fn with_stack_room<T>(work: impl FnOnce() -> T) -> T {
    work()
}
