//! Bounding every second word of an opening at once.
//!
//! The second word is played on each part of the first that has several answers. Its bound by merit
//! is linear in the merit, so its merits on all those parts can be added up first. One scan of each
//! part does that for all the second words together. In a game with few replies, the bounds by size
//! are added up instead.

use super::order::{self, Contender, Shortlist};
use super::sizes;
use super::trace::{self, PruningRule};
use crate::kernels::BLOCK;
use crate::search::limits::Stopped;
use crate::search::model::{Beta, Merit, Node, Part, Partition, SetStats, Size, Total};
use crate::search::worker::Worker;
use crate::{bits, sort};

/// The words that could follow the one in lane `first` for a total under `beta`, the most
/// promising first. Normal mode only.
pub fn seconds(
    worker: &mut Worker,
    node: &Node,
    first: u32,
    beta: Beta,
) -> Result<Shortlist, Stopped> {
    let mut list = Shortlist { guesses: Vec::new(), others_at_least: Total::IMPOSSIBLE };
    worker.with_buffers(|worker, partitioner, parts| -> Result<(), Stopped> {
        let guess = node.guess(first);
        let lower_bound = sizes::of_guess(node.cost, partitioner.rate(node, guess), node.left);
        if !beta.wants(lower_bound) {
            list.others_at_least = lower_bound;
            return Ok(());
        }
        partitioner.group(node, Size(2), parts);
        let partition = Partition { node, guess: guess.word(), partitioner };
        let without = |rest: Total, part: &Part| rest - sizes::of_part(partition, part).at_least;
        let besides_parts = parts.iter().fold(lower_bound, without);

        let rate = if node.has_few_replies() { by_sizes } else { by_merits };
        for second in rate(worker, partition, parts)?.into_iter().filter(|each| each.lane != first)
        {
            let at_least = lower_bound.max(besides_parts + second.at_least);
            if beta.wants(at_least) {
                list.guesses.push(Contender { at_least, ..second });
            } else {
                trace::note(PruningRule::Pairs, true);
                list.others_at_least = list.others_at_least.min(at_least);
            }
        }
        Ok(())
    })?;
    sort::by_numbers(&mut list.guesses, |second| (second.estimate, second.lane.into()));
    Ok(list)
}

/// Each guess, with the least that `parts` cost together if it is played next.
fn by_merits(
    worker: &mut Worker,
    partition: Partition,
    parts: &[Part],
) -> Result<Vec<Contender>, Stopped> {
    let node = partition.node;
    let mut merits = vec![0; node.legal.len() * BLOCK];
    for part in parts {
        worker.count_work(part.size.0)?;
        node.submatrix.scan(partition.rows(part), node.legal).add_to(&mut merits);
    }
    let stats = parts.iter().map(Part::stats).fold(SetStats::default(), |all, own| all + own);
    let contender = |lane: usize| Contender {
        lane: lane as u32,
        at_least: node.cost.by_merit(stats, partition.left(), Merit(merits[lane])),
        estimate: (u32::MAX - merits[lane]).into(),
    };
    Ok(bits::all_ones(node.legal).map(contender).collect())
}

/// As [`by_merits`], for a game with few replies, where the sizes of the parts say more.
fn by_sizes(
    worker: &mut Worker,
    partition: Partition,
    parts: &[Part],
) -> Result<Vec<Contender>, Stopped> {
    let node = partition.node;
    let nothing = |lane| Contender { lane, at_least: Total::default(), estimate: 0 };
    let mut seconds: Vec<_> = (0..node.submatrix.guesses.len() as u32).map(nothing).collect();
    for part in parts {
        worker.count_work(part.size.0)?;
        let child = partition.child_in_opening(part, node.legal);
        order::rate_each(worker, &child, |lane, own| {
            let second = &mut seconds[lane];
            second.at_least = second.at_least + sizes::of_guess(node.cost, own, child.left);
            second.estimate += own.estimate;
        })?;
    }
    Ok(seconds)
}
