//! What all the threads of one search share.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use super::model::{
    Allowance, Branching, Cost, Families, KinCache, Left, Part, Questions, SharedTable, Splitter,
    Table,
};
use super::tuning;
use crate::Puzzle;
use crate::lock::lock;

/// Each number of a low [`Branching`] is under this.
const BRANCHINGS: u32 = tuning::MOST_CROWDED_MERIT.0 + 2;

pub struct Engine<'p> {
    pub puzzle: &'p Puzzle,
    pub cost: Cost,
    /// For the nodes whose branching is low.
    tighter_costs: Vec<OnceLock<Cost>>,
    pub families: Families,
    /// A bit for each number of guesses left with which some set was lost, or a beam failed on it.
    /// It steers the search, and proves nothing.
    losses: AtomicU64,
    pub threads: usize,
    pub table: SharedTable,
    /// The memory for frames other than the first.
    pub frame_memory: Allowance,
    own_table_bytes: u64,
    kin_cache_bytes: u64,
    questions: OnceLock<Questions>,
    idle: Mutex<Vec<Scratch>>,
    nodes: AtomicU64,
}

/// One thread's memory, which outlives its task.
#[derive(Default)]
pub struct Scratch {
    /// For the sets that are too small to be worth a lock.
    pub table: Table,
    pub kin_cache: KinCache,
    pub buffers: Vec<(Splitter, Vec<Part>)>,
}

impl<'p> Engine<'p> {
    pub fn new(
        puzzle: &'p Puzzle,
        cost: Cost,
        families: Families,
        threads: usize,
        frame_bytes: u64,
        table_bytes: u64,
    ) -> Self {
        let for_each_thread = table_bytes / (tuning::PARTS_FOR_OWN_TABLES * threads as u64);
        let kin_cache_bytes = families.count() as u64 * tuning::KIN_CACHE_BYTES_OF_FAMILY;
        Self {
            puzzle,
            cost,
            tighter_costs: (0..BRANCHINGS.pow(3)).map(|_| OnceLock::new()).collect(),
            families,
            losses: AtomicU64::new(0),
            threads,
            // The allocator may keep the tables that a shard has outgrown.
            table: SharedTable::new(table_bytes / 3 * 2),
            frame_memory: Allowance::new(frame_bytes),
            own_table_bytes: for_each_thread.min(tuning::OWN_TABLE_BYTES),
            kin_cache_bytes: for_each_thread.min(kin_cache_bytes),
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

    /// The arithmetic for a crowded node, if its guesses make only a few parts.
    pub fn cost_under(&self, branching: Branching) -> Option<&Cost> {
        let Branching { of_candidate, of_any, peeled } = branching;
        debug_assert!(of_candidate <= of_any);
        if of_any >= BRANCHINGS {
            return None;
        }
        // A larger peel would seldom tell more than the parts do. It shares the slot of 0, which
        // no set has, since a candidate peels itself off.
        let (peeled, slot) = if peeled < BRANCHINGS { (peeled, peeled) } else { (u32::MAX, 0) };
        let index = (of_candidate * BRANCHINGS + of_any) * BRANCHINGS + slot;
        let under = || self.cost.under(Branching { peeled, ..branching }, tuning::MOST_CROWDED);
        Some(self.tighter_costs[index as usize].get_or_init(under))
    }

    /// Notes that some set is lost with `left` guesses left.
    #[inline]
    pub fn meet_loss(&self, left: Left) {
        if !self.has_met_loss(left) {
            self.losses.fetch_or(1 << left.0.min(63), Relaxed);
        }
    }

    #[inline]
    pub fn has_met_loss(&self, left: Left) -> bool {
        self.losses.load(Relaxed) >> left.0.min(63) & 1 == 1
    }

    pub fn questions(&self) -> &Questions {
        self.questions.get_or_init(|| Questions::new(self.puzzle))
    }

    pub fn take_scratch(&self) -> Scratch {
        let new = || Scratch {
            table: Table::new(self.own_table_bytes),
            kin_cache: KinCache::new(self.kin_cache_bytes),
            buffers: Vec::new(),
        };
        lock(&self.idle).pop().unwrap_or_else(new)
    }

    pub fn give_back(&self, scratch: Scratch) {
        lock(&self.idle).push(scratch);
    }
}
