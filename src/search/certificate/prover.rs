//! Justifying claims by further claims.
//!
//! A claim is justified once every guess at its position is shown to cost at least its bound, which
//! takes claims on that guess's parts. A claim that a set is lost can instead rest on a family or
//! on cores, without which it would need a claim for every guess, and so would each of those.
//!
//! The work goes in *waves*, so that threads can help without changing the result. The tasks of a
//! wave all see the claims as they were before it, and their requests are granted in order once
//! they are all done.

use std::collections::HashMap;
use std::sync::OnceLock;

use bitvec::prelude::bitvec;

use super::file::{BoundClaim, ClaimKey, ClaimPosition, ClaimRequest, ClaimSet, Origin};
use crate::bits;
use crate::search::limits::Stopped;
use crate::search::model::{
    Beta, Bounds, Cutoff, Guess, GuessesLeft, Key, Node, Part, Partition, RunningSum, Size, Total,
};
use crate::search::prune::shares::Shares;
use crate::search::prune::{candidates, cap, dominance, families, merit, order, sizes};
use crate::search::solve::solve_node;
use crate::search::worker::Worker;

/// The number of tasks in a wave. With more, threads are idle less often, but repeat more of each
/// other's work.
const WAVE: usize = 128;

/// Requests what the goal with this `number` needs to dismiss the guesses in `lanes`. After each
/// wave, `go_on` may end the work.
pub fn dismiss_openers<E: From<Failure>>(
    worker: &mut Worker,
    claim_set: &mut ClaimSet,
    (number, place): (u32, &ClaimPosition),
    node: &Node,
    lanes: &[u32],
    go_on: impl Fn(&ClaimSet) -> Result<(), E>,
) -> Result<(), E> {
    let mut prover = Prover::new(claim_set, number, place);
    if by_family(worker, &mut prover, node)? {
        prover.requests.into_iter().for_each(|request| claim_set.grant(request));
        return Ok(());
    }
    for wave in lanes.chunks(WAVE) {
        run_wave(worker, claim_set, wave, |worker, claim_set, &lane| {
            let mut prover = Prover::new(claim_set, number, place);
            prover.dismiss(worker, node, node.guess(lane))?;
            Ok(prover.requests)
        })?;
        go_on(claim_set)?;
    }
    Ok(())
}

/// Justifies every claim that needs others. `whole` is the first position, under any cap.
pub fn justify_all<E: From<Failure>>(
    worker: &mut Worker,
    claim_set: &mut ClaimSet,
    whole: &Node,
    go_on: impl Fn(&ClaimSet) -> Result<(), E>,
) -> Result<(), E> {
    loop {
        let wave = claim_set.take_unjustified(WAVE);
        if wave.is_empty() {
            return Ok(());
        }
        run_wave(worker, claim_set, &wave, |worker, claim_set, (number, place)| {
            justify(worker, Prover::new(claim_set, *number, place), whole)
        })?;
        go_on(claim_set)?;
    }
}

fn justify(
    worker: &mut Worker,
    mut prover: Prover,
    whole: &Node,
) -> Result<Vec<ClaimRequest>, Failure> {
    let ClaimPosition { rows, played, left } = prover.place;
    let legal = whole.legal_after(played, rows[0]);
    let node = &whole.subset(rows, played, &legal, GuessesLeft(left.unwrap_or(u32::MAX)));
    worker.count_work(node.size().0)?;
    if by_family(worker, &mut prover, node)? {
        return Ok(prover.requests);
    }
    if takes_cores(&prover, node) {
        rule_out_all(worker, &mut prover, node)?;
        return Ok(prover.requests);
    }

    // The checker knows nothing of dominance, so every guess is dismissed, though from a submatrix
    // that may lack it.
    let guesses = order::contenders(worker, node, prover.beta())?.guesses;
    let submatrix = dominance::submatrix_if_it_pays(worker, node, guesses.len());
    let below = submatrix.as_ref().map_or(*node, |submatrix| node.moved_to(submatrix));
    for guess in guesses {
        prover.dismiss(worker, &below, node.guess(guess.lane))?;
    }
    Ok(prover.requests)
}

