//! Deciding whether a node is lost, and why. Normal mode only.
//!
//! A node is lost if every legal guess leaves a part that is lost. The cause is then the union of
//! those parts' causes: that subset alone would be lost as well.

use super::{cores, families};
use crate::bits;
use crate::search::limits::Stopped;
use crate::search::model::{Beta, Left, Node, Part, Size, Split};
use crate::search::prune::order;
use crate::search::prune::trace::{self, Rule};
use crate::search::worker::Worker;

/// Why a node was not decided.
pub enum Undecided {
    /// It would take more guesses than were allowed.
    GaveUp,
    Stopped,
}

impl From<Stopped> for Undecided {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// Some of a node's rows that are lost by themselves, or `None` if it can be won.
type Decision = Result<Option<Vec<u32>>, Undecided>;

/// Decides a node, however many guesses that takes.
pub fn is_lost(worker: &mut Worker, node: &Node) -> Result<bool, Stopped> {
    let lost = lost_subset(worker, node, &mut { u64::MAX }).map_err(|_| Stopped)?;
    Ok(lost.is_some())
}

/// Decides a node by trying up to so many guesses, at all depths.
pub fn lost_subset(worker: &mut Worker, node: &Node, tries: &mut u64) -> Decision {
    debug_assert!(!node.frame.puzzle.mode().limits_guesses());
    if node.left.is_ample_for(node.size()) {
        return Ok(None);
    }
    if node.left < Left(2) {
        return Ok(Some(node.rows[..2].to_vec()));
    }
    let can_win = worker.recall_can_win(node.label());
    if can_win == Some(true) {
        return Ok(None);
    }
    if let Some(core) = cores::find(node) {
        return Ok(Some(core));
    }

    let lost = if node.left == Left(2) {
        cores::lost_in_two(node)
    } else if can_win == Some(false) || node.cost.rules_out(node.size(), node.left) {
        return Ok(Some(node.rows.to_vec()));
    } else if let Some(kin) = families::lost_kin(worker, node, &families::kin(worker, node))? {
        let is_member = |&row: &u32| kin.family.has(node.frame.answers[row as usize]);
        Some(node.rows.iter().copied().filter(is_member).collect())
    } else {
        by_every_guess(worker, node, tries)?
    };
    worker.remember_can_win(node.label(), lost.is_none());
    if let Some(rows) = &lost {
        trace::note(Rule::Lost, true);
        cores::learn(node, rows);
    }
    Ok(lost)
}

fn by_every_guess(worker: &mut Worker, node: &Node, tries: &mut u64) -> Decision {
    // A bit for each guess that may yet win, and one for each row that has helped to refute one.
    let mut live = node.legal.to_vec();
    let mut cause = vec![0; node.frame.answers.len().div_ceil(64)];
    cores::strike_by_all(node, &mut live, &mut cause);

    // One of the leaders usually wins, so the others are listed only when those have failed.
    for is_first_round in [true, false] {
        let among_live = node.with_legal(&live);
        let lanes: Vec<_> = if is_first_round {
            let leaders =
                order::leaders(worker, &among_live, &mut node.peaks.to_vec(), Beta::NONE)?;
            leaders.guesses.iter().map(|guess| guess.lane).collect()
        } else {
            among_live
                .guesses_by_merit(node.useful_merit())
                .iter()
                .map(|guess| guess.lane)
                .collect()
        };
        for lane in lanes {
            if !bits::has(&live, lane as usize) {
                continue;
            }
            let Some(lost) = lost_part(worker, node, lane, tries)? else { return Ok(None) };
            bits::clear(&mut live, lane as usize);
            cores::strike(node, &lost, &mut live);
            lost.iter().for_each(|&row| bits::set(&mut cause, row as usize));
        }
    }
    Ok(Some(bits::all_ones(&cause).map(|row| row as u32).collect()))
}

/// The lost subset of some part of a guess, or `None` if the guess wins.
fn lost_part(worker: &mut Worker, node: &Node, lane: u32, tries: &mut u64) -> Decision {
    *tries = tries.checked_sub(1).ok_or(Undecided::GaveUp)?;
    worker.tick(node.size())?;
    worker.one_level_down(|worker, splitter, parts| {
        let guess = node.guess(lane);
        splitter.measure(guess);
        // Smaller parts have a guess for each candidate.
        splitter.group(node, Size(node.left.0), parts);
        parts.sort_unstable_by_key(Part::rank);
        let split = Split { node, guess: guess.word(), splitter };
        for part in parts.iter() {
            if let Some(lost) = lost_subset(worker, &split.child(part, node.legal), tries)? {
                return Ok(Some(lost));
            }
        }
        Ok(None)
    })
}
