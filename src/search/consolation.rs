//! What a search can still say when it has no strategy that wins every game.
//!
//! If it was cut short, it gives a strategy that loses few games. If it has proven that there is no
//! such strategy, it names a few words that are to blame, where it knows any.

use super::limits::Stopped;
use super::model::{Beam, Beta};
use super::opening::solve_opening;
use super::prune::{cap, families};
use super::root::{Ledger, Setup};
use super::solution::Fallback;
use super::tree::{self, Start};
use super::worker::Worker;
use crate::{Position, WordId};

/// Plays out the most promising first guess that may yet win, with each of the `beams` for as long as
/// there is time, and returns the strategy that loses least. Wherever a beam finds no sure win, the
/// strategy plays a promising guess, and asks the beam again in each of its parts.
///
/// If a beam turns out to win every game, that goes into the ledger instead.
pub fn fewest_losses(
    worker: &mut Worker,
    position: &Position,
    setup: &Setup,
    ledger: &mut Ledger,
    beams: &[Beam],
) -> Option<Fallback> {
    let index = ledger.entries().iter().position(|entry| entry.at_least().total.is_possible())?;
    let (entry, cap) = (ledger.entries()[index], ledger.last_cap);
    let (lane, follow_up) = (setup.lane(entry.guess), setup.lanes_after(&entry));
    let mut best: Option<Fallback> = None;
    for &beam in beams {
        let node = setup.node(cap, Some(beam));
        let Ok(total) = solve_opening(worker, &node, node.guess(lane), &follow_up, Beta::NONE)
        else {
            break;
        };
        if total.is_possible() {
            ledger.record(index, cap, total, Beta::NONE, Some(beam));
            return None;
        }
        let start = Start { node, lane, follow_up: follow_up.clone() };
        let Ok(tree) = tree::extract(worker, position, start) else { break };
        let weights = position.weights().into_iter().flatten().chain(std::iter::repeat(1));
        let lost = tree.games().zip(weights).filter(|(game, _)| game.len() > cap.0 as usize);
        let losses = lost.map(|(_, weight)| u64::from(weight)).sum();
        if best.as_ref().is_none_or(|best| losses < best.losses) {
            best = Some(Fallback { losses, tree });
        }
    }
    best
}

/// Some of the candidates that cannot all be won by themselves, or none if no such few are known. The
/// whole position is proven to be lost.
pub fn lost_words(
    worker: &mut Worker,
    setup: &Setup,
    ledger: &Ledger,
) -> Result<Vec<WordId>, Stopped> {
    let node = &setup.node(ledger.last_cap, None);
    let subfamilies = families::subfamilies(worker, node, Beta::NONE);
    let mut words: Vec<_> = match families::lost_subfamily(worker, node, &subfamilies)? {
        Some(lost) => node.candidates().filter(|&word| lost.family.has(word)).collect(),
        None => {
            let rows = cap::small_lost_subset(worker, node).into_iter().flatten();
            rows.map(|row| node.submatrix.answers[row as usize]).collect()
        }
    };
    // To name all the candidates would say nothing new.
    if words.len() == node.rows.len() {
        words.clear();
    }
    words.sort();
    Ok(words)
}
