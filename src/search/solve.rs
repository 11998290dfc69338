//! The recursion for a total, whole.
//!
//! ```text
//! total(node)  = the least total(guess) of any legal guess
//! total(guess) = a turn for each candidate + total(node) for each part that does not win
//! ```
//!
//! A turn costs the candidate's weight. Where losses are added up, it costs nothing, and a node
//! with no guess left costs its weight. `model::Cost` has all that differs.
//!
//! [`solve_node`] and [`solve_guess`] are those two lines, each followed by its helpers. All that
//! take a limit, `beta`, keep one contract: **if the total is under beta, the result is that
//! total. Otherwise it is a lower bound on the total, and not under beta.** Nearly every guess is
//! worse than the best so far, so nearly all the work is raising lower bounds until they reach
//! beta. The rules that do so are in `prune`.
//!
//! A node that has a beam tries only its leaders. The contract is the same, but "the total" is
//! then that of the beam's best strategy, which proves nothing about the true one.

use super::limits::Stopped;
use super::model::{
    Beta, Bounds, Cutoff, Guess, MeritBound, Node, Part, Partition, RunningSum, SharedTotal, Total,
};
use super::prune::order::{self, Contender, Leaders};
use super::prune::shares::Shares;
use super::prune::trace::{self, PruningRule};
use super::prune::{candidates, cap, dominance, families, merit, orbits, sizes, supersets};
use super::tuning;
use super::worker::Worker;
use crate::kernels::MeritProfile;

/// The total of a node. `known` is what the caller has proven of it already: a lower bound, whether
/// that is exact, and an upper bound on the merit. That settles the node if the lower bound is
/// exact, or is not under beta.
pub fn solve_node(
    worker: &mut Worker,
    node: &Node,
    mut known: Bounds,
    beta: Beta,
) -> Result<Total, Stopped> {
    debug_assert!(!node.rows.is_empty() && node.candidates_are_legal());
    debug_assert!(
        !node.cost.rules_out(node.size(), node.left) || !known.at_least.is_possible(),
        "the caller has applied the bound by size"
    );

    // Step 1. The table may know enough. On a small set, the highest merit usually is enough.
    if !known.settles(beta) {
        known = worker.recall(node.table_key(), known);
    }
    if !known.settles(beta) && known.needs_scan() && node.size() <= tuning::most_scanned_first() {
        known = merit::of_node(worker, node, known);
    }
    // A beam's total must not depend on whether the caller has asked the candidates.
    if !known.settles(beta) && node.beam.is_some() && !node.cost.is_plain() {
        known = candidates::of_node(node, known);
    }
    if known.settles(beta) {
        return Ok(known.at_least);
    }
    if let Some(total) = candidates::total_of_anagrams(node) {
        return Ok(total);
    }

    // In Mastermind, it may know enough of the same set in other colours or another order.
    let symmetry = orbits::symmetry_of(worker.engine, node);
    let node = &node.with_symmetry(symmetry.as_ref());
    let image = symmetry.as_ref().and_then(|own| orbits::image_of(node, own));
    if let Some(image) = image {
        known = worker.recall(image, known);
        if known.settles(beta) {
            trace::note(PruningRule::Images, true);
            worker.remember(node.table_key(), known);
            return Ok(known.at_least);
        }
    }

    // A list that is too large for the memory has had its replies scored for each scan so far.
    let with_cells = node.submatrix_with_cells(&worker.engine.submatrix_memory);
    let node = &with_cells.as_ref().map_or(*node, |submatrix| node.moved_to(submatrix));

    // Step 2. Where no guess can do much, the size of a set says more. The node's `cost` turns
    // sizes into bounds, and the nodes below it inherit the tighter one.
    let node = &node.with_cost(sizes::tighter_cost(worker.engine, node, known));
    known = known.with_lower_bound(sizes::of_node(node).at_least);
    if known.settles(beta) {
        trace::note(PruningRule::Branching, true);
        worker.remember(node.table_key(), known);
        return Ok(known.at_least);
    }

    // Step 3. A family of words that differ in one place may be too large for the guesses left.
    let subfamilies = families::subfamilies(worker, node, beta);
    if families::lost_subfamily(worker, node, &subfamilies)?.is_some() {
        worker.remember(node.table_key(), known.with_result(node.total_if_lost(), beta));
        return Ok(node.total_if_lost());
    }
    let node = &node.with_subfamilies(&subfamilies);

    // Step 4. A few promising guesses, the leaders, usually find the best total. The scan that
    // picks them also lowers the peaks, which makes every later scan below this node shorter.
    let mut peaks = node.peaks.to_vec();
    let leaders = order::leaders(worker, node, &mut peaks, beta)?;
    let node = &node.with_peaks(&peaks);
    let mut best = if node.beam.is_some_and(|beam| beam.is_first_fit) {
        first_that_wins(worker, node, &leaders.guesses)?
    } else {
        best_of(worker, node, &leaders.guesses, known.at_least, beta)?
    };

    // Step 5. The exact search has to show that no other guess does better.
    if node.beam.is_none() {
        let to_improve = beta.min(Beta::to_beat(best));
        best = best.min(best_of_the_rest(worker, node, leaders, known.at_least, to_improve)?);
    }

    // Step 6. Keep what was proven. A search that is stopped never gets here.
    known = known.with_result(best, beta);
    worker.remember(node.table_key(), known);
    image.into_iter().for_each(|image| worker.remember(image, known));
    Ok(known.at_least)
}

