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
use super::model::{Beta, Cut, Guess, Known, Node, Part, SharedTotal, Split, Sum, Total};
use super::prune::order::{self, Contender, Shortlist};
use super::prune::shares::Shares;
use super::prune::supersets::Sketch;
use super::prune::trace::{self, Rule};
use super::prune::{
    anagrams, branching, candidates, cap, dominance, merit, recall, sizes, uncapped,
};
use super::tuning;
use super::worker::Worker;
use crate::kernels::Profile;

/// The total of a node. `known` is what the caller has proven of it already: a lower bound,
/// whether that is exact, and a ceiling on the merit. It settles the node if the bound is exact,
/// or is not under beta.
pub fn solve_node(
    worker: &mut Worker,
    node: &Node,
    mut known: Known,
    beta: Beta,
) -> Result<Total, Stopped> {
    debug_assert!(!node.rows.is_empty() && node.candidates_are_legal());
    debug_assert!(
        !node.cost.rules_out(node.size(), node.left) || !known.at_least.is_possible(),
        "the caller has applied the bound by size"
    );

    // Step 1. The table may know enough. On a small set, the highest merit usually is enough.
    if !known.settles(beta) {
        known = worker.recall(node.label(), known);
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
    if let Some(total) = anagrams::total(node) {
        return Ok(total);
    }

    // Step 2. Where no guess can do much, the size of a set says more. The node's `cost` turns
    // sizes into bounds, and the nodes below it inherit the tighter one.
    let node = &node.with_cost(branching::cost(worker.engine, node, known));
    known = known.with_floor(sizes::of_node(node).at_least);
    if known.settles(beta) {
        trace::note(Rule::Branching, true);
        worker.remember(node.label(), known);
        return Ok(known.at_least);
    }

    // Step 3. A family of words that differ in one place may be too large for the guesses left.
    let kin = cap::kin(worker, node);
    if cap::lost_kin(worker, node, &kin)?.is_some() {
        worker.remember(node.label(), known.with_result(Total::IMPOSSIBLE, beta));
        return Ok(Total::IMPOSSIBLE);
    }
    let node = &node.with_kin(&kin);

    // Step 4. A few promising guesses, the leaders, usually find the best total. The scan that
    // picks them also lowers the peaks, which makes every later scan below this node shorter.
    let mut peaks = node.peaks.to_vec();
    let leaders = order::leaders(worker, node, &mut peaks, beta)?;
    let node = &node.with_peaks(&peaks);
    let mut best = if node.beam.is_some_and(|beam| beam.is_hasty) {
        first_that_wins(worker, node, &leaders.guesses)?
    } else {
        best_of(worker, node, &leaders.guesses, known.at_least, beta)?
    };

    // Step 5. The exact search has to show that no other guess does better.
    if node.beam.is_none() {
        let to_improve = beta.min(Beta::to_beat(best));
        best = best.min(best_of_the_rest(worker, node, &leaders, known.at_least, to_improve)?);
    }

    // Step 6. Keep what was proven. A search that is stopped never gets here.
    known = known.with_result(best, beta);
    worker.remember(node.label(), known);
    Ok(known.at_least)
}

/// The least total of any legal guess that is not one of the `leaders`.
/// No guess at this node has a total under `floor`.
fn best_of_the_rest(
    worker: &mut Worker,
    node: &Node,
    leaders: &Shortlist,
    floor: Total,
    beta: Beta,
) -> Result<Total, Stopped> {
    // A shortlist comes with a lower bound for all the guesses that it leaves out.
    let floor_of_rest = floor.max(leaders.others_at_least);
    if !beta.wants(floor_of_rest) {
        return Ok(floor_of_rest);
    }

    // With many guesses to try, it pays to move to a frame that has no needless ones. Lanes differ
    // there, so the leaders are remembered as words, and the rest are listed again.
    let tried: Vec<_> = leaders.guesses.iter().map(|each| node.guess(each.lane).word()).collect();
    let mut rest = order::contenders(worker, node, beta)?;
    let frame = dominance::frame_if_it_pays(worker, node, rest.guesses.len());
    let node = frame.as_ref().map_or(*node, |frame| node.moved_to(frame));
    if frame.is_some() {
        rest = order::contenders(worker, &node, beta)?;
    }
    rest.guesses.retain(|each| !tried.contains(&node.guess(each.lane).word()));
    Ok(best_of(worker, &node, &rest.guesses, floor, beta)?.min(rest.others_at_least))
}

/// The least total of `guesses`, none of which has a total under `floor`.
fn best_of(
    worker: &mut Worker,
    node: &Node,
    guesses: &[Contender],
    floor: Total,
    beta: Beta,
) -> Result<Total, Stopped> {
    let best = SharedTotal::new(Total::IMPOSSIBLE);
    let is_large = guesses.len() * node.rows.len() >= tuning::least_work_shared();
    worker.for_each(guesses, is_large, |worker, guess| {
        // Another thread may lower `best` just after it is read. This guess is then searched
        // against a looser limit than it had to be, which costs time and changes nothing.
        let beta = beta.min(Beta::to_beat(best.get()));
        let mut total = floor.max(guess.at_least);
        if beta.wants(total) {
            total = total.max(solve_guess(worker, node, node.guess(guess.lane), beta)?);
        }
        best.lower_to(total);
        Ok(())
    })?;
    Ok(best.get())
}

/// What a hasty beam settles for: the total of the first of `guesses` that wins within the cap.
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

/// The total of playing `guess` at `node`. The guess reads its replies from its own frame, so it
/// may be one that the node's frame has dropped.
pub fn solve_guess(
    worker: &mut Worker,
    node: &Node,
    guess: Guess,
    beta: Beta,
) -> Result<Total, Unfinished> {
    // Count this guess, look whether to stop, and borrow this level's buffers.
    worker.tick(node.size()).map_err(|Stopped| Unfinished(Total::default()))?;
    worker.one_level_down(|worker, splitter, parts| {
        // Step 1. At a large node, a sketch of its large parts dismisses most guesses.
        let mut sketch = Sketch::new(node, guess, beta);
        if let Some(sketch) = &mut sketch {
            let at_least = sketch.at_least(parts, beta);
            if !beta.wants(at_least) {
                return Ok(at_least);
            }
        }

        // Step 2. Elsewhere, the sizes of its parts are enough to dismiss most guesses.
        let cost = node.cost;
        let by_size = sizes::of_guess(cost, splitter.rate(node, guess), node.left);
        if !beta.wants(by_size) || cost.floors_are_totals(node.left.after_guess()) {
            trace::note(Rule::Floor, by_size.is_possible());
            return Ok(by_size);
        }

        // Step 3. List the parts that their size does not settle, largest first. The splitter
        // holds their candidates, and `split` makes the node of each on request.
        let split = sizes::split(node, guess.word(), splitter, parts);

        // Step 4. `by_size` counts each of them at its floor. Raise them from there.
        let mut sum = Sum { total: by_size, beta };
        match raise_parts(worker, split, sketch, parts, &mut sum) {
            Ok(()) | Err(Cut::Beaten) => Ok(sum.total),
            Err(Cut::Stopped) => Err(Unfinished(sum.total)),
        }
    })
}

/// Raises the bounds of a guess's parts, by the cheapest rule first, until all are exact. Each
/// rule reports to `sum`, which ends the work with [`Cut::Beaten`] the moment that it reaches beta.
fn raise_parts(
    worker: &mut Worker,
    split: Split,
    sketch: Option<Sketch>,
    parts: &mut [Part],
    sum: &mut Sum,
) -> Result<(), Cut> {
    if let Some(sketch) = &sketch {
        sketch.hand_over(split, parts, sum)?;
    }
    recall::raise(worker, split, parts, sum)?;
    candidates::raise(split, parts, sum)?;

    // The large parts, which come first, each keep the peaks that their scans find in a profile.
    let mut profiles = Vec::new();
    if merit::can_dismiss(split, sum.beta) {
        let supersets = sketch.map(|sketch| sketch.finish(parts, sum)).transpose()?;
        profiles = merit::profiles(split, parts, &supersets.unwrap_or_default());
        merit::raise(worker, split, parts, &mut profiles, sum)?;
    }

    // Under a cap that bites, a total is slow to find. So two easier questions come first: do
    // the totals with no cap, which are lower bounds, reach beta; and is a part lost? A very large
    // node asks the first whether the cap bites or not.
    let may_bite = cap::may_bite(worker, split, parts);
    if sum.beta != Beta::NONE && (may_bite || uncapped::always_pays(split.node)) {
        solve_parts_in_turn(worker, split, parts, &profiles, Cap::Lifted, sum)?;
    }
    if may_bite {
        cap::raise_by_search(worker, split, parts, sum)?;
    }

    if sum.beta == Beta::NONE {
        solve_parts_side_by_side(worker, split, parts, sum)
    } else {
        solve_parts_in_turn(worker, split, parts, &profiles, Cap::Kept, sum)
    }
}

/// Whether a search heeds the cap.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cap {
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
    split: Split,
    parts: &mut [Part],
    profiles: &[Profile],
    cap: Cap,
    sum: &mut Sum,
) -> Result<(), Cut> {
    for mut shares in [Shares::weighed(split.node, parts, sum), Shares::All] {
        let smallest_first = parts.iter_mut().enumerate().rev();
        for (index, part) in smallest_first {
            if part.known.is_exact {
                continue;
            }
            let beta = shares.take(part, sum.beta_of(part));
            let legal = split.legal_after(part);
            let mut child = split.child(part, &legal);
            if let Some(profile) = profiles.get(index) {
                child = child.with_peaks(profile.peaks());
            }
            let known = if cap == Cap::Kept || split.left().is_ample_for(part.size) {
                part.known.with_result(solve_node(worker, &child, part.known, beta)?, beta)
            } else {
                let (child, known) = uncapped::lift(&child, part.known);
                let total = solve_node(worker, &child, known, beta)?;
                trace::note(Rule::Uncapped, total > part.known.at_least);
                part.known.with_floor(total)
            };
            sum.raise(part, known)?;
        }
    }
    debug_assert!(cap == Cap::Lifted || parts.iter().all(|part| part.known.is_exact));
    Ok(())
}

/// Searches the parts when there is no beta. They then do not depend on each other, so threads
/// can take one each, until one breaks the cap. This reorders the parts, so it uses no profiles.
fn solve_parts_side_by_side(
    worker: &mut Worker,
    split: Split,
    parts: &mut [Part],
    sum: &mut Sum,
) -> Result<(), Cut> {
    order::likeliest_to_break_cap_first(split, parts);
    let total = SharedTotal::new(sum.total);
    let is_large = split.node.size() >= tuning::least_side_by_side();
    let outcome = worker.for_each(parts, is_large, |worker, part| {
        if !part.known.is_exact && total.get().is_possible() {
            let legal = split.legal_after(part);
            let own = solve_node(worker, &split.child(part, &legal), part.known, Beta::NONE)?;
            total.add(own - part.known.at_least);
        }
        Ok(())
    });
    // Unless the search was stopped, this is exact or impossible, and no work is left to cut.
    sum.total = total.get();
    Ok(outcome?)
}
