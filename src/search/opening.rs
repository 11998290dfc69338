//! The total of an opening: words that are played in turn, whatever the replies.
//!
//! It ends early where one candidate is left or the next word is illegal, and `solve` takes over.
//! The contract on `beta` is the one there. The table never hears of a node inside an opening, so
//! all that it holds is about free play.

use super::model::{Beta, Cut, Guess, Known, Left, Node, Part, Size, Split, Sum, Total};
use super::prune::sizes;
use super::solve::{Unfinished, solve_guess, solve_node};
use super::worker::Worker;
use crate::bits;

/// The total of playing `guess` at `node`, and `then` the guesses in these lanes of its frame.
pub fn solve_opening(
    worker: &mut Worker,
    node: &Node,
    guess: Guess,
    then: &[u32],
    beta: Beta,
) -> Result<Total, Unfinished> {
    if then.is_empty() || node.left <= Left(1) {
        return solve_guess(worker, node, guess, beta);
    }
    worker.tick(node.size()).map_err(|_| Unfinished(Total::default()))?;
    worker.one_level_down(|worker, splitter, parts| {
        let by_size = sizes::of_guess(node.cost, splitter.rate(node, guess), node.left);
        if !beta.wants(by_size) {
            return Ok(by_size);
        }
        splitter.group(node, Size(2), parts);
        parts.sort_unstable_by_key(Part::rank);
        let split = Split { node, guess: guess.word(), splitter };
        let mut sum = Sum { total: by_size, beta };
        match raise_parts(worker, split, then, parts, &mut sum) {
            Ok(()) | Err(Cut::Beaten) => Ok(sum.total),
            Err(Cut::Stopped) => Err(Unfinished(sum.total)),
        }
    })
}

/// The lane that is due on a part with these `legal` guesses, unless the opening is over there.
pub fn due(then: &[u32], part: &Part, legal: &[u64]) -> Option<u32> {
    then.first().copied().filter(|&lane| part.size > Size(1) && bits::has(legal, lane as usize))
}

/// Bounds each part by the sizes that the next word leaves of it, and then solves them in turn.
fn raise_parts(
    worker: &mut Worker,
    split: Split,
    then: &[u32],
    parts: &mut [Part],
    sum: &mut Sum,
) -> Result<(), Cut> {
    for part in parts.iter_mut() {
        part.known = sizes::of_part(split, part);
        let legal = split.legal_after(part);
        if let Some(lane) = due(then, part, &legal) {
            let child = split.child_in_opening(part, &legal);
            let own =
                worker.with_buffers(|_, splitter, _| splitter.rate(&child, child.guess(lane)));
            let known = part.known.with_floor(sizes::of_guess(child.cost, own, child.left));
            sum.raise(part, Known { is_exact: false, ..known })?;
        }
    }
    for part in parts.iter_mut().rev() {
        let beta = sum.beta_of(part);
        let legal = split.legal_after(part);
        let total = if let Some(lane) = due(then, part, &legal) {
            let child = split.child_in_opening(part, &legal);
            let total = solve_opening(worker, &child, child.guess(lane), &then[1..], beta);
            total.map_err(|_| Cut::Stopped)?
        } else {
            solve_node(worker, &split.child(part, &legal), part.known, beta)?
        };
        sum.raise(part, part.known.with_result(total, beta))?;
    }
    Ok(())
}