/// The least total of any legal guess that is not one of the `leaders`.
/// No guess at this node has a total under `lower_bound`.
fn best_of_the_rest(
    worker: &mut Worker,
    node: &Node,
    leaders: Leaders,
    lower_bound: Total,
    beta: Beta,
) -> Result<Total, Stopped> {
    // A shortlist comes with a lower bound for all the guesses that it leaves out.
    let lower_bound_of_rest = lower_bound.max(leaders.rest.least());
    if !beta.wants(lower_bound_of_rest) {
        return Ok(lower_bound_of_rest);
    }

    // With many guesses to try, it pays to move to a submatrix that has no needless ones. Lanes
    // differ there, so the leaders are remembered as words, and the rest are listed again.
    let tried: Vec<_> = leaders.guesses.iter().map(|each| node.guess(each.lane).word()).collect();
    let mut rest = order::contenders_among(worker, node, leaders.rest, beta)?;
    orbits::keep_first_of_each(node, &tried, &mut rest.guesses);
    let submatrix = dominance::submatrix_if_it_pays(worker, node, rest.guesses.len());
    let node = submatrix.as_ref().map_or(*node, |submatrix| node.moved_to(submatrix));
    if submatrix.is_some() {
        rest = order::contenders(worker, &node, beta)?;
        orbits::keep_first_of_each(&node, &tried, &mut rest.guesses);
    }

    // Many guesses share the supersets of their large parts, which rule most of them out.
    let supersets = supersets::cache_if_it_pays(worker, &node, rest.guesses.len());
    let node = &node.with_supersets(supersets.as_ref().map(|(cache, _)| cache));
    supersets::sift(worker, node, &mut rest, beta)?;
    families::sift(worker, node, &mut rest)?;
    Ok(best_of(worker, node, &rest.guesses, lower_bound, beta)?.min(rest.others_at_least))
}

/// The least total of `guesses`, none of which has a total under `lower_bound`.
fn best_of(
    worker: &mut Worker,
    node: &Node,
    guesses: &[Contender],
    lower_bound: Total,
    beta: Beta,
) -> Result<Total, Stopped> {
    let best = SharedTotal::new(Total::IMPOSSIBLE);
    let is_large = guesses.len() * node.rows.len() >= tuning::least_work_shared();
    worker.for_each(guesses, is_large, |worker, guess| {
        // Another thread may lower `best` just after it is read. This guess is then searched
        // against a looser limit than it had to be, which costs time and changes nothing.
        let beta = beta.min(Beta::to_beat(best.get()));
        let mut total = lower_bound.max(guess.at_least);
        if beta.wants(total) {
            total = total.max(solve_guess(worker, node, node.guess(guess.lane), beta)?);
        }
        best.lower_to(total);
        Ok(())
    })?;
    Ok(best.get())
}

