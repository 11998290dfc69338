//! Which guesses to try at a node, and in what order.
//!
//! The order changes no exact total. A guess is left out only with a bound for it, by its merit,
//! by the sizes of its parts or by a family that it leaves lost; or because it is wasted: it cannot
//! win and leaves the candidates whole, so that it costs a turn and can only forbid later guesses.
//!
//! Where a guess can get many replies, its merit says most of what there is to know, and vector
//! scans find it. Where it can get few, as in Jotto, all good guesses have the same merit, and
//! the sizes of their parts are counted instead.

use super::trace::{self, PruningRule};
use super::{families, orbits, sizes};
use crate::kernels::{Peak, Rating};
use crate::search::limits::Stopped;
use crate::search::model::{
    Beta, GuessesLeft, Merit, Node, Part, PartSizes, Partition, RatedGuess, Total,
};
use crate::search::tuning;
use crate::search::worker::Worker;
use crate::{bits, sort};

/// A guess to try, and the least total that it could have.
#[derive(Clone, Copy, Debug)]
pub struct Contender {
    pub lane: u32,
    pub at_least: Total,
    /// How promising the guess is, with lower being better.
    pub estimate: u64,
}

/// Some of a node's guesses, and the least total that any other could have.
pub struct Shortlist {
    pub guesses: Vec<Contender>,
    pub others_at_least: Total,
}

/// The most promising guesses, and the others that were looked at to find them.
pub struct Leaders {
    pub guesses: Vec<Contender>,
    pub rest: Shortlist,
}

impl Shortlist {
    /// A lower bound on the totals of all its guesses, and of all the others.
    pub fn least(&self) -> Total {
        self.guesses.iter().map(|guess| guess.at_least).fold(self.others_at_least, Total::min)
    }

    fn by_rising_bound(mut self) -> Self {
        let bounds = self.guesses.iter().map(|guess| guess.at_least);
        let highest = Beta::to_beat(bounds.clone().max().unwrap_or_default());
        if bounds.min().is_some_and(|lowest| highest.lack(lowest) < 256) {
            let under_highest = |guess: &Contender| highest.lack(guess.at_least) as u32;
            self.guesses = sort::by_falling_count(&self.guesses, under_highest);
        } else {
            self.guesses.sort_unstable_by_key(|guess| (guess.at_least, guess.estimate, guess.lane));
        }
        self
    }

    /// Adds the guess in `lane` if the sizes of its `parts` leave room for a total under `beta`.
    #[inline(always)]
    fn add_by_sizes(&mut self, node: &Node, lane: usize, parts: PartSizes, beta: Beta) {
        if parts.largest == node.size() {
            return;
        }
        let at_least = sizes::of_guess(node.cost, parts, node.left);
        if beta.wants(at_least) {
            self.guesses.push(Contender { lane: lane as u32, at_least, estimate: parts.estimate });
        } else {
            trace::note(PruningRule::Sizes, at_least.is_possible());
            self.others_at_least = self.others_at_least.min(at_least);
        }
    }

    /// Leaves out the guesses whose bounds are not under `beta`.
    pub fn drop_unwanted(&mut self, beta: Beta) {
        let dropped = self.guesses.extract_if(.., |guess| !beta.wants(guess.at_least));
        self.others_at_least =
            dropped.map(|guess| guess.at_least).fold(self.others_at_least, Total::min);
    }
}

/// The few most promising guesses that could have a total under `beta`, best first. `peaks` are
/// the node's, and are lowered on the way.
pub fn leaders(
    worker: &mut Worker,
    node: &Node,
    peaks: &mut [Peak],
    beta: Beta,
) -> Result<Leaders, Stopped> {
    // A beam tries its leaders alone. If those depended on beta, its total would depend on timing.
    let beta = if node.beam.is_some() { Beta::NONE } else { beta };
    let wanted = node.beam.map_or(tuning::leaders(beta), |beam| beam.width_at(node.left));
    let mut rest = if node.has_few_replies() && node.beam.is_some() && node.cost.is_weighted {
        let lanes = best_without_weights(node, tuning::weighed_by_beam(wanted));
        by_sizes(worker, &node.with_legal(&lanes), beta)?
    } else if node.has_few_replies() {
        by_sizes(worker, node, beta)?
    } else if node.beam.is_some() {
        strongest(worker, node, peaks, beta, tuning::estimated_by_beam(wanted))?
    } else {
        strongest(worker, node, peaks, beta, wanted)?
    };

    // Most guesses are not as promising as the last leader so far, and cost only that comparison.
    let order = |guess: &Contender| (guess.estimate, guess.lane);
    let mut guesses: Vec<(Contender, u128)> = Vec::new();
    for guess in &rest.guesses {
        if guesses.get(wanted - 1).is_some_and(|(last, _)| order(last) < order(guess)) {
            continue;
        }
        // The guesses of an orbit are equally promising, and come in the order of their lanes.
        let orbit = orbits::orbit(node, node.guess(guess.lane).word());
        if node.symmetry.is_none() || guesses.iter().all(|&(_, other)| other != orbit) {
            let place = guesses.partition_point(|(other, _)| order(other) < order(guess));
            guesses.insert(place, (*guess, orbit));
            guesses.truncate(wanted);
        }
    }
    let guesses: Vec<_> = guesses.into_iter().map(|(guess, _)| guess).collect();
    if let Some(last) = guesses.last() {
        rest.guesses.retain(|guess| order(guess) > order(last));
    }
    Ok(Leaders { guesses, rest })
}

