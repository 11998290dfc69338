//! The bound by size again, from how little any guess can do at this very node.
//!
//! The bound by size allows every position as many parts as the best first guess makes. But no
//! guess makes more parts of a subset than of its set, or splits more words off its largest part,
//! and the legal guesses only get fewer. So where a node's best guesses do little, the node and
//! everything below it has higher floors and lower capacities. `Floors::under` works them out.

use crate::bits;
use crate::kernels::Scan;
use crate::search::engine::Engine;
use crate::search::model::{Branching, Cost, Known, Node};
use crate::search::tuning;

/// The arithmetic for a node and all below it: its own if that is likely to be tighter, and
/// otherwise the one that it came with.
#[inline]
pub fn cost<'a>(engine: &'a Engine, node: &Node<'a>, known: Known) -> &'a Cost {
    // What a beam tries must not depend on what the table happens to know.
    let parts = node.cost.in_parts(node.load(), known.ceiling.merit);
    if node.beam.is_some() || !tuning::is_crowded(node.size(), parts) {
        return node.cost;
    }
    let merits_tell = node.has_few_replies() && node.cost.is_plain();
    let branching = if merits_tell { by_scans(node) } else { by_sizes(node) };
    engine.cost_under(branching.and(node.cost.sizes.branching)).unwrap_or(node.cost)
}

fn by_scans(node: &Node) -> Branching {
    let candidates = node.candidate_lanes();
    let others: Vec<_> = node.legal.iter().zip(&candidates).map(|(all, own)| all & !own).collect();
    let highest = |lanes, at_least, at_most| {
        Scan { lanes, ..node.scan() }.best(node.peaks, at_least, at_most)
    };
    // A candidate's merit counts its win twice.
    let before = node.cost.sizes.branching;
    let of_candidate = highest(&candidates, 2, before.of_candidate + 2) - 2;
    let of_any = highest(&others, of_candidate, before.of_any);
    Branching { of_candidate, of_any, peeled: node.size().0 }
}

fn by_sizes(node: &Node) -> Branching {
    let candidates = node.candidate_lanes();
    let mut most = Branching { of_candidate: 0, of_any: 0, peeled: 0 };
    node.histogram().run(0, node.legal, |lane, sizes| {
        let can_win = bits::has(&candidates, lane);
        let parts = sizes.iter().filter(|&&size| size > 0).count() as u32 - u32::from(can_win);
        if can_win {
            most.of_candidate = most.of_candidate.max(parts);
        }
        most.of_any = most.of_any.max(parts);
        most.peeled = most.peeled.max(node.size().0 - sizes.iter().copied().fold(0, u32::max));
    });
    most
}
