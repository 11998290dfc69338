//! The rules for a tight cap on the guesses.
//!
//! A set is *lost* if no strategy wins all its games in the guesses left. Whether a set is lost is
//! a far easier question than what it costs, since the first guess that wins settles it. A node is
//! lost if every legal guess leaves a part that is lost. The union of those parts would be lost by
//! itself, and is the *cause* of the loss.
//!
//! A cause that is small is kept as a *core*. Say that bight, fight, light and might are lost with
//! two guesses left. A strategy for a set also serves for each subset, so every set that has those
//! four is lost too. And with three guesses left, any guess that gives all four the same reply must
//! fail. Such guesses are kept as one bit set, so a node rules them all out at once. A guess that
//! is in the core gets a reply of its own, the win, and is never among them.
//!
//! Where clues rule guesses out, a core would hold only for the legal guesses that it was proven
//! with. So all this is for normal mode only.

use bitvec::prelude::{BitSlice, bitvec};
use fnv::FnvHashSet;

use super::trace::{self, PruningRule};
use super::{families, orbits, order, sizes};
use crate::kernels::{MeritRule, Scan, keep_agreeing};
use crate::search::limits::Stopped;
use crate::search::model::{
    Beta, Bounds, CostKind, Cutoff, GuessesLeft, Node, Part, Partition, RunningSum, Size, Total,
};
use crate::search::tuning;
use crate::search::worker::Worker;
use crate::words::Letter;
use crate::{bits, sort};

/// Whether a node is so large that its guesses are always bounded without the cap first. By the
/// time that the cap is seen to be tight, the search of a guess on such a set may already have
/// spent very long.
///
/// This is not done where clues rule guesses out. There the cap adds so much to a total that the
/// bound falls short.
#[inline]
pub fn always_lifted(node: &Node) -> bool {
    node.size() >= tuning::least_always_uncapped()
        && node.cost.kind == CostKind::Guesses
        && node.beam.is_none()
        && !node.submatrix.puzzle.mode().limits_guesses()
}

/// The same node with no cap, and its bounds. Of all that is `known` under the cap, only the bound
/// on the merit still holds.
///
/// A cap only takes strategies away, so a set's total without it is a lower bound under it. That
/// bound is nearly always close, and its search never has to show that a promising guess breaks the
/// cap. It is only ever a lower bound, since the strategy behind it may take too many guesses.
#[inline]
pub fn lift<'a>(node: &Node<'a>, known: Bounds) -> (Node<'a>, Bounds) {
    let node = node.uncapped();
    (
        node,
        sizes::of_node(&node).with_merit_bound(
            node.cost,
            node.stats(),
            node.left,
            known.merit_bound,
        ),
    )
}

/// Whether the cap is tight enough that it pays to ask if a part is lost. It is once the search has
/// met a lost set this far from the cap, or one guess nearer to it.
///
/// With two guesses left there is no need to ask, since the bound by merit gives the answer. Where
/// clues rule guesses out there are no cores, and a loss is so slow to prove that finding the total
/// is quicker.
#[inline]
pub fn is_tight(worker: &Worker, partition: Partition, parts: &[Part]) -> bool {
    let left = partition.left();
    let has_seen_loss = |left| worker.engine.has_seen_loss(left);
    left >= GuessesLeft(3)
        && partition.node.cost.kind == CostKind::Guesses
        && partition.node.beam.is_none()
        && !partition.node.submatrix.puzzle.mode().limits_guesses()
        && parts.iter().any(|part| !part.known.is_exact && !left.is_ample_for(part.size))
        && (has_seen_loss(left) || has_seen_loss(left.after_guess()))
}

/// Dismisses the guess if one of its parts is found to be lost.
pub fn raise_by_search(
    worker: &mut Worker,
    partition: Partition,
    parts: &mut [Part],
    sum: &mut RunningSum,
) -> Result<(), Cutoff> {
    for part in parts.iter_mut().filter(|part| !part.known.is_exact) {
        let child = partition.child(part, partition.node.legal);
        let mut tries = tuning::tries_to_decide(sum.beta, part.size);
        match lost_subset(worker, &child, &mut tries) {
            Ok(Some(_)) => sum.raise(part, part.known.with_lower_bound(Total::IMPOSSIBLE))?,
            Ok(None) | Err(Undecided::GaveUp) => {}
            Err(Undecided::Stopped) => return Err(Cutoff::Stopped),
        }
    }
    Ok(())
}