/// What a first-fit beam settles for: the total of the first of `guesses` that wins within the cap.
fn first_that_wins(
    worker: &mut Worker,
    node: &Node,
    guesses: &[Contender],
) -> Result<Total, Stopped> {
    for guess in guesses {
        let total = solve_guess(worker, node, node.guess(guess.lane), Beta::NONE)?;
        if total.is_possible() {
            return Ok(total);
        }
    }
    Ok(Total::IMPOSSIBLE)
}

/// A guess whose search was stopped, and the lower bound that it had reached.
pub struct Unfinished(pub Total);

impl From<Unfinished> for Stopped {
    fn from(_: Unfinished) -> Self {
        Self
    }
}

/// The total of playing `guess` at `node`. The guess reads its replies from its own submatrix, so
/// it may be one that the node's submatrix has dropped.
pub fn solve_guess(
    worker: &mut Worker,
    node: &Node,
    guess: Guess,
    beta: Beta,
) -> Result<Total, Unfinished> {
    // Count this guess, look whether to stop, and borrow this level's buffers.
    worker.tick(node.size()).map_err(|Stopped| Unfinished(Total::default()))?;
    worker.one_level_down(|worker, partitioner, parts| {
        // Step 1. The sizes of its parts may be enough to dismiss it.
        let cost = node.cost;
        let by_size = sizes::of_guess(cost, partitioner.rate(node, guess), node.left);
        if !beta.wants(by_size) || cost.size_bounds_are_exact(node.left.after_guess()) {
            trace::note(PruningRule::Sizes, by_size.is_possible());
            return Ok(by_size);
        }

        // Step 2. List the parts that their size does not settle, largest first. The partition
        // makes the node of each on request.
        let partition = sizes::partition(node, guess.word(), partitioner, parts);

        // Step 3. `by_size` counts each part at its bound by size. Raise them from there.
        let mut sum = RunningSum { total: by_size, beta };
        match raise_parts(worker, partition, parts, &mut sum) {
            Ok(()) | Err(Cutoff::ReachedBeta) => Ok(sum.total),
            Err(Cutoff::Stopped) => Err(Unfinished(sum.total)),
        }
    })
}

/// Raises the bounds of a guess's parts, by the cheapest rule first, until all are exact. Each rule
/// reports to `sum`, which ends the work with [`Cutoff::ReachedBeta`] the moment that it reaches
/// beta.
fn raise_parts(
    worker: &mut Worker,
    partition: Partition,
    parts: &mut [Part],
    sum: &mut RunningSum,
) -> Result<(), Cutoff> {
    supersets::raise_by_wide(worker, partition, parts, sum)?;

    // The table is likely to raise a large part by several guesses, and its own candidates a small
    // one by a single guess, which is still quicker than to look it up.
    let (large, small) = parts.split_at_mut(parts.partition_point(candidates::is_too_large));
    raise_from_table(worker, partition, large, sum)?;
    candidates::raise(partition, small, sum)?;
    raise_from_table(worker, partition, small, sum)?;

    // Scan each part for its highest merit. The large parts, which come first, keep the peaks that
    // their scans find in a profile. A close superset lowers those peaks beforehand.
    let mut profiles = Vec::new();
    if merit::can_dismiss(partition, sum.beta) {
        let supersets = supersets::raise_by_close(worker, partition, parts, sum)?;
        profiles = merit::profiles(partition, &supersets);
        merit::raise(worker, partition, parts, &mut profiles, sum)?;
    }

    // Under a tight cap, a total is slow to find, so two easier questions come first. Do the totals
    // with no cap, which are lower bounds, already reach beta? And is one of the parts lost? A very
    // large node asks the first question whether the cap is tight or not.
    let is_tight = cap::is_tight(worker, partition, parts);
    if sum.beta != Beta::NONE && (is_tight || cap::always_lifted(partition.node)) {
        solve_parts_in_turn(worker, partition, parts, &profiles, CapUse::Lifted, sum)?;
    }
    if is_tight {
        cap::raise_by_search(worker, partition, parts, sum)?;
    }

    if sum.beta == Beta::NONE {
        solve_parts_side_by_side(worker, partition, parts, sum)
    } else {
        solve_parts_in_turn(worker, partition, parts, &profiles, CapUse::Kept, sum)
    }
}