fn run_wave<T: Sync>(
    worker: &mut Worker,
    claim_set: &mut ClaimSet,
    tasks: &[T],
    work: impl Fn(&mut Worker, &ClaimSet, &T) -> Result<Vec<ClaimRequest>, Failure> + Sync,
) -> Result<(), Failure> {
    let tasks: Vec<_> = tasks.iter().map(|task| (task, OnceLock::new())).collect();
    worker.for_each(&tasks, true, |worker, (task, outcome)| {
        outcome.get_or_init(|| work(worker, claim_set, task));
        Ok(())
    })?;
    for (_, outcome) in tasks {
        let requests = outcome.into_inner().expect("every task has run")?;
        requests.into_iter().for_each(|request| claim_set.grant(request));
    }
    Ok(())
}

/// Why a claim was not justified.
pub enum Failure {
    /// Some guess does better.
    Untrue,
    Stopped,
}

impl From<Stopped> for Failure {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// The work of justifying one claim. It sees the claims as they were when its wave began, and the
/// ones that it has requested itself.
struct Prover<'a> {
    claim_set: &'a ClaimSet,
    number: u32,
    place: &'a ClaimPosition,
    requests: Vec<ClaimRequest>,
    requested: HashMap<ClaimKey, Total>,
}

/// What the checker will be able to show of a part.
#[derive(Clone, Copy)]
struct Shown {
    /// The bound that follows from the claims that there are already.
    for_free: Total,
    /// The bound that one new claim would give, of the kind that needs no others.
    by_merit: Total,
}

impl<'a> Prover<'a> {
    fn new(claim_set: &'a ClaimSet, number: u32, place: &'a ClaimPosition) -> Self {
        Self { claim_set, number, place, requests: Vec::new(), requested: HashMap::new() }
    }

    /// Wants the totals that would make the claim false.
    fn beta(&self) -> Beta {
        Beta::to_beat(self.claim_set.claims[self.number as usize].at_least)
    }

    /// Requests what it takes to dismiss `guess`. The claim's `node` is in the first submatrix, or
    /// fills one of its own.
    fn dismiss(&mut self, worker: &mut Worker, node: &Node, guess: Guess) -> Result<(), Failure> {
        worker.tick(node.size())?;
        worker.one_level_down(|worker, partitioner, parts| {
            let total = sizes::of_guess(node.cost, partitioner.rate(node, guess), node.left);
            let mut sum = RunningSum { total, beta: self.beta() };
            if !sum.beta.wants(total) {
                return Ok(());
            }
            let partition = sizes::partition(node, guess.word(), partitioner, parts);
            if self.raise_for_free(partition, parts, &mut sum).is_err() {
                return Ok(());
            }

            let as_now = |part: &Part| Shown {
                for_free: part.known.at_least,
                by_merit: part.known.at_least,
            };
            let mut shown: Vec<_> = parts.iter().map(as_now).collect();
            let outcome = raise_by_merit(worker, partition, parts, &mut shown, &mut sum)
                .and_then(|()| raise_by_search(worker, partition, parts, &mut sum));
            match outcome {
                Ok(()) => return Err(Failure::Untrue),
                Err(Cutoff::Stopped) => return Err(Failure::Stopped),
                Err(Cutoff::ReachedBeta) => {}
            }
            // One part that is lost is enough.
            let is_lost = !sum.total.is_possible();
            for (part, shown) in parts.iter().zip(shown) {
                let at_least = part.known.at_least;
                if at_least > shown.for_free && is_lost != at_least.is_possible() {
                    self.request(partition, part, at_least > shown.by_merit);
                }
            }
            Ok(())
        })
    }

