//! When a search must stop.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use web_time::Instant;

/// The search was told to stop. Nothing is concluded or stored on the way out.
#[derive(Clone, Copy, Debug)]
pub struct Stopped;

#[derive(Clone, Copy, Default)]
pub struct Limits<'a> {
    pub interrupt: Option<&'a AtomicBool>,
    pub deadline: Option<Instant>,
    pub nodes: Option<u64>,
}

impl Limits<'_> {
    /// Looks whether to stop, after `nodes` guesses have been tried.
    pub fn check(&self, nodes: u64) -> Result<(), Stopped> {
        let stop = self.interrupt.is_some_and(|flag| flag.load(Relaxed))
            || self.nodes.is_some_and(|limit| nodes >= limit)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if stop { Err(Stopped) } else { Ok(()) }
    }

    /// The same limits, and one on the nodes as well.
    pub fn and_nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(self.nodes.map_or(nodes, |own| own.min(nodes))), ..self }
    }
}
