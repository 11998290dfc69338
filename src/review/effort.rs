//! How hard the coach searches.
//!
//! Effort is counted in nodes and never in seconds, so that advice and reviews are the same on
//! every machine, and the same whether they come from the cache or not.

use super::coach::SUGGESTIONS;
use super::{Advice, Suggestion};
use crate::search::{Search, Solution, Status};
use crate::{Game, Position, Result, WordId};

/// What can be asked about a position.
#[derive(Clone, Copy)]
pub(super) enum Question {
    /// Which are the best guesses, up to this many?
    Best(usize),
    /// What is the total of this guess?
    Total(WordId),
}

/// Who is waiting for the result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Occasion {
    Prompt,
    Review,
}

/// Enough to prove the best openers of the classic Wordle lists. It is spent once.
const PROOF_NODES: u64 = 400_000;

/// Wordle openings with more answers than this are out of reach of [`PROOF_NODES`].
const MOST_PROVABLE_ANSWERS: usize = 2_500;

/// Enough for a few narrow beams over an opening that is not going to be proven.
const BEAM_NODES: u64 = 16_000;

/// Nodes times candidates, for a search that must feel immediate. A node's cost grows about in
/// step with the candidates.
const PROMPT_WORK: u64 = 1_500_000;

/// Below a few hundred candidates, nodes get little cheaper.
const MOST_PROMPT_NODES: u64 = 5_000;

/// A Wordle review waits this many times longer, which proves even the position after the worst
/// first guess. In Jotto, waiting would seldom end in a proof.
const REVIEW_FACTOR: u64 = 15;

fn nodes(position: &Position<'_>, question: Question, occasion: Occasion) -> u64 {
    let (is_wordle, candidates) =
        (position.puzzle().game() == Game::Wordle, position.candidate_count());
    if position.clues().is_empty() {
        return match question {
            _ if is_wordle && candidates <= MOST_PROVABLE_ANSWERS => PROOF_NODES,
            // A guess that is valued alone should get no wider a beam than those it is held against.
            Question::Total(_) if !is_wordle => BEAM_NODES / SUGGESTIONS as u64,
            _ => BEAM_NODES,
        };
    }
    let factor = if is_wordle && occasion == Occasion::Review { REVIEW_FACTOR } else { 1 };
    factor * (PROMPT_WORK / candidates as u64).min(MOST_PROMPT_NODES)
}

pub(super) fn search(
    position: &Position<'_>,
    question: Question,
    occasion: Occasion,
) -> Result<Advice> {
    let search = Search::new(position).node_limit(nodes(position, question, occasion));
    let search = match question {
        Question::Best(top) => search.top(top),
        Question::Total(guess) => search.guesses([guess]),
    };
    Ok(advice(&search.run()?))
}

/// Keeps the guesses for which a strategy was found.
fn advice(solution: &Solution) -> Advice {
    let found =
        solution.rows.iter().filter(|row| matches!(row.status, Status::Exact | Status::AtMost));
    let suggestions = found.map(|row| Suggestion {
        guess: row.guess,
        total: row.total,
        exact: row.status == Status::Exact,
    });
    Advice { suggestions: suggestions.collect(), proven: solution.proven }
}