    fn raise_for_free(
        &self,
        partition: Partition,
        parts: &mut [Part],
        sum: &mut RunningSum,
    ) -> Result<(), Cutoff> {
        for part in parts.iter_mut() {
            let name = self.name(partition, part);
            let claimed =
                self.requested.get(&name).copied().or_else(|| self.claim_set.at_least(&name));
            sum.raise(part, part.known.with_lower_bound(claimed.unwrap_or_default()))?;
        }
        candidates::raise(partition, parts, sum)
    }

    fn name(&self, partition: Partition, part: &Part) -> ClaimKey {
        (partition.table_key(part).key, self.place.left.map(|left| left - 1))
    }

    fn request(&mut self, partition: Partition, part: &Part, needs_others: bool) {
        let member = |row: &u32| partition.node.rows.partition_point(|other| other < row);
        let rows = partition.rows(part);
        let name = self.name(partition, part);
        let place = needs_others.then(|| ClaimPosition {
            rows: rows.iter().map(|row| self.place.rows[member(row)]).collect(),
            played: [&self.place.played[..], &[partition.guess]].concat(),
            left: name.1,
        });
        let origin = Origin::Part {
            parent: self.number,
            guess: partition.guess,
            member: member(&rows[0]) as u32,
        };
        let claim = BoundClaim { origin, size: part.size, at_least: part.known.at_least };
        self.requested.insert(name, claim.at_least);
        self.requests.push(ClaimRequest { name, claim, place });
    }
}

/// Gives the parts their bounds by merit, the largest first, since those gain most by one claim.
fn raise_by_merit(
    worker: &mut Worker,
    partition: Partition,
    parts: &mut [Part],
    shown: &mut [Shown],
    sum: &mut RunningSum,
) -> Result<(), Cutoff> {
    let cost = partition.node.cost;
    for (part, shown) in parts.iter_mut().zip(shown) {
        if !part.known.needs_scan() || cost.rules_out(part.size, GuessesLeft(3)) {
            continue;
        }
        let legal = partition.legal_after(part);
        let child = partition.child(part, &legal);
        // Of what the table knows, only the highest merit does not depend on timing.
        let mut found = worker.recall(child.table_key(), part.known);
        if !found.merit_bound.is_reached {
            worker.count_work(part.size.0)?;
            found = merit::of_node(worker, &child, found);
        }
        let known =
            part.known.with_merit_bound(cost, part.stats(), partition.left(), found.merit_bound);
        shown.by_merit = known.at_least;
        sum.raise(part, known)?;
    }
    Ok(())
}

/// Asks the search which parts can make up what the sum lacks.
fn raise_by_search(
    worker: &mut Worker,
    partition: Partition,
    parts: &mut [Part],
    sum: &mut RunningSum,
) -> Result<(), Cutoff> {
    // A lost family has the shortest proof.
    for part in parts.iter_mut().filter(|part| !part.known.is_exact) {
        let legal = partition.legal_after(part);
        let child = partition.child(part, &legal);
        if families::lost_subfamily(
            worker,
            &child,
            &families::subfamilies(worker, &child, Beta::NONE),
        )?
        .is_some()
        {
            sum.raise(part, part.known.with_lower_bound(Total::IMPOSSIBLE))?;
        }
    }
    if sum.beta == Beta::NONE {
        for part in parts.iter_mut().filter(|part| !part.known.is_exact) {
            let legal = partition.legal_after(part);
            if is_lost(worker, &partition.child(part, &legal), part.known)? {
                sum.raise(part, part.known.with_lower_bound(Total::IMPOSSIBLE))?;
            }
        }
        return Ok(());
    }
    for mut shares in [Shares::weighed(partition, parts, sum), Shares::All] {
        for part in parts.iter_mut().rev().filter(|part| !part.known.is_exact) {
            let beta = shares.take(part, sum.beta_of(part));
            let legal = partition.legal_after(part);
            // How far past beta a search gets depends on timing.
            let total = solve_node(worker, &partition.child(part, &legal), part.known, beta)?;
            sum.raise(part, part.known.with_result(total.min(beta.least_unwanted()), beta))?;
        }
    }
    Ok(())
}

