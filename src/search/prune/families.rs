//! Showing that a set is lost because it has too many words that differ in one place.
//!
//! Take the 19 words of ?ILLS. The guess `thumb` splits off bills, hills, mills and tills, and
//! gives all the others the same reply. Suppose that the answer is always among those that get the
//! common reply. To be sure of winning, at most one such word may be left when the last guess
//! comes. So with d guesses left, the words are lost unless d − 1 guesses together split off all
//! but one of them. That is a small set cover problem.
//!
//! Where clues rule guesses out, a guess also reveals which of the family's shared letters it has,
//! and every later guess must have those too. So the hints of a cover's guesses must form a chain,
//! in which each includes the one before. Other hints are ignored, which only allows more covers.

use std::cmp::Reverse;

use super::order::Shortlist;
use super::trace::{self, PruningRule};
use crate::search::limits::Stopped;
use crate::search::model::{Beta, Family, FamilySplit, GuessesLeft, Node, Subfamily};
use crate::search::tuning;
use crate::search::worker::Worker;
use crate::{bits, sort};

/// The subfamilies of a node that are large enough to be lost, either there or after one more
/// guess.
///
/// A lost family shows only that some game is lost, and not how many. So where losses are added up,
/// there are none unless one loss is already too many for `beta`.
#[inline]
pub fn subfamilies<'e>(worker: &Worker<'e>, node: &Node, beta: Beta) -> Vec<Subfamily<'e>> {
    // What a beam tries must not depend on beta.
    let beta = if node.beam.is_some() { Beta::NONE } else { beta };
    if node.left.is_ample_for(node.size())
        || node.left < GuessesLeft(3)
        || beta.wants(node.total_if_lost())
    {
        return Vec::new();
    }
    let submatrix = node.submatrix;
    // The next guess may reveal any number of hints, so assume the most.
    let least = |left| tuning::least_in_lost_family(submatrix.puzzle.mode(), left, u32::MAX);
    let least = least(node.left).min(least(node.left.after_guess()));
    let families = worker.engine.families.among(node.candidates(), least).into_iter();
    let with_hints = |(family, members): (&'e Family, u64)| {
        let hints = family.hints(|question| submatrix.legality.demands(node.legal, question));
        Subfamily { family, members, hints }
    };
    let mut subfamilies: Vec<_> = families.map(with_hints).collect();
    sort::by_key(&mut subfamilies, |each| {
        Reverse(each.members.count_ones() + each.hints.count_ones())
    });
    subfamilies
}

/// The first of a node's subfamilies that is lost, if any is.
pub fn lost_subfamily<'a>(
    worker: &mut Worker,
    node: &Node,
    subfamilies: &[Subfamily<'a>],
) -> Result<Option<Subfamily<'a>>, Stopped> {
    for &subfamily in subfamilies {
        if is_lost(worker, subfamily, node.left)? {
            return Ok(Some(subfamily));
        }
    }
    Ok(None)
}

/// Drops the guesses of a `list` that leave a subfamily lost.
pub fn sift(worker: &mut Worker, node: &Node, list: &mut Shortlist) -> Result<(), Stopped> {
    if node.subfamilies.is_empty() {
        return Ok(());
    }
    for guess in &mut list.guesses {
        if leaves_lost_subfamily(worker, node, guess.lane)? {
            guess.at_least = guess.at_least.max(node.total_if_lost());
        }
    }
    list.drop_unwanted(Beta::to_beat(node.total_if_lost()));
    Ok(())
}

/// Whether the guess in `lane` leaves so many of one family together that they are lost.
#[inline]
pub fn leaves_lost_subfamily(worker: &mut Worker, node: &Node, lane: u32) -> Result<bool, Stopped> {
    worker.count_work(node.subfamilies.len() as u32)?;
    for &Subfamily { family, members, hints } in node.subfamilies {
        let split = family.split_by(worker.engine.questions().of(node.guess(lane).word()));
        let rest =
            Subfamily { family, members: members & !split.members, hints: hints | split.hints };
        // A beam has only a few guesses to spend, so it always asks.
        let is_asked = node.beam.is_some()
            || tuning::asks_for_each_guess(node.size(), rest.members.count_ones());
        if is_asked && is_lost(worker, rest, node.left.after_guess())? {
            return Ok(true);
        }
    }
    Ok(false)
}