/// Every guess that could have a total under `beta`, by rising bound.
pub fn contenders(worker: &mut Worker, node: &Node, beta: Beta) -> Result<Shortlist, Stopped> {
    let cost = node.cost;
    if node.has_few_replies() {
        return Ok(by_sizes(worker, node, beta)?.by_rising_bound());
    }
    let least = least_merit(node, beta);
    let contender = |RatedGuess { lane, merit }| Contender {
        lane,
        at_least: cost.by_merit(node.stats(), node.left, merit),
        estimate: 0,
    };
    let guesses = node.guesses_by_merit(least).into_iter().map(contender).collect();
    Ok(Shortlist { guesses, others_at_least: total_below(node, least) })
}

/// As [`contenders`], after the leaders have been tried. With few replies, the `rest` that they left has
/// them all already.
pub fn contenders_among(
    worker: &mut Worker,
    node: &Node,
    mut rest: Shortlist,
    beta: Beta,
) -> Result<Shortlist, Stopped> {
    if !node.has_few_replies() {
        return contenders(worker, node, beta);
    }
    rest.drop_unwanted(beta);
    Ok(rest.by_rising_bound())
}

/// Orders `parts`, which are largest first, for a search with no beta. One that breaks the cap
/// spares the rest, and that is usually the largest. But where clues rule guesses out, a small
/// family such as ?IGHT is as likely to, so the cheap parts go first.
pub fn likeliest_to_break_cap_first(partition: Partition, parts: &mut [Part]) {
    if partition.node.submatrix.puzzle.mode().limits_guesses() {
        let large =
            parts.partition_point(|part| !tuning::is_cheap(part.size, partition.node.size()));
        parts[large..].reverse();
        parts.rotate_left(large);
    }
}

/// The `wanted` guesses of highest merit, in no order.
fn strongest(
    worker: &mut Worker,
    node: &Node,
    peaks: &mut [Peak],
    beta: Beta,
    wanted: usize,
) -> Result<Shortlist, Stopped> {
    let cost = node.cost;
    let mut least = least_merit(node, beta);
    let mut strongest: Vec<RatedGuess> = Vec::new();
    let mut of_lost = Total::IMPOSSIBLE;
    let mut outcome = Ok(());
    node.scan().measure(peaks, least.0, &mut |lane, merit| {
        match families::leaves_lost_subfamily(worker, node, lane as u32) {
            Ok(false) => {}
            Ok(true) => {
                of_lost = node.total_if_lost();
                return least.0;
            }
            Err(stopped) => {
                outcome = Err(stopped);
                return u32::MAX;
            }
        }
        let rated = RatedGuess { lane: lane as u32, merit: Merit(merit) };
        strongest.insert(strongest.partition_point(|other| other.merit >= rated.merit), rated);
        strongest.truncate(wanted);
        if strongest.len() == wanted {
            least = Merit(strongest[wanted - 1].merit.0 + 1);
        }
        least.0
    });
    outcome?;

    let mut guesses = Vec::with_capacity(strongest.len());
    worker.with_buffers(|_, partitioner, _| {
        for &RatedGuess { lane, .. } in &strongest {
            let parts = partitioner.rate(node, node.guess(lane));
            let at_least = sizes::of_guess(cost, parts, node.left);
            if at_least.is_possible() {
                guesses.push(Contender { lane, at_least, estimate: parts.estimate });
            }
        }
    });
    Ok(Shortlist { guesses, others_at_least: total_below(node, least).min(of_lost) })
}

