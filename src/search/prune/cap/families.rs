//! Words that differ in one place, such as the 19 of ?ILLS, as the cause of a loss.
//!
//! A guess gives most of a family one reply, and *peels* off the few whose letter it has. Suppose
//! that the answer is always among those that get the common reply. Then only one word may still
//! be unpeeled when the last guess comes. So some members of a family are lost with d guesses
//! left unless the peels of d − 1 guesses cover all but one of them.
//!
//! Where clues rule guesses out, a guess also reveals what it has of the letters that the family
//! shares, and every later guess must have that too. So the hints of a cover's guesses must form
//! a chain, each holding the one before. Other hints are ignored, which only allows more covers.

use std::cmp::Reverse;

use crate::bits;
use crate::search::limits::Stopped;
use crate::search::model::{Family, Kin, Left, Node, Peel};
use crate::search::prune::trace::{self, Rule};
use crate::search::tuning;
use crate::search::worker::Worker;
use crate::sort;

/// The families that have enough of a node's candidates to be lost there, or after one guess.
#[inline]
pub fn kin<'e>(worker: &Worker<'e>, node: &Node) -> Vec<Kin<'e>> {
    if node.left.is_ample_for(node.size()) || node.left < Left(3) {
        return Vec::new();
    }
    let frame = node.frame;
    // A guess may reveal any number of hints.
    let least = |left| tuning::least_in_lost_family(frame.puzzle.mode(), left, u32::MAX);
    let least = least(node.left).min(least(node.left.after_guess()));
    let words = node.rows.iter().map(|&row| frame.answers[row as usize]);
    let families = worker.engine.families.among(words, least).into_iter();
    let with_hints = |(family, members): (&'e Family, u64)| {
        let hints = family.hints(|question| frame.legality.demands(node.legal, question));
        Kin { family, members, hints }
    };
    let mut kin: Vec<_> = families.map(with_hints).collect();
    sort::by_key(&mut kin, |kin| Reverse(kin.members.count_ones() + kin.hints.count_ones()));
    kin
}

/// One of a node's `kin` that is lost.
pub fn lost_kin<'a>(
    worker: &mut Worker,
    node: &Node,
    kin: &[Kin<'a>],
) -> Result<Option<Kin<'a>>, Stopped> {
    for &kin in kin {
        if is_lost(worker, kin, node.left)? {
            return Ok(Some(kin));
        }
    }
    Ok(None)
}

/// Whether the guess in `lane` leaves so many of one family together that they are lost.
#[inline]
pub fn leaves_lost_kin(worker: &mut Worker, node: &Node, lane: u32) -> Result<bool, Stopped> {
    worker.count_work(node.kin.len() as u32)?;
    for &Kin { family, members, hints } in node.kin {
        let peel = family.peel(worker.engine.questions().of(node.guess(lane).word()));
        let rest = Kin { family, members: members & !peel.members, hints: hints | peel.hints };
        if is_lost(worker, rest, node.left.after_guess())? {
            return Ok(true);
        }
    }
    Ok(false)
}

#[inline]
fn is_lost(worker: &mut Worker, kin: Kin, left: Left) -> Result<bool, Stopped> {
    let Kin { family, members, hints } = kin;
    let engine = worker.engine;
    let least = tuning::least_in_lost_family(engine.puzzle.mode(), left, hints.count_ones());
    if (members.count_ones() as usize) < least {
        return Ok(false);
    }
    let limits = worker.limits;
    let is_lost = worker.kin_cache().get_or(kin, left, || {
        limits.check_time()?;
        let peels = family.peels(engine.questions(), members, hints);
        let mut steps = tuning::MOST_COVER_STEPS;
        let guesses = left.0 - 1;
        Ok(!covers_greedily(&peels, members, guesses)
            && !may_cover(&peels, members, guesses, 1, &mut steps))
    })?;
    if is_lost {
        trace::note(Rule::Families, true);
        trace::note(Rule::Chains, hints != 0);
        engine.meet_loss(left);
    }
    Ok(is_lost)
}