/// Why a node was not decided.
enum Undecided {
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

/// A few rows of a lost node that are lost by themselves, if they are quick to find. With two guesses
/// left no later guess matters, so that much holds in every mode.
pub fn small_lost_subset(worker: &mut Worker, node: &Node) -> Option<Vec<u32>> {
    let is_quick =
        node.size() <= tuning::MOST_CROWDED && !node.submatrix.puzzle.mode().limits_guesses();
    let rows = match node.left.0 {
        ..=1 => None,
        2 => lost_in_two(node),
        _ if is_quick => lost_subset(
            worker,
            node,
            &mut (tuning::TRIES_FOR_LOST_WORDS * u64::from(node.size().0)),
        )
        .ok()?,
        _ => None,
    };
    rows.filter(|rows| rows.len() <= tuning::MOST_IN_CORE)
}

/// Decides a node by trying up to so many guesses, at all depths.
fn lost_subset(worker: &mut Worker, node: &Node, tries: &mut u64) -> Decision {
    debug_assert!(!node.submatrix.puzzle.mode().limits_guesses());
    if node.left.is_ample_for(node.size()) {
        return Ok(None);
    }
    if node.left < GuessesLeft(2) {
        return Ok(Some(node.rows[..2].to_vec()));
    }
    let can_win = worker.recall_can_win(node.table_key());
    if can_win == Some(true) {
        return Ok(None);
    }
    if let Some(core) = known_core(node) {
        return Ok(Some(core));
    }

    let lost = if node.left == GuessesLeft(2) {
        lost_in_two(node)
    } else if can_win == Some(false) || node.cost.rules_out(node.size(), node.left) {
        return Ok(Some(node.rows.to_vec()));
    } else if let Some(subfamily) =
        families::lost_subfamily(worker, node, &families::subfamilies(worker, node, Beta::NONE))?
    {
        let is_member = |&row: &u32| subfamily.family.has(node.submatrix.answers[row as usize]);
        Some(node.rows.iter().copied().filter(is_member).collect())
    } else {
        by_every_guess(worker, node, tries)?
    };
    worker.remember_can_win(node.table_key(), lost.is_none());
    if let Some(rows) = &lost {
        trace::note(PruningRule::Lost, true);
        learn_core(node, rows);
    }
    Ok(lost)
}

fn by_every_guess(worker: &mut Worker, node: &Node, tries: &mut u64) -> Decision {
    // `live` has the guesses that may yet win, and `cause` the rows that have helped to refute one.
    let mut live = node.legal.to_vec();
    let mut cause = bitvec![0; node.submatrix.answers.len()];
    rule_out_by_known_cores(node, &mut live, &mut cause);

    // A guess that fails stands for its whole orbit.
    let symmetry = orbits::symmetry_of(worker.engine, node).filter(|own| !own.is_trivial());
    let (mut failed_orbits, mut needs_every_row) = (FnvHashSet::default(), false);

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
            let word = node.submatrix.puzzle.letters(node.guess(lane).word());
            if symmetry.as_ref().is_some_and(|own| !failed_orbits.insert(own.orbit(word))) {
                // The rows that refute this guess are not known, so any may be among them.
                trace::note(PruningRule::Orbits, true);
                needs_every_row = true;
                continue;
            }
            let Some(lost) = lost_part(worker, node, lane, tries)? else { return Ok(None) };
            bits::clear(&mut live, lane as usize);
            rule_out(node, &lost, &mut live);
            lost.iter().for_each(|&row| cause.set(row as usize, true));
        }
    }
    if needs_every_row {
        return Ok(Some(node.rows.to_vec()));
    }
    Ok(Some(cause.iter_ones().map(|row| row as u32).collect()))
}

/// The lost subset of some part of a guess, or `None` if the guess wins.
fn lost_part(worker: &mut Worker, node: &Node, lane: u32, tries: &mut u64) -> Decision {
    *tries = tries.checked_sub(1).ok_or(Undecided::GaveUp)?;
    worker.tick(node.size())?;
    worker.one_level_down(|worker, partitioner, parts| {
        let guess = node.guess(lane);
        partitioner.measure(guess);
        // A smaller part cannot be lost, since there is a guess left for each of its candidates.
        partitioner.group(node, Size(node.left.0), parts);
        let partition = Partition { node, guess: guess.word(), partitioner };
        for part in parts.iter() {
            if let Some(lost) = lost_subset(worker, &partition.child(part, node.legal), tries)? {
                return Ok(Some(lost));
            }
        }
        Ok(None)
    })
}

/// A known core that shows the node to be lost.
fn known_core(node: &Node) -> Option<Vec<u32>> {
    let mut found = None;
    node.submatrix.cores.within(node.left, node.rows, |core| {
        found = Some(core.rows.to_vec());
        false
    });
    found
}

