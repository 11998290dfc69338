//! Asking of a guess's parts whether they are lost.

use super::decide::{Undecided, lost_subset};
use crate::search::model::{Cut, Left, Part, Split, Sum, Total};
use crate::search::tuning;
use crate::search::worker::Worker;

/// Whether it is likely enough that a part is lost to be worth asking. It is once the search has
/// met a lost set this far from the cap, or one guess nearer. With two guesses left, the bound by
/// merit tells. Where clues rule guesses out there are no cores, and a loss is so slow to prove
/// that the total is the quicker way.
#[inline]
pub fn may_bite(worker: &Worker, split: Split, parts: &[Part]) -> bool {
    let left = split.left();
    let has_met_loss = |left| worker.engine.has_met_loss(left);
    left >= Left(3)
        && split.node.beam.is_none()
        && !split.node.frame.puzzle.mode().limits_guesses()
        && parts.iter().any(|part| !part.known.is_exact && !left.is_ample_for(part.size))
        && (has_met_loss(left) || has_met_loss(left.after_guess()))
}

/// Sinks the guess if any part is found to be lost.
pub fn raise_by_search(
    worker: &mut Worker,
    split: Split,
    parts: &mut [Part],
    sum: &mut Sum,
) -> Result<(), Cut> {
    for part in parts.iter_mut().filter(|part| !part.known.is_exact) {
        let child = split.child(part, split.node.legal);
        let mut tries = tuning::tries_to_decide(sum.beta, part.size);
        match lost_subset(worker, &child, &mut tries) {
            Ok(Some(_)) => sum.raise(part, part.known.with_floor(Total::IMPOSSIBLE))?,
            Ok(None) | Err(Undecided::GaveUp) => {}
            Err(Undecided::Stopped) => return Err(Cut::Stopped),
        }
    }
    Ok(())
}