/// Raises the bounds of `parts`, which are largest first, to what has been proven about the same
/// sets before.
#[inline]
fn raise_from_table(
    worker: &Worker,
    partition: Partition,
    parts: &mut [Part],
    sum: &mut RunningSum,
) -> Result<(), Cutoff> {
    // Every part is a subset of the submatrix's answers, so no guess has a higher merit on it.
    let merit_bound = MeritBound::at_most(partition.node.submatrix.merit_bound);
    for part in parts.iter_mut().take_while(|part| part.size >= tuning::LEAST_RECALLED) {
        let known = part.known.with_merit_bound(
            partition.node.cost,
            part.stats(),
            partition.left(),
            merit_bound,
        );
        let recalled = worker.recall(partition.table_key(part), known);
        trace::note(PruningRule::Recall, recalled.at_least > known.at_least);
        sum.raise(part, recalled)?;
    }
    Ok(())
}

/// Whether a search heeds the cap.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CapUse {
    Kept,
    Lifted,
}

/// Searches the parts against beta, smallest first, so that the largest gets the tightest limit.
///
/// Raising a bound by a little costs far less than making it exact. So the first round asks each
/// part only for its share of what the sum lacks of beta, and the second for all that is
/// lacking.
fn solve_parts_in_turn(
    worker: &mut Worker,
    partition: Partition,
    parts: &mut [Part],
    profiles: &[MeritProfile],
    cap: CapUse,
    sum: &mut RunningSum,
) -> Result<(), Cutoff> {
    for mut shares in [Shares::weighed(partition, parts, sum), Shares::All] {
        let smallest_first = parts.iter_mut().enumerate().rev();
        for (index, part) in smallest_first {
            if part.known.is_exact {
                continue;
            }
            let beta = shares.take(part, sum.beta_of(part));
            let legal = partition.legal_after(part);
            let mut child = partition.child(part, &legal);
            if let Some(profile) = profiles.get(index) {
                child = child.with_peaks(profile.peaks());
            }
            let known = if cap == CapUse::Kept || partition.left().is_ample_for(part.size) {
                part.known.with_result(solve_node(worker, &child, part.known, beta)?, beta)
            } else {
                let (child, known) = cap::lift(&child, part.known);
                let total = solve_node(worker, &child, known, beta)?;
                trace::note(PruningRule::Uncapped, total > part.known.at_least);
                part.known.with_lower_bound(total)
            };
            sum.raise(part, known)?;
        }
    }
    debug_assert!(cap == CapUse::Lifted || parts.iter().all(|part| part.known.is_exact));
    Ok(())
}

/// Searches the parts when there is no beta. They then do not depend on each other, so threads
/// can take one each, until one breaks the cap. This reorders the parts, so it uses no profiles.
fn solve_parts_side_by_side(
    worker: &mut Worker,
    partition: Partition,
    parts: &mut [Part],
    sum: &mut RunningSum,
) -> Result<(), Cutoff> {
    order::likeliest_to_break_cap_first(partition, parts);
    let total = SharedTotal::new(sum.total);
    let is_large = partition.node.size() >= tuning::least_side_by_side();
    let outcome = worker.for_each(parts, is_large, |worker, part| {
        if !part.known.is_exact && total.get().is_possible() {
            let legal = partition.legal_after(part);
            let own = solve_node(worker, &partition.child(part, &legal), part.known, Beta::NONE)?;
            total.add(own - part.known.at_least);
        }
        Ok(())
    });
    // Unless the search was stopped, this is exact or impossible, and no work is left to cut.
    sum.total = total.get();
    Ok(outcome?)
}