/// Whether the largest peels, taken in turn, cover all but one of the `members`. They usually do.
fn covers_greedily(peels: &[Peel], mut members: u64, guesses: u32) -> bool {
    let mut peels = peels.to_vec();
    for _ in 0..guesses {
        let taken = |peel: &&Peel| (peel.members & members).count_ones();
        let Some(&best) = peels.iter().max_by_key(taken) else { break };
        members &= !best.members;
        peels.retain(|peel| peel.members & members != 0 && peel.is_in_chain_with(best));
    }
    members.count_ones() <= 1
}

/// Whether so many `guesses` of these `peels`, with hints that form a chain, cover all but `spare`
/// of the `members`. When the `steps` run out, it says that they may.
fn may_cover(peels: &[Peel], members: u64, guesses: u32, spare: u32, steps: &mut usize) -> bool {
    let taken = |peel: &Peel| (peel.members & members).count_ones();
    let wanted = members.count_ones().saturating_sub(spare);
    let most = peels.iter().map(taken).max().unwrap_or(0);
    *steps = steps.saturating_sub(peels.len());
    if wanted > guesses * most {
        return false;
    }
    if wanted <= most || *steps == 0 {
        return true;
    }

    // Each peel of a cover has to take what the others cannot.
    let least = wanted.saturating_sub((guesses - 1) * most).max(1);
    let mut useful: Vec<_> = peels.iter().filter(|peel| taken(peel) >= least).copied().collect();
    useful.iter_mut().for_each(|peel| peel.members &= members);
    useful.sort_unstable();
    useful.dedup();

    // The member that the fewest peels have is either covered by one of those, or spared.
    let mut holders = [0_u32; 64];
    useful.iter().flat_map(|peel| bits::ones(peel.members)).for_each(|member| holders[member] += 1);
    let rarest = bits::ones(members).min_by_key(|&member| holders[member]);
    let rarest = rarest.expect("some member is wanted");
    let mut tried: Vec<Peel> = Vec::new();
    let mut in_chain = Vec::new();
    // A set sorts after its subsets, and one that lies within a peel that failed fails too.
    for &chosen in useful.iter().rev().filter(|peel| peel.members >> rarest & 1 == 1) {
        if tried.iter().any(|other| chosen.lies_within(*other)) {
            continue;
        }
        tried.push(chosen);
        let mut others = &useful;
        if chosen.hints != 0 {
            in_chain.clear();
            in_chain.extend(useful.iter().filter(|peel| peel.is_in_chain_with(chosen)));
            others = &in_chain;
        }
        if may_cover(others, members & !chosen.members, guesses - 1, spare, steps) {
            return true;
        }
    }
    spare > 0 && may_cover(&useful, members & !(1 << rarest), guesses, spare - 1, steps)
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::testing;

    /// Plays the guesses in every order that keeps the hints.
    fn plain_cover(peels: &[Peel], members: u64, guesses: u32, hints: u32) -> bool {
        let goes_on = |peel: &Peel| {
            hints & !peel.hints == 0
                && plain_cover(peels, members & !peel.members, guesses - 1, peel.hints)
        };
        members.count_ones() <= 1 || guesses > 0 && peels.iter().any(goes_on)
    }

    #[test]
    fn covers_match_playing_every_order() {
        let mut covered = 0;
        for seed in 0..4000 {
            let rng = &mut testing::rng(seed);
            let members = u64::MAX >> rng.random_range(55..60);
            let mut peel = || Peel {
                hints: rng.random_range(0..8),
                members: members & rng.random::<u64>() & rng.random::<u64>(),
            };
            let peels: Vec<_> = (0..12).map(|_| peel()).collect();
            let guesses = 2 + seed as u32 % 3;
            let plain = plain_cover(&peels, members, guesses, 0);
            assert_eq!(may_cover(&peels, members, guesses, 1, &mut { usize::MAX }), plain);
            assert!(plain || !covers_greedily(&peels, members, guesses));
            covered += u32::from(plain);
        }
        assert!((500..3500).contains(&covered), "both verdicts should be common");
    }
}
