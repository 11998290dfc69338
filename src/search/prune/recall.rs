//! The bounds that were found before: those in the table, and the frame's own ceiling.
//!
//! A key covers the candidates and the legal guesses, and an entry says for how many guesses left
//! it was proven. Fewer guesses can only raise a total, so a bound holds for those too, but it is
//! exact only for the same number.

use super::trace::{self, Rule};
use crate::search::model::{Ceiling, Cut, Part, Split, Sum};
use crate::search::tuning;
use crate::search::worker::Worker;

/// Looks up `parts`, which are largest first.
#[inline]
pub fn raise(worker: &Worker, split: Split, parts: &mut [Part], sum: &mut Sum) -> Result<(), Cut> {
    // Every part is a subset of the frame's answers, so no guess has a higher merit on it.
    let ceiling = Ceiling::at_most(split.node.frame.ceiling);
    for part in parts.iter_mut().take_while(|part| part.size >= tuning::LEAST_RECALLED) {
        let known = part.known.with_ceiling(split.node.cost, part.load(), split.left(), ceiling);
        let recalled = worker.recall(split.label(part), known);
        trace::note(Rule::Recall, recalled.at_least > known.at_least);
        sum.raise(part, recalled)?;
    }
    Ok(())
}
