//! What all the threads of one search share.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use super::lock::lock;
use super::model::{Allowance, Cost, Part, Questions, SharedTable, Splitter, Table};
use super::tuning;
use crate::Puzzle;

pub struct Engine<'p> {
    pub puzzle: &'p Puzzle,
    pub cost: Cost,
    pub threads: usize,
    pub table: SharedTable,
    /// The memory for frames other than the first.
    pub frame_memory: Allowance,
    own_table_bytes: u64,
    questions: OnceLock<Questions>,
    idle: Mutex<Vec<Scratch>>,
    nodes: AtomicU64,
}

/// One thread's memory, which outlives its task.
#[derive(Default)]
pub struct Scratch {
    /// For the sets that are too small to be worth a lock.
    pub table: Table,
    pub buffers: Vec<(Splitter, Vec<Part>)>,
}

impl<'p> Engine<'p> {
    pub fn new(
        puzzle: &'p Puzzle,
        cost: Cost,
        threads: usize,
        frame_bytes: u64,
        table_bytes: u64,
    ) -> Self {
        Self {
            puzzle,
            cost,
            threads,
            // The allocator may keep the tables that a shard has outgrown.
            table: SharedTable::new(table_bytes / 3 * 2),
            frame_memory: Allowance::new(frame_bytes),
            own_table_bytes: (table_bytes / (16 * threads as u64)).min(tuning::OWN_TABLE_BYTES),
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

    pub fn questions(&self) -> &Questions {
        self.questions.get_or_init(|| Questions::new(self.puzzle))
    }

    pub fn take_scratch(&self) -> Scratch {
        let new = || Scratch { table: Table::new(self.own_table_bytes), buffers: Vec::new() };
        lock(&self.idle).pop().unwrap_or_else(new)
    }

    pub fn give_back(&self, scratch: Scratch) {
        lock(&self.idle).push(scratch);
    }
}