/// The lanes of the `wanted` guesses that split the candidates best if each counts once, and of as many
/// of the heaviest candidates. Vectors find those far sooner than each guess could be weighed.
fn best_without_weights(node: &Node, wanted: usize) -> Vec<u64> {
    let mut rated = Vec::new();
    node.histogram().run(0, node.legal, |lane, sizes| {
        let parts = node.cost.of_counted_parts(sizes.iter().map(|&size| (size, 1)), false);
        rated.push((parts.estimate, lane));
    });
    if rated.len() > wanted {
        rated.select_nth_unstable(wanted);
    }
    let heaviest = node.rows.iter().take(wanted).map(|&row| node.submatrix.own_lane(row));
    bits::of(
        64 * node.legal.len(),
        rated.iter().take(wanted).map(|&(_, lane)| lane).chain(heaviest),
    )
}

/// The guesses whose parts' sizes leave room for a total under `beta`, in no order.
fn by_sizes(worker: &mut Worker, node: &Node, beta: Beta) -> Result<Shortlist, Stopped> {
    let cost = node.cost;
    let mut list = Shortlist { guesses: Vec::new(), others_at_least: Total::IMPOSSIBLE };
    let histogram = node.histogram();
    let perfect = cost.by_merit(node.stats(), node.left, cost.perfect_merit(node.stats()));
    let is_open = node.left >= GuessesLeft(1) && beta.wants(perfect);
    if !cost.is_plain() || !histogram.is_small() || !is_open {
        rate_each(
            worker,
            node,
            #[inline(always)]
            |lane, parts| list.add_by_sizes(node, lane, parts, beta),
        )?;
        return Ok(list);
    }

    // Vectors add up what the parts cost, for a block of guesses at a time. A guess that leaves the
    // candidates whole is wasted, and one that leaves a part over the capacity is impossible.
    let as_byte = |number: u64| number.min(u8::MAX.into()) as u8;
    let most = as_byte(beta.lack(perfect) - 1);
    let most_in_part = cost.sizes.capacity(node.left.after_guess()).0.min(node.size().0 - 1);
    let limits = (most, as_byte(most_in_part.into()));
    let with_excess = |excess: u8| perfect + Total::from(u64::from(excess));
    let least_excess =
        histogram.rate(node.legal, &cost.sizes.rates, limits, &mut |lane, rating| match rating {
            Rating::Summed { excess, estimate } => list.guesses.push(Contender {
                lane: lane as u32,
                at_least: with_excess(excess),
                estimate: estimate.into(),
            }),
            Rating::Sizes(sizes) => {
                let parts = cost.of_parts(sizes, sizes.last() != Some(&0), node.left);
                list.add_by_sizes(node, lane, parts, beta);
            }
        });
    if let Some(excess) = least_excess {
        trace::note(PruningRule::Excess, true);
        list.others_at_least = list.others_at_least.min(with_excess(excess));
    }
    Ok(list)
}

/// Visits each legal guess with what the sizes of its parts say.
#[inline]
pub fn rate_each(
    worker: &mut Worker,
    node: &Node,
    mut visit: impl FnMut(usize, PartSizes),
) -> Result<(), Stopped> {
    if node.cost.is_weighted {
        return worker.with_buffers(|worker, partitioner, _| {
            bits::all_ones(node.legal).try_for_each(|lane| {
                visit(lane, partitioner.rate(node, node.guess(lane as u32)));
                worker.count_work(node.size().0.div_ceil(8))
            })
        });
    }
    let candidates = node.candidate_lanes();
    let (cost, left) = (node.cost, node.left);
    // In Jotto this is a third of the search, and a call costs as much as its few parts do.
    node.histogram().run(
        0,
        node.legal,
        #[inline(always)]
        |lane, sizes| {
            visit(lane, cost.of_parts(sizes, bits::has(&candidates, lane), left));
        },
    );
    Ok(())
}

/// The least merit of a guess that is not wasted, and could have a total under `beta`.
fn least_merit(node: &Node, beta: Beta) -> Merit {
    node.cost.least_merit(node.stats(), node.left, beta).max(node.useful_merit())
}

/// A lower bound on the guesses that have a merit under `least` and are not wasted.
fn total_below(node: &Node, least: Merit) -> Total {
    if least <= node.useful_merit() {
        return Total::IMPOSSIBLE;
    }
    node.cost.by_merit(node.stats(), node.left, least.next_lower())
}
