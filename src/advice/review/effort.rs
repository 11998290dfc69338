//! The searches that the coach makes, and how much effort each gets.
//!
//! Effort is counted in nodes, so that advice and reviews are the same on every machine. The one
//! exception is the proof of the best opener. That runs on every thread, where nodes cannot be
//! counted exactly, so a clock limits it. A proof that finishes in time is the same everywhere too.

use std::time::Duration;

use crate::search::{Search, Solution, Status};
use crate::strategy::OneStep;
use crate::{Position, Puzzle, Result, Ties, WordId};

/// The best guess and three runners-up.
pub(super) const SUGGESTIONS: usize = 4;

/// What the coach asks the search about a position.
#[derive(Clone, Copy)]
pub(super) struct Question {
    pub topic: Topic,
    /// Whether only guesses count that are sure to win within the puzzle's cap.
    pub is_capped: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Topic {
    /// Which are the best guesses, up to this many?
    Best(usize),
    /// What is the total of this guess?
    Total(WordId),
    /// Which are the best guesses that most players know?
    Familiar,
}

impl Question {
    pub(super) fn describe(self, puzzle: &Puzzle) -> String {
        let topic = match self.topic {
            Topic::Best(top) => format!("best {top}"),
            Topic::Total(guess) => format!("total of {}", puzzle.spell(guess)),
            Topic::Familiar => "familiar".to_owned(),
        };
        topic + if self.is_capped { "" } else { " with no cap" }
    }

    pub(super) fn uses_counts(self) -> bool {
        matches!(self.topic, Topic::Familiar)
    }
}

/// The guesses for which a search found a strategy, best first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Shortlist {
    pub suggestions: Vec<Suggestion>,
    /// Whether the first is proven best or, if there is none, that no guess is sure to win.
    pub proven: bool,
}

impl Shortlist {
    pub(super) const NO_SURE_WIN: Self = Self { suggestions: Vec::new(), proven: true };

    pub(super) fn of(solution: &Solution) -> Self {
        let found = solution.rows.iter().filter(|row| row.has_strategy());
        let suggestions = found.map(|row| Suggestion {
            guess: row.guess,
            total: row.total,
            exact: row.status == Status::Exact,
        });
        Self { suggestions: suggestions.collect(), proven: solution.proven }
    }
}

/// A guess, and what it leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suggestion {
    /// The word to play.
    pub guess: WordId,
    /// The guesses from here on, added up over the candidates with their weights, if a way was
    /// found to win every game within the cap.
    pub total: Option<u64>,
    /// Whether no strategy that starts with this guess has a lower total.
    pub exact: bool,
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

fn nodes(position: &Position<'_>, topic: Topic, occasion: Occasion) -> u64 {
    let is_quickly_proven = position.puzzle().game().rule().is_quickly_proven;
    if position.clues().is_empty() {
        return match topic {
            _ if is_quickly_proven && position.candidate_count() <= MOST_VALUED_ANSWERS => {
                OPENER_NODES
            }
            // The guess that was played is compared with the best ones, so it gets no wider a beam
            // than each of those.
            Topic::Total(_) if !is_quickly_proven => BEAM_NODES / SUGGESTIONS as u64,
            _ => BEAM_NODES,
        };
    }
    let factor = match (occasion, topic) {
        // In Jotto, waiting would seldom end in a proof.
        _ if !is_quickly_proven => 1,
        (Occasion::Review, _) => REVIEW_FACTOR,
        (Occasion::Prompt, Topic::Best(1)) => BEST_GUESS_FACTOR,
        (Occasion::Prompt, _) => 1,
    };
    factor * (PROMPT_WORK / position.candidate_count() as u64).min(MOST_PROMPT_NODES)
}

/// Answers a question with the effort that the occasion allows.
pub(super) fn search(
    position: &Position<'_>,
    Question { topic, is_capped }: Question,
    occasion: Occasion,
) -> Result<Shortlist> {
    let search = Search::new(position);
    let search = if is_capped { search } else { search.without_cap() };
    // Even to put all the openers of a long list in order would take minutes.
    let tries_few = position.clues().is_empty()
        && position.puzzle().game().rule().is_quickly_proven
        && !is_provable_opening(position)
        && !matches!(topic, Topic::Total(_));
    let search = match topic {
        Topic::Best(top) if tries_few => search.guesses(leaders(position, |_| true)?).top(top),
        Topic::Best(top) => search.top(top),
        Topic::Total(guess) => search.guesses([guess]),
        Topic::Familiar => {
            let is_familiar = |&word: &WordId| position.puzzle().is_familiar(word);
            let familiar = if tries_few {
                leaders(position, is_familiar)?
            } else {
                position.legal_guesses().filter(is_familiar).collect()
            };
            if familiar.is_empty() {
                return Ok(Shortlist::NO_SURE_WIN);
            }
            search.guesses(familiar).top(FAMILIAR_ROWS).ties(Ties::Common)
        }
    };
    let mut solution = if is_provable_opening(position) && !matches!(topic, Topic::Total(_)) {
        search.clone().time_limit(PROOF_TIME).run()?
    } else {
        search.clone().node_limit(nodes(position, topic, occasion)).run()?
    };
    // With no cap there is always a strategy, and the narrowest beam finds one.
    let has_no_cap = !is_capped || position.guesses_left().is_none();
    if has_no_cap && occasion == Occasion::Review && Shortlist::of(&solution).suggestions.is_empty()
    {
        solution = search.beam(1).run()?;
    }
    // An interrupted search gives what it has, which must not pass for the full effort and be kept.
    position.check_interrupt()?;
    Ok(Shortlist { proven: solution.proven && !tries_few, ..Shortlist::of(&solution) })
}

/// The guesses with the most parts, among those that are `wanted`.
fn leaders(position: &Position<'_>, wanted: impl Fn(&WordId) -> bool) -> Result<Vec<WordId>> {
    let ranking = OneStep::MostParts.rank_without_matrix(position, usize::MAX)?;
    Ok(ranking.words().filter(wanted).take(LEADING_OPENERS).collect())
}
