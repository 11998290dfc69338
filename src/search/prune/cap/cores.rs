//! Learning from a loss.
//!
//! A *core* is a small set that is lost with d guesses left. A strategy for a set also serves for
//! each subset, so every superset of a core is lost too. And with d + 1 guesses left, a guess
//! fails on a superset if it gives the whole core one reply. Those guesses are one bit set, so a
//! node can *strike* them all at once. A guess that is in the core gets a reply of its own, the
//! win, and is never among them.
//!
//! Where clues rule guesses out, a core would hold only for the legal guesses that it was proven
//! with. So this is for normal mode only.

use crate::bits;
use crate::kernels::{Scan, Worth, keep_agreeing};
use crate::search::model::Node;
use crate::search::prune::trace::{self, Rule};
use crate::search::tuning;
use crate::sort;

/// A known core that shows the node to be lost.
pub fn find(node: &Node) -> Option<Vec<u32>> {
    let mut found = None;
    node.frame.cores.within(node.left, node.rows, |core| {
        found = Some(core.rows.to_vec());
        false
    });
    found
}

/// Keeps `rows`, which are lost with the node's guesses left, if they are few.
pub fn learn(node: &Node, rows: &[u32]) {
    if rows.len() <= tuning::MOST_IN_CORE {
        node.frame.cores.add(node.left, rows, leaving_whole(node, rows, node.legal));
    }
}

/// Strikes from `live` the guesses that leave a known core whole. Those cores' rows join `cause`.
pub fn strike_by_all(node: &Node, live: &mut [u64], cause: &mut [u64]) {
    node.frame.cores.within(node.left.after_guess(), node.rows, |core| {
        let mut struck = 0;
        let mut still_live = 0;
        for (live, &whole) in live.iter_mut().zip(&core.left_whole_by) {
            struck |= *live & whole;
            *live &= !whole;
            still_live |= *live;
        }
        if struck != 0 {
            trace::note(Rule::Cores, true);
            core.rows.iter().for_each(|&row| bits::set(cause, row as usize));
        }
        still_live != 0
    });
}

/// Strikes from `live` the guesses that leave `rows` whole, which are lost after the next guess.
pub fn strike(node: &Node, rows: &[u32], live: &mut [u64]) {
    let whole = leaving_whole(node, rows, live);
    live.iter_mut().zip(whole).for_each(|(live, whole)| *live &= !whole);
}

/// Those of `lanes` whose guesses give all `rows` one reply.
fn leaving_whole(node: &Node, rows: &[u32], lanes: &[u64]) -> Vec<u64> {
    debug_assert!(rows.len() >= 2, "one answer is never lost, and its own guess would win");
    let mut lanes = lanes.to_vec();
    keep_agreeing(node.frame.puzzle.level(), &node.frame.grid, rows, &mut lanes);
    lanes
}

/// With two guesses left, the first must tell all the candidates apart. If none does, this is a
/// subset of which that is true too, and which has no word to spare.
pub fn lost_in_two(node: &Node) -> Option<Vec<u32>> {
    // Grow a subset until no guess tells it apart. Each guess that does is spoilt by one more
    // word or two, and the guesses before it need no second look.
    let rows = most_alike_first(node);
    let mut core = rows[..2].to_vec();
    let mut unseen = node.legal.to_vec();
    let mut replies = Vec::new();
    while let Some(lane) = first_to_tell_apart(node, &core, &unseen) {
        node.frame.grid.column(lane, &rows, &mut replies);
        let spoilers = spoilers(&rows, &replies, &core)?;
        core.extend(spoilers);
        unseen[..lane / 64].fill(0);
    }

    for index in (0..core.len()).rev() {
        let row = core.remove(index);
        if first_to_tell_apart(node, &core, node.legal).is_some() {
            core.insert(index, row);
        }
    }
    Some(core)
}

/// The first of `rows` to add to `core`, so that two in it have the same reply. `None` if all
/// the `replies` differ.
fn spoilers(rows: &[u32], replies: &[u32], core: &[u32]) -> Option<Vec<u32>> {
    let told = || rows.iter().copied().zip(replies.iter().copied());
    let taken: Vec<_> = told().filter(|(row, _)| core.contains(row)).map(|told| told.1).collect();
    if let Some((row, _)) = told().find(|(row, reply)| taken.contains(reply) && !core.contains(row))
    {
        return Some(vec![row]);
    }
    told().enumerate().find_map(|(index, (row, reply))| {
        let earlier = replies[..index].iter().position(|&other| other == reply)?;
        Some(vec![rows[earlier], row])
    })
}

/// The first of `lanes` whose guess gives each of `rows`, a subset of the node's, its own reply.
fn first_to_tell_apart(node: &Node, rows: &[u32], lanes: &[u64]) -> Option<usize> {
    let least = rows.len() as u32;
    let mut found = None;
    // A candidate that leaves one pair has this merit too. Weights only raise the peaks.
    Scan { rows, lanes, worth: Worth::PLAIN, ..node.scan() }.run(
        node.peaks,
        least,
        &mut |lane, _| {
            found = node.frame.grid.tells_apart(lane, rows).then_some(lane);
            if found.is_some() { u32::MAX } else { least }
        },
    );
    found
}

/// The node's rows, those with the most near neighbours first. A core of such words is left whole
/// by the most guesses.
fn most_alike_first(node: &Node) -> Vec<u32> {
    let puzzle = node.frame.puzzle;
    let letters = |&row: &u32| puzzle.letters(node.frame.answers[row as usize]).letters();
    let sample = node.rows.iter().step_by(node.rows.len().div_ceil(tuning::MOST_COMPARED));
    let sample: Vec<_> = sample.map(letters).collect();
    let closeness = |own: &[u8], other: &[u8]| match own
        .iter()
        .zip(other)
        .filter(|(own, other)| own != other)
        .count()
    {
        1 => 8,
        2 => 1,
        _ => 0,
    };
    let mut rows = node.rows.to_vec();
    sort::by_numbers(&mut rows, |row| {
        (!sample.iter().map(|other| closeness(letters(row), other)).sum::<u64>(), 0)
    });
    rows
}
