//! Justifying a claim by small sets that are lost: a family, or cores.
//!
//! Without them, a claim that a set is lost would need a claim for every guess, and so would those.

use super::book::{Claim, Origin, Place, Request};
use super::prover::{Failure, Prover};
use crate::bits;
use crate::search::model::{Beta, Key, Left, Node, Part, Size, Split, Total};
use crate::search::prune::{cap, sizes};
use crate::search::worker::Worker;

/// Requests a claim on a family that is lost by itself, if the node has one and more besides.
pub fn by_family(worker: &mut Worker, prover: &mut Prover, node: &Node) -> Result<bool, Failure> {
    let Some(kin) = cap::lost_kin(worker, node, &cap::kin(worker, node))? else { return Ok(false) };
    let is_member = |&(_, &row): &(u32, &u32)| kin.family.has(node.frame.answers[row as usize]);
    let (members, rows): (Vec<u32>, Vec<u32>) = (0..).zip(node.rows).filter(is_member).unzip();
    if rows.len() == node.rows.len() {
        return Ok(false);
    }
    let name = (node.subset(&rows, &[], node.legal, node.left).key(), prover.place.left);
    let origin = Origin::Subset { parent: prover.number, members };
    let claim = Claim { origin, size: Size::of(&rows), at_least: Total::IMPOSSIBLE };
    let place = Place { rows, played: prover.place.played.clone(), left: prover.place.left };
    prover.requests.push(Request { name, claim, place: Some(place) });
    Ok(true)
}

/// Whether the claim at `node` is that it is lost with three guesses left, in normal mode.
pub fn takes_cores(prover: &Prover, node: &Node) -> bool {
    prover.beta() == Beta::NONE
        && prover.place.left == Some(3)
        && !node.frame.puzzle.mode().limits_guesses()
}

/// Requests cores until every guess leaves one whole. The node is in the first frame.
pub fn strike_all(worker: &mut Worker, prover: &mut Prover, node: &Node) -> Result<(), Failure> {
    let set = bits::of(node.frame.answers.len(), node.rows.iter().map(|&row| row as usize));
    let mut live = node.legal.to_vec();
    for &number in &prover.book.cores {
        if let Origin::Core(rows) = &prover.book.claims[number as usize].origin
            && rows.iter().all(|&row| bits::has(&set, row as usize))
        {
            cap::strike(node, rows, &mut live);
        }
    }

    for guess in node.with_legal(&live).guesses_by_merit(node.useful_merit()) {
        if bits::has(&live, guess.lane as usize)
            && let Some(rows) = core_left_by(worker, node, guess.lane)?
        {
            cap::strike(node, &rows, &mut live);
            let core = node.subset(&rows, &[], node.legal, Left(2));
            // The checker looks for cores among the cores alone, so none may pass for another
            // claim.
            let name = (core.key() + Key([1, 0]), Some(2));
            let claim = Claim {
                size: core.size(),
                at_least: Total::IMPOSSIBLE,
                origin: Origin::Core(rows),
            };
            prover.requests.push(Request { name, claim, place: None });
        }
    }
    Ok(())
}

/// A core that the guess in `lane` leaves whole, unless the size of a part shows it to be lost.
fn core_left_by(worker: &mut Worker, node: &Node, lane: u32) -> Result<Option<Vec<u32>>, Failure> {
    worker.tick(node.size())?;
    worker.with_buffers(|_, splitter, parts| {
        let guess = node.guess(lane);
        if !sizes::of_guess(node.cost, splitter.rate(node, guess), node.left).is_possible() {
            return Ok(None);
        }
        splitter.group(node, Size(3), parts);
        parts.sort_unstable_by_key(Part::rank);
        let split = Split { node, guess: guess.word(), splitter };
        let core = parts.iter().find_map(|part| cap::lost_in_two(&split.child(part, node.legal)));
        let mut core = core.ok_or(Failure::Untrue)?;
        core.sort_unstable();
        Ok(Some(core))
    })
}