/// Keeps `rows` as a core, if they are few. They are lost with the node's guesses left.
fn learn_core(node: &Node, rows: &[u32]) {
    if rows.len() <= tuning::MOST_IN_CORE {
        node.submatrix.cores.add(node.left, rows, leaving_whole(node, rows, node.legal));
    }
}

/// Removes from `live` the guesses that leave a known core whole, and adds the rows of those cores
/// to `cause`.
fn rule_out_by_known_cores(node: &Node, live: &mut [u64], cause: &mut BitSlice) {
    node.submatrix.cores.within(node.left.after_guess(), node.rows, |core| {
        let mut ruled_out = 0;
        let mut still_live = 0;
        for (live, &whole) in live.iter_mut().zip(&core.left_whole_by) {
            ruled_out |= *live & whole;
            *live &= !whole;
            still_live |= *live;
        }
        if ruled_out != 0 {
            trace::note(PruningRule::Cores, true);
            core.rows.iter().for_each(|&row| cause.set(row as usize, true));
        }
        still_live != 0
    });
}

/// Removes from `live` the guesses that leave `rows` whole. Those rows are known to be lost after
/// the next guess.
pub fn rule_out(node: &Node, rows: &[u32], live: &mut [u64]) {
    let whole = leaving_whole(node, rows, live);
    live.iter_mut().zip(whole).for_each(|(live, whole)| *live &= !whole);
}

/// Those of `lanes` whose guesses give all `rows` one reply.
fn leaving_whole(node: &Node, rows: &[u32], lanes: &[u64]) -> Vec<u64> {
    debug_assert!(rows.len() >= 2, "one answer is never lost, and its own guess would win");
    let mut lanes = lanes.to_vec();
    keep_agreeing(node.submatrix.puzzle.level(), &node.submatrix.grid, rows, &mut lanes);
    lanes
}

/// With two guesses left, the first must tell all the candidates apart. If no guess does, this
/// returns a subset that no guess tells apart either, and from which no word could be dropped.
pub fn lost_in_two(node: &Node) -> Option<Vec<u32>> {
    // Grow a subset until no guess tells it apart. Whenever a guess does, add a word or two that it
    // cannot tell apart. The guesses before it have failed on a smaller subset already.
    let rows = most_alike_first(node);
    let mut core = rows[..2].to_vec();
    let mut unseen = node.legal.to_vec();
    let mut replies = Vec::new();
    while let Some(lane) = first_to_tell_apart(node, &core, &unseen) {
        node.submatrix.grid.column(lane, &rows, &mut replies);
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

/// The first one or two of `rows` whose addition to `core` gives it two words with the same reply.
/// There are none if all the `replies` differ.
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
    // A candidate that leaves one pair together has this merit too, so each find is checked. The
    // node's peaks hold for plain merits, since weights only raise them.
    Scan { rows, lanes, merit_rule: MeritRule::PLAIN, ..node.scan() }.run(
        node.peaks,
        least,
        &mut |lane, _| {
            found = node.submatrix.grid.tells_apart(lane, rows).then_some(lane);
            if found.is_some() { u32::MAX } else { least }
        },
    );
    found
}

/// The node's rows, those with the most near neighbours first. A core of such words is left whole
/// by the most guesses.
fn most_alike_first(node: &Node) -> Vec<u32> {
    let puzzle = node.submatrix.puzzle;
    let letters = |&row: &u32| puzzle.letters(node.submatrix.answers[row as usize]).letters();
    let sample = node.rows.iter().step_by(node.rows.len().div_ceil(tuning::MOST_COMPARED));
    let sample: Vec<_> = sample.map(letters).collect();
    let closeness = |own: &[Letter], other: &[Letter]| match own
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Search;
    use crate::search::limits::Limits;
    use crate::search::model::{GuessesLeft, Total};
    use crate::search::root::{MemoryBudget, Setup};
    use crate::{Puzzle, WordList};

    /// The table would keep such a bound for every cap, and random puzzles seldom ask again.
    #[test]
    fn a_bound_under_the_cap_is_not_carried_over() {
        let puzzle = Puzzle::builder(WordList::new(["bight", "fight", "light", "might"]).unwrap());
        let puzzle = puzzle.build().unwrap();
        let start = puzzle.start();
        let budget = MemoryBudget::new(&start, 1, false).unwrap();
        let setup = Setup::new(Search::new(&start).scope(), budget, Limits::new(None, None, None));
        let setup = setup.unwrap();
        let node = setup.node(GuessesLeft(3), None);
        let capped = sizes::of_node(&node);
        assert_eq!(capped.at_least, Total::IMPOSSIBLE);

        let (node, known) = lift(&node, capped);
        assert_eq!((node.left, known.at_least), (GuessesLeft(4), Total::from(10)));
    }
}