#[inline]
fn is_lost(worker: &mut Worker, subfamily: Subfamily, left: GuessesLeft) -> Result<bool, Stopped> {
    let Subfamily { family, members, hints } = subfamily;
    let engine = worker.engine;
    let least = tuning::least_in_lost_family(engine.puzzle.mode(), left, hints.count_ones());
    if (members.count_ones() as usize) < least {
        return Ok(false);
    }
    let limits = worker.limits;
    let is_lost = worker.subfamily_cache().get_or(subfamily, left, || {
        limits.check_time()?;
        let splits = family.splits(engine.questions(), members, hints);
        let mut steps = tuning::MOST_COVER_STEPS;
        let guesses = left.0 - 1;
        Ok(!covers_greedily(&splits, members, guesses)
            && !may_cover(&splits, members, guesses, 1, &mut steps))
    })?;
    if is_lost {
        trace::note(PruningRule::Families, true);
        trace::note(PruningRule::Chains, hints != 0);
        engine.note_loss(left);
    }
    Ok(is_lost)
}

/// Whether the largest splits, taken in turn, cover all but one of the `members`. They usually do.
fn covers_greedily(splits: &[FamilySplit], mut members: u64, guesses: u32) -> bool {
    let mut splits = splits.to_vec();
    for _ in 0..guesses {
        let taken = |split: &&FamilySplit| (split.members & members).count_ones();
        let Some(&best) = splits.iter().max_by_key(taken) else { break };
        members &= !best.members;
        splits.retain(|split| split.members & members != 0 && split.is_in_chain_with(best));
    }
    members.count_ones() <= 1
}

/// Whether so many `guesses` can cover all but `spare` of the `members`, if each makes one of these
/// splits and their hints form a chain. If the `steps` run out first, it answers that they may.
fn may_cover(
    splits: &[FamilySplit],
    members: u64,
    guesses: u32,
    spare: u32,
    steps: &mut usize,
) -> bool {
    let taken = |split: &FamilySplit| (split.members & members).count_ones();
    let wanted = members.count_ones().saturating_sub(spare);
    let most = splits.iter().map(taken).max().unwrap_or(0);
    *steps = steps.saturating_sub(splits.len());
    if wanted > guesses * most {
        return false;
    }
    if wanted <= most || *steps == 0 {
        return true;
    }

    // A split is of use only if it covers at least what the other guesses cannot.
    let least = wanted.saturating_sub((guesses - 1) * most).max(1);
    let mut useful: Vec<_> = splits.iter().filter(|split| taken(split) >= least).copied().collect();
    useful.iter_mut().for_each(|split| split.members &= members);
    useful.sort_unstable();
    useful.dedup();

    // Branch on the member that the fewest splits have. Either one of those covers it, or it is
    // spared.
    let mut holders = [0_u32; 64];
    useful
        .iter()
        .flat_map(|split| bits::ones(split.members))
        .for_each(|member| holders[member] += 1);
    let rarest = bits::ones(members).min_by_key(|&member| holders[member]);
    let rarest = rarest.expect("some member is wanted");
    let mut tried: Vec<FamilySplit> = Vec::new();
    let mut in_chain = Vec::new();
    // A set sorts after its subsets, so the largest splits are tried first. One that lies within a
    // split that has failed would fail too.
    for &chosen in useful.iter().rev().filter(|split| split.members >> rarest & 1 == 1) {
        if tried.iter().any(|other| chosen.lies_within(*other)) {
            continue;
        }
        tried.push(chosen);
        let mut others = &useful;
        if chosen.hints != 0 {
            in_chain.clear();
            in_chain.extend(useful.iter().filter(|split| split.is_in_chain_with(chosen)));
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
    fn plain_cover(splits: &[FamilySplit], members: u64, guesses: u32, hints: u32) -> bool {
        let goes_on = |split: &FamilySplit| {
            hints & !split.hints == 0
                && plain_cover(splits, members & !split.members, guesses - 1, split.hints)
        };
        members.count_ones() <= 1 || guesses > 0 && splits.iter().any(goes_on)
    }

    #[test]
    fn covers_match_playing_every_order() {
        let mut covered = 0;
        for seed in 0..4000 {
            let rng = &mut testing::rng(seed);
            let members = u64::MAX >> rng.random_range(55..60);
            let mut split = || FamilySplit {
                hints: rng.random_range(0..8),
                members: members & rng.random::<u64>() & rng.random::<u64>(),
            };
            let splits: Vec<_> = (0..12).map(|_| split()).collect();
            let guesses = 2 + seed as u32 % 3;
            let plain = plain_cover(&splits, members, guesses, 0);
            assert_eq!(may_cover(&splits, members, guesses, 1, &mut { usize::MAX }), plain);
            assert!(plain || !covers_greedily(&splits, members, guesses));
            covered += u32::from(plain);
        }
        assert!((500..3500).contains(&covered), "both verdicts should be common");
    }
}
