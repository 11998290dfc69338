//! How hard the coach searches.
//!
//! Effort is counted in nodes, so that advice and reviews are the same on every machine. The one
//! exception is the proof of a Wordle opening. It wants every thread, and only a clock can stop
//! that; but a proof that finishes is the same everywhere too.

use std::time::Duration;

use super::advice::{Advice, SUGGESTIONS, Suggestion};
use crate::search::{Search, Solution, Status};
use crate::strategy::OneStep;
use crate::{Position, Result, Ties, WordId};

/// What can be asked about a position.
#[derive(Clone, Copy)]
pub(super) enum Request {
    /// Which are the best guesses, up to this many?
    Best(usize),
    /// What is the total of this guess?
    Total(WordId),
    /// Which are the best guesses that most players know?
    Familiar,
}

/// Who is waiting for the result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Occasion {
    Prompt,
    Review,
}

/// The familiar guesses among which the commonest is looked for.
const FAMILIAR_ROWS: usize = 8;

/// The longest that a person is kept waiting, once, for the best opener to be proven.
const PROOF_TIME: Duration = Duration::from_secs(60);

/// With more answers than this, that wait would seldom end in a proof.
const MOST_PROVABLE_ANSWERS: usize = 2_500;

/// With up to this many, a few openers can still be valued exactly in some seconds.
const MOST_VALUED_ANSWERS: usize = 4_000;

/// Where the best opener is not going to be proven, so many are searched.
const LEADING_OPENERS: usize = 8;

/// Several times what it takes to value a sensible opener of the classic Wordle lists.
const OPENER_NODES: u64 = 100_000;

/// Enough for a few narrow beams over an opening that is not going to be proven.
const BEAM_NODES: u64 = 16_000;

/// Nodes times candidates, for a search that must feel immediate. A node's cost grows about in
/// step with the candidates.
const PROMPT_WORK: u64 = 1_500_000;

/// Below a few hundred candidates, nodes get little cheaper.
const MOST_PROMPT_NODES: u64 = 5_000;

/// Wordle's best guess gets this many times as much as the words that are named beside it, which
/// proves the positions after a poor opener such as audio.
const BEST_GUESS_FACTOR: u64 = 4;

/// A Wordle review gets this many times as much, which proves even the position after the worst
/// first guess.
const REVIEW_FACTOR: u64 = 15;

fn is_provable_opening(position: &Position<'_>) -> bool {
    position.clues().is_empty()
        && position.puzzle().game().rule().is_quickly_proven
        && position.candidate_count() <= MOST_PROVABLE_ANSWERS
}

fn nodes(position: &Position<'_>, request: Request, occasion: Occasion) -> u64 {
    let is_quickly_proven = position.puzzle().game().rule().is_quickly_proven;
    if position.clues().is_empty() {
        return match request {
            _ if is_quickly_proven && position.candidate_count() <= MOST_VALUED_ANSWERS => {
                OPENER_NODES
            }
            // A guess that is valued alone should get no wider a beam than those it is held
            // against.
            Request::Total(_) if !is_quickly_proven => BEAM_NODES / SUGGESTIONS as u64,
            _ => BEAM_NODES,
        };
    }
    let factor = match (occasion, request) {
        // In Jotto, waiting would seldom end in a proof.
        _ if !is_quickly_proven => 1,
        (Occasion::Review, _) => REVIEW_FACTOR,
        (Occasion::Prompt, Request::Best(1)) => BEST_GUESS_FACTOR,
        (Occasion::Prompt, _) => 1,
    };
    factor * (PROMPT_WORK / position.candidate_count() as u64).min(MOST_PROMPT_NODES)
}

pub(super) fn search(
    position: &Position<'_>,
    request: Request,
    occasion: Occasion,
    is_capped: bool,
) -> Result<Advice> {
    let search = Search::new(position);
    let search = if is_capped { search } else { search.without_cap() };
    // Even to put all the openers of a long list in order would take minutes.
    let tries_few = position.clues().is_empty()
        && position.puzzle().game().rule().is_quickly_proven
        && !is_provable_opening(position)
        && !matches!(request, Request::Total(_));
    let search = match request {
        Request::Best(top) if tries_few => search.guesses(leaders(position, |_| true)?).top(top),
        Request::Best(top) => search.top(top),
        Request::Total(guess) => search.guesses([guess]),
        Request::Familiar => {
            let is_familiar = |&word: &WordId| position.puzzle().is_familiar(word);
            let familiar = if tries_few {
                leaders(position, is_familiar)?
            } else {
                position.legal_guesses().filter(is_familiar).collect()
            };
            if familiar.is_empty() {
                return Ok(Advice { suggestions: Vec::new(), proven: true });
            }
            search.guesses(familiar).top(FAMILIAR_ROWS).ties(Ties::Common)
        }
    };
    let mut solution = if is_provable_opening(position) && !matches!(request, Request::Total(_)) {
        search.clone().time_limit(PROOF_TIME).run()?
    } else {
        search.clone().node_limit(nodes(position, request, occasion)).run()?
    };
    // With no cap there is always a strategy, and the narrowest beam finds one.
    let has_no_cap = !is_capped || position.guesses_left().is_none();
    if has_no_cap && occasion == Occasion::Review && advice(&solution).suggestions.is_empty() {
        solution = search.beam(1).run()?;
    }
    // An interrupted search gives what it has, which must not pass for the full effort and be kept.
    position.check_interrupt()?;
    Ok(Advice { proven: solution.proven && !tries_few, ..advice(&solution) })
}

/// The guesses with the most parts, among those that are `wanted`.
fn leaders(position: &Position<'_>, wanted: impl Fn(&WordId) -> bool) -> Result<Vec<WordId>> {
    let ranking = OneStep::MostParts.rank_without_matrix(position, usize::MAX)?;
    Ok(ranking.words().filter(wanted).take(LEADING_OPENERS).collect())
}

/// Keeps the guesses for which a strategy was found.
fn advice(solution: &Solution) -> Advice {
    let found = solution.rows.iter().filter(|row| row.has_strategy());
    let suggestions = found.map(|row| Suggestion {
        guess: row.guess,
        total: row.total,
        exact: row.status == Status::Exact,
    });
    Advice { suggestions: suggestions.collect(), proven: solution.proven }
}
