//! Bounding every second word of an opening at once.
//!
//! The second word is played on each part of the first that has several answers. Its bound by merit
//! on each of them is linear, so its merits can be added up first. A scan of each part does that
//! for all the second words together. Where a guess gets few replies, its floors are added up
//! instead.

use super::order::{self, Contender, Shortlist};
use super::sizes;
use super::trace::{self, Rule};
use crate::bits;
use crate::kernels::BLOCK;
use crate::search::limits::Stopped;
use crate::search::model::{Beta, Load, Merit, Node, Part, Size, Split, Total};
use crate::search::worker::Worker;
use crate::sort;

/// The words that could follow the one in lane `first` for a total under `beta`, the most
/// promising first. Normal mode only.
pub fn seconds(
    worker: &mut Worker,
    node: &Node,
    first: u32,
    beta: Beta,
) -> Result<Shortlist, Stopped> {
    let mut list = Shortlist { guesses: Vec::new(), others_at_least: Total::IMPOSSIBLE };
    worker.with_buffers(|worker, splitter, parts| -> Result<(), Stopped> {
        let guess = node.guess(first);
        let floor = sizes::of_guess(node.cost, splitter.rate(node, guess), node.left);
        if !beta.wants(floor) {
            list.others_at_least = floor;
            return Ok(());
        }
        splitter.group(node, Size(2), parts);
        let split = Split { node, guess: guess.word(), splitter };
        let without = |rest: Total, part: &Part| rest - sizes::of_part(split, part).at_least;
        let besides_parts = parts.iter().fold(floor, without);

        let rate = if node.has_few_replies() { by_sizes } else { by_merits };
        for second in rate(worker, split, parts)?.into_iter().filter(|each| each.lane != first) {
            let at_least = floor.max(besides_parts + second.at_least);
            if beta.wants(at_least) {
                list.guesses.push(Contender { at_least, ..second });
            } else {
                trace::note(Rule::Pairs, true);
                list.others_at_least = list.others_at_least.min(at_least);
            }
        }
        Ok(())
    })?;
    sort::by_numbers(&mut list.guesses, |second| (second.estimate, second.lane.into()));
    Ok(list)
}

/// Each guess, with the least that `parts` cost together if it is played next.
fn by_merits(worker: &mut Worker, split: Split, parts: &[Part]) -> Result<Vec<Contender>, Stopped> {
    let node = split.node;
    let mut merits = vec![0; node.legal.len() * BLOCK];
    for part in parts {
        worker.count_work(part.size.0)?;
        node.frame.scan(split.rows(part), node.legal).add_to(&mut merits);
    }
    let load = parts.iter().map(Part::load).fold(Load::default(), |all, own| all + own);
    let contender = |lane: usize| Contender {
        lane: lane as u32,
        at_least: node.cost.by_merit(load, split.left(), Merit(merits[lane])),
        estimate: (u32::MAX - merits[lane]).into(),
    };
    Ok(bits::all_ones(node.legal).map(contender).collect())
}

/// As [`by_merits`].
fn by_sizes(worker: &mut Worker, split: Split, parts: &[Part]) -> Result<Vec<Contender>, Stopped> {
    let node = split.node;
    let nothing = |lane| Contender { lane, at_least: Total::default(), estimate: 0 };
    let mut seconds: Vec<_> = (0..node.frame.guesses.len() as u32).map(nothing).collect();
    for part in parts {
        worker.count_work(part.size.0)?;
        let child = split.child_in_opening(part, node.legal);
        order::rate_each(worker, &child, |lane, own| {
            let second = &mut seconds[lane];
            second.at_least = second.at_least + sizes::of_guess(node.cost, own, child.left);
            second.estimate += own.estimate;
        })?;
    }
    Ok(seconds)
}
