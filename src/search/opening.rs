//! The total of an opening: words that are played in turn, whatever the replies.
//!
//! It ends early where one candidate is left or the next word is illegal, and `solve` takes over.
//! The contract on `beta` is the one there. The table never hears of a node inside an opening, so
//! all that it holds is about free play.

use super::model::{
    Beta, Bounds, Cutoff, Guess, GuessesLeft, Node, Part, Partition, RunningSum, Size, Total,
};
use super::prune::sizes;
use super::solve::{Unfinished, solve_guess, solve_node};
use super::worker::Worker;
use crate::bits;

/// The total of playing `guess` at `node`, and `follow_up` the guesses in these lanes of its
/// submatrix.
pub fn solve_opening(
    worker: &mut Worker,
    node: &Node,
    guess: Guess,
    follow_up: &[u32],
    beta: Beta,
) -> Result<Total, Unfinished> {
    if follow_up.is_empty() || node.left <= GuessesLeft(1) {
        return solve_guess(worker, node, guess, beta);
    }
    worker.tick(node.size()).map_err(|_| Unfinished(Total::default()))?;
    worker.one_level_down(|worker, partitioner, parts| {
        let by_size = sizes::of_guess(node.cost, partitioner.rate(node, guess), node.left);
        if !beta.wants(by_size) {
            return Ok(by_size);
        }
        partitioner.group(node, Size(2), parts);
        let partition = Partition { node, guess: guess.word(), partitioner };
        let mut sum = RunningSum { total: by_size, beta };
        match raise_parts(worker, partition, follow_up, parts, &mut sum) {
            Ok(()) | Err(Cutoff::ReachedBeta) => Ok(sum.total),
            Err(Cutoff::Stopped) => Err(Unfinished(sum.total)),
        }
    })
}

/// The lane of the opening's next word, if that is to be played on `part`. It is not if the word is
/// illegal there, or only one candidate is left.
pub fn due(follow_up: &[u32], part: &Part, legal: &[u64]) -> Option<u32> {
    follow_up
        .first()
        .copied()
        .filter(|&lane| part.size > Size(1) && bits::has(legal, lane as usize))
}

/// Bounds each part by the sizes that the next word leaves of it, and then solves them in turn.
fn raise_parts(
    worker: &mut Worker,
    partition: Partition,
    follow_up: &[u32],
    parts: &mut [Part],
    sum: &mut RunningSum,
) -> Result<(), Cutoff> {
    for part in parts.iter_mut() {
        part.known = sizes::of_part(partition, part);
        let legal = partition.legal_after(part);
        if let Some(lane) = due(follow_up, part, &legal) {
            let child = partition.child_in_opening(part, &legal);
            let own = worker
                .with_buffers(|_, partitioner, _| partitioner.rate(&child, child.guess(lane)));
            let known = part.known.with_lower_bound(sizes::of_guess(child.cost, own, child.left));
            sum.raise(part, Bounds { is_exact: false, ..known })?;
        }
    }
    for part in parts.iter_mut().rev() {
        let beta = sum.beta_of(part);
        let legal = partition.legal_after(part);
        let total = if let Some(lane) = due(follow_up, part, &legal) {
            let child = partition.child_in_opening(part, &legal);
            let total = solve_opening(worker, &child, child.guess(lane), &follow_up[1..], beta);
            total.map_err(|_| Cutoff::Stopped)?
        } else {
            solve_node(worker, &partition.child(part, &legal), part.known, beta)?
        };
        sum.raise(part, part.known.with_result(total, beta))?;
    }
    Ok(())
}
