//! Which guesses to try at a node, and in what order.
//!
//! Where a guess can get many replies, its merit says most of what there is to know, and vector
//! scans find it. Where it can get few, as in Jotto, all good guesses have the same merit, and
//! the sizes of their parts are counted instead.

use std::cmp::Reverse;

use super::bounds::{NEVER, by_merit, least_merit};
use super::frame::{Node, Rated};
use super::worker::Worker;
use crate::kernels::{Histogram, Peak};
use crate::{Puzzle, bits};

/// Up to this many replies, guesses are judged by the sizes of their parts.
const FEW_REPLIES: u32 = 16;

/// A guess to try, and the least total that it could have.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contender {
    pub lane: u32,
    pub bound: u32,
}

/// Some of a node's guesses, and the least total that any other could have.
pub(super) struct Shortlist {
    pub guesses: Vec<Contender>,
    pub others: u32,
}

/// The legal guesses with a merit of at least `least`.
pub(super) fn by_falling_merit(puzzle: &Puzzle, node: Node, least: u32) -> Vec<Rated> {
    let mut found = Vec::new();
    // A counting sort: first how many have each merit, then where each merit's run ends.
    let mut ends = vec![0; node.frame.ceiling().min(node.size() + 1) as usize + 2];
    node.scan(puzzle).run(node.peaks, least, &mut |lane, merit| {
        found.push(Rated { lane: lane as u32, merit });
        ends[merit as usize] += 1;
        least
    });
    (1..ends.len()).rev().for_each(|merit| ends[merit - 1] += ends[merit]);
    let mut sorted = found.clone();
    for &rated in found.iter().rev() {
        ends[rated.merit as usize] -= 1;
        sorted[ends[rated.merit as usize]] = rated;
    }
    sorted
}

impl Worker<'_> {
    fn has_few_replies(&self) -> bool {
        self.engine.puzzle.win().number() < FEW_REPLIES
    }

    /// The `count` most promising guesses that could have a total under `beta`, best first.
    /// `peaks` are the node's, and are lowered on the way.
    pub(super) fn leaders(
        &mut self,
        node: Node,
        peaks: &mut [Peak],
        beta: u32,
        count: usize,
    ) -> Shortlist {
        let (mut estimated, mut others) = match self.has_few_replies() {
            true => self.by_sizes(node, beta),
            false => self.strongest(
                node,
                peaks,
                beta,
                if node.beam.is_some() { 2 * count + 16 } else { count },
            ),
        };
        let order = |&(estimate, guess): &(u32, Contender)| (estimate, guess.lane);
        if estimated.len() > count {
            estimated.select_nth_unstable_by_key(count, order);
            others =
                estimated.drain(count..).fold(others, |least, (_, guess)| least.min(guess.bound));
        }
        estimated.sort_unstable_by_key(order);
        Shortlist { guesses: estimated.into_iter().map(|(_, guess)| guess).collect(), others }
    }

    /// Every guess that could have a total under `beta`, by rising bound.
    pub(super) fn contenders(&mut self, node: Node, beta: u32) -> Shortlist {
        if self.has_few_replies() {
            let (mut estimated, others) = self.by_sizes(node, beta);
            estimated
                .sort_unstable_by_key(|&(estimate, guess)| (guess.bound, estimate, guess.lane));
            return Shortlist {
                guesses: estimated.into_iter().map(|(_, guess)| guess).collect(),
                others,
            };
        }
        let (size, least) = (node.size(), least_merit(node.size(), node.left, beta));
        let contender =
            |Rated { lane, merit }| Contender { lane, bound: by_merit(size, node.left, merit) };
        let guesses =
            by_falling_merit(self.engine.puzzle, node, least).into_iter().map(contender).collect();
        Shortlist { guesses, others: bound_below(node, least) }
    }

    /// The `count` guesses of highest merit with their estimates, and a bound for the others.
    fn strongest(
        &mut self,
        node: Node,
        peaks: &mut [Peak],
        beta: u32,
        count: usize,
    ) -> (Vec<(u32, Contender)>, u32) {
        let mut least = least_merit(node.size(), node.left, beta);
        let mut strongest: Vec<Rated> = Vec::new();
        node.scan(self.engine.puzzle).measure(peaks, least, &mut |lane, merit| {
            let place = strongest.partition_point(|other| Reverse(other.merit) <= Reverse(merit));
            strongest.insert(place, Rated { lane: lane as u32, merit });
            strongest.truncate(count);
            if strongest.len() == count {
                least = strongest[count - 1].merit + 1;
            }
            least
        });
        let sizes = &self.engine.sizes;
        let estimated = self.with_buffers(|_, split, _| {
            let estimate = |&Rated { lane, .. }: &Rated| {
                node.frame.grid.column(lane as usize, node.rows, &mut split.replies);
                let (parts, wins) = split.count();
                let outlook = sizes.outlook(parts, wins);
                let bound = sizes.bound(outlook, node.left);
                (bound < NEVER).then_some((outlook.estimate, Contender { lane, bound }))
            };
            strongest.iter().filter_map(estimate).collect()
        });
        (estimated, bound_below(node, least))
    }

    /// The guesses that could come in under `beta` with their estimates, and a bound for the
    /// others.
    fn by_sizes(&self, node: Node, beta: u32) -> (Vec<(u32, Contender)>, u32) {
        let (sizes, candidates) = (&self.engine.sizes, node.candidate_lanes());
        let (mut estimated, mut others) = (Vec::new(), NEVER);
        let (level, grid) = (self.engine.puzzle.level(), &node.frame.grid);
        Histogram { level, grid, rows: node.rows, weights: None }.run(
            0,
            node.lanes,
            |lane, parts| {
                let outlook = sizes.outlook(parts, bits::has(&candidates, lane));
                let wasted = outlook.largest == node.size();
                match if wasted { NEVER } else { sizes.bound(outlook, node.left) } {
                    bound if bound < beta => {
                        estimated.push((outlook.estimate, Contender { lane: lane as u32, bound }))
                    }
                    bound => others = others.min(bound),
                }
            },
        );
        (estimated, others)
    }
}

/// The least total of the guesses with a merit under `least`. A guess that leaves the candidates
/// whole is never needed: it costs a turn, and can only forbid other guesses.
fn bound_below(node: Node, least: u32) -> u32 {
    if least <= 2 { NEVER } else { by_merit(node.size(), node.left, least - 1) }
}