fn is_lost(worker: &mut Worker, node: &Node, known: Bounds) -> Result<bool, Stopped> {
    if node.submatrix.puzzle.mode().limits_guesses() {
        return Ok(!solve_node(worker, node, known, Beta::NONE)?.is_possible());
    }
    cap::is_lost(worker, node)
}

/// Whether a node has a subfamily that is lost by itself. The checker sees that of a family without
/// help, so if the node has other candidates too, this requests a claim on the family alone.
fn by_family(worker: &mut Worker, prover: &mut Prover, node: &Node) -> Result<bool, Failure> {
    let Some(subfamily) =
        families::lost_subfamily(worker, node, &families::subfamilies(worker, node, Beta::NONE))?
    else {
        return Ok(false);
    };
    let is_member =
        |&(_, &row): &(u32, &u32)| subfamily.family.has(node.submatrix.answers[row as usize]);
    let (members, rows): (Vec<u32>, Vec<u32>) = (0..).zip(node.rows).filter(is_member).unzip();
    if rows.len() == node.rows.len() {
        return Ok(true);
    }
    let name = (node.subset(&rows, &[], node.legal, node.left).key(), prover.place.left);
    let origin = Origin::Subset { parent: prover.number, members };
    let claim = BoundClaim { origin, size: Size::of(&rows), at_least: Total::IMPOSSIBLE };
    prover.requests.push(ClaimRequest { name, claim, place: None });
    Ok(true)
}

/// Whether the claim at `node` is that it is lost with three guesses left, in normal mode.
fn takes_cores(prover: &Prover, node: &Node) -> bool {
    prover.beta() == Beta::NONE
        && prover.place.left == Some(3)
        && !node.submatrix.puzzle.mode().limits_guesses()
}

/// Requests cores until every guess leaves one whole. The node is in the first submatrix.
fn rule_out_all(worker: &mut Worker, prover: &mut Prover, node: &Node) -> Result<(), Failure> {
    let mut is_candidate = bitvec![0; node.submatrix.answers.len()];
    node.rows.iter().for_each(|&row| is_candidate.set(row as usize, true));
    let mut live = node.legal.to_vec();
    for &number in &prover.claim_set.cores {
        if let Origin::Core(rows) = &prover.claim_set.claims[number as usize].origin
            && rows.iter().all(|&row| is_candidate[row as usize])
        {
            cap::rule_out(node, rows, &mut live);
        }
    }

    for guess in node.with_legal(&live).guesses_by_merit(node.useful_merit()) {
        if bits::has(&live, guess.lane as usize)
            && let Some(rows) = core_left_by(worker, node, guess.lane)?
        {
            cap::rule_out(node, &rows, &mut live);
            let core = node.subset(&rows, &[], node.legal, GuessesLeft(2));
            // The checker looks for cores among the cores alone, so none may pass for another
            // claim.
            let name = (core.key() + Key([1, 0]), Some(2));
            let claim = BoundClaim {
                size: core.size(),
                at_least: Total::IMPOSSIBLE,
                origin: Origin::Core(rows),
            };
            prover.requests.push(ClaimRequest { name, claim, place: None });
        }
    }
    Ok(())
}

/// A core that the guess in `lane` leaves whole, unless the size of a part shows it to be lost.
fn core_left_by(worker: &mut Worker, node: &Node, lane: u32) -> Result<Option<Vec<u32>>, Failure> {
    worker.tick(node.size())?;
    worker.with_buffers(|_, partitioner, parts| {
        let guess = node.guess(lane);
        if !sizes::of_guess(node.cost, partitioner.rate(node, guess), node.left).is_possible() {
            return Ok(None);
        }
        partitioner.group(node, Size(3), parts);
        let partition = Partition { node, guess: guess.word(), partitioner };
        let core =
            parts.iter().find_map(|part| cap::lost_in_two(&partition.child(part, node.legal)));
        let mut core = core.ok_or(Failure::Untrue)?;
        core.sort_unstable();
        Ok(Some(core))
    })
}
