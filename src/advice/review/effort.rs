//! The searches that the coach makes, and how much effort each gets.
//!
//! Effort is counted in nodes, so that advice and reviews are the same on every machine. The
//! searches of the opening are the exception. The long ones run on every thread, where nodes cannot
//! be counted exactly, so a clock limits them. One that finishes in time is the same everywhere too.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::openers::CAP_OF_TOTALS;
use crate::search::{Reason, Search, Solution, Status};
use crate::strategy::OneStep;
use crate::{Mode, Position, Puzzle, Result, Ties, WordId, sort};

/// The best guess and three runners-up.
pub(super) const SUGGESTIONS: usize = 4;

/// What the coach asks the search about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Question {
    pub topic: Topic,
    /// Whether only guesses count that are sure to win within the puzzle's cap.
    pub is_capped: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

    /// Adds the guesses of another search of the same position, and keeps the best few.
    pub(super) fn followed_by(mut self, others: Self) -> Self {
        for other in others.suggestions {
            match self.suggestions.iter_mut().find(|own| own.guess == other.guess) {
                Some(own) if !own.exact && other.total <= own.total => *own = other,
                Some(_) => {}
                None => self.suggestions.push(other),
            }
        }
        sort::by_key(&mut self.suggestions, |suggestion| suggestion.total);
        self.suggestions.truncate(SUGGESTIONS);
        self
    }

    pub(super) fn spelt(&self, puzzle: &Puzzle) -> SpeltShortlist {
        let spell = |each: &Suggestion| (puzzle.spell(each.guess).into(), each.total, each.exact);
        SpeltShortlist {
            proven: self.proven,
            guesses: self.suggestions.iter().map(spell).collect(),
        }
    }
}

/// A [`Shortlist`] as files have it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SpeltShortlist {
    pub proven: bool,
    /// Each guess, its total, and whether that is exact.
    pub guesses: Vec<(String, Option<u64>, bool)>,
}

impl SpeltShortlist {
    pub(super) fn in_puzzle(&self, puzzle: &Puzzle) -> Option<Shortlist> {
        let suggestions = self.guesses.iter().map(|&(ref word, total, exact)| {
            Some(Suggestion { guess: puzzle.word(word).ok()?, total, exact })
        });
        Some(Shortlist { suggestions: suggestions.collect::<Option<_>>()?, proven: self.proven })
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

/// How hard to try.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effort {
    /// For a person who is waiting at a prompt.
    Brief,
    /// For a review, and for the opening while the person thinks.
    Full,
}

/// What a search found, and whether the next would find the same.
pub(super) struct Outcome {
    pub shortlist: Shortlist,
    pub is_cut_by_clock: bool,
}

/// The familiar guesses among which the commonest is looked for.
const FAMILIAR_ROWS: usize = 8;

/// The longest that a review waits for a search of the opening.
const PROOF_TIME: Duration = Duration::from_secs(60);

/// The longest that a prompt waits for one. Nodes alone are no limit there, since on a list such as
/// the 19 words of ?ILLS in hard mode, each takes a hundred times as long as usual.
const PROMPT_TIME: Duration = Duration::from_millis(400);

/// With more answers than this, a review's wait would seldom end in a proof of the best opener.
const MOST_PROVABLE_ANSWERS: usize = 4_000;

/// Up to this many codes, as Bulls and Cows has, their symmetry makes that proof take about a second.
const MOST_PROVABLE_CODES: usize = 5_040;

/// As `MOST_PROVABLE_ANSWERS` in a mode that forbids some guesses, where proofs take several times as long.
const MOST_PROVABLE_IN_HARD_MODE: usize = 2_500;

/// An opening with more answers may take over a second to search, which is too long at a prompt.
pub(super) const MOST_SEARCHED_AT_ONCE: usize = 300;

/// After the first guess of the usual game, the best guess for so many candidates is proven within about
/// half a second, even in a browser. A common opener seldom leaves more.
const MOST_PROVEN_AT_PROMPT: usize = 500;

/// With their symmetry, the 1,296 codes of the boxed game take a tenth of a second.
const MOST_CODES_SEARCHED_AT_ONCE: usize = 1_296;

/// Where the best opener is not going to be proven, so many are searched.
const LEADING_OPENERS: usize = 8;

/// Several times what it takes to value that many sensible openers of the classic Wordle lists.
const OPENER_NODES: u64 = 400_000;

/// Enough for a few narrow beams over an opening that is not going to be proven.
const BEAM_NODES: u64 = 16_000;

/// Nodes times candidates, for a search that must feel immediate. A node's cost grows about in
/// step with the candidates.
const BRIEF_WORK: u64 = 1_500_000;

/// Below a few hundred candidates, nodes get little cheaper.
const MOST_BRIEF_NODES: u64 = 5_000;

/// Wordle's best guess gets this many times as much as the words that are named beside it, which
/// proves the positions after a poor opener such as audio.
const BEST_GUESS_FACTOR: u64 = 4;

/// A Wordle review gets this many times as much, which proves even the position after the worst
/// first guess.
const FULL_FACTOR: u64 = 15;

/// Where the mode leaves few guesses legal, nodes are cheaper, by up to this factor. More of them are
/// needed too: in hard mode, the first 20,000 find no sure win after tarse=BBYBY.
const MOST_HARD_MODE_FACTOR: usize = 8;

/// With so few replies, a search of codes needs far more nodes than one of Wordle, and each is cheaper.
const CODES_FACTOR: u64 = 10;

fn is_quickly_proven(position: &Position) -> bool {
    let puzzle = position.puzzle();
    puzzle.game().rule().is_quickly_proven
        || puzzle.guesses().len() <= MOST_PROVABLE_CODES && puzzle.codes().is_some()
}

/// Whether this is an opening that a prompt cannot wait to search.
pub(super) fn is_long_opening(position: &Position) -> bool {
    let puzzle = position.puzzle();
    let has_few_codes =
        puzzle.codes().is_some() && puzzle.guesses().len() <= MOST_CODES_SEARCHED_AT_ONCE;
    position.clues().is_empty()
        && position.candidate_count() > MOST_SEARCHED_AT_ONCE
        && !has_few_codes
}

/// Whether the exact total of one opener takes about a second at most.
fn can_value_openers(start: &Position) -> bool {
    let is_short = start.candidate_count() <= MOST_PROVABLE_ANSWERS;
    is_quickly_proven(start) && (is_short || start.puzzle().codes().is_some())
}

fn can_prove_best_opener(start: &Position) -> bool {
    let is_hard = start.puzzle().mode().limits_guesses();
    can_value_openers(start) && (!is_hard || start.candidate_count() <= MOST_PROVABLE_IN_HARD_MODE)
}

/// Whether the best guess and the total of any guess are known to take seconds at most. That is so after the
/// first guess of the usual game, where even the worst opener leaves a position that is quickly proven.
pub(super) fn is_sure_to_end(position: &Position) -> bool {
    let played = position.clues().len() as u32;
    let has_usual_cap = position.guesses_left().is_none_or(|left| played + left >= CAP_OF_TOTALS);
    played > 0 && has_usual_cap && position.puzzle().usual_wordle(Mode::Normal).is_some()
}

/// The nodes that a search on `topic` may take.
pub(super) fn nodes(position: &Position, topic: Topic, effort: Effort) -> u64 {
    if position.clues().is_empty() && effort == Effort::Full {
        return match topic {
            _ if can_value_openers(position) => OPENER_NODES,
            // The guess that was played is compared with the best ones, so it gets no wider a beam
            // than each of those.
            Topic::Total(_) if !is_quickly_proven(position) => BEAM_NODES / SUGGESTIONS as u64,
            _ => BEAM_NODES,
        };
    }
    let factor = match (effort, topic) {
        // In Jotto, waiting would seldom end in a proof.
        _ if !is_quickly_proven(position) => 1,
        (Effort::Full, _) => FULL_FACTOR,
        (Effort::Brief, Topic::Best(1)) => BEST_GUESS_FACTOR,
        (Effort::Brief, _) => 1,
    };
    let one_legal_in = position.puzzle().guesses().len() / position.legal_count();
    let factor = factor * one_legal_in.min(MOST_HARD_MODE_FACTOR) as u64;
    let has_codes = position.puzzle().game().rule().usual_codes.is_some();
    let factor = factor * if has_codes && is_quickly_proven(position) { CODES_FACTOR } else { 1 };
    factor * (BRIEF_WORK / position.candidate_count() as u64).min(MOST_BRIEF_NODES)
}

/// Answers a question with this much `effort`.
pub(super) fn search(position: &Position, question: Question, effort: Effort) -> Result<Outcome> {
    let counted = |shortlist| Outcome { shortlist, is_cut_by_clock: false };
    if !position.clues().is_empty() || effort == Effort::Brief {
        return within_nodes(position, question, None, effort).map(counted);
    }
    let is_provable = match question.topic {
        Topic::Best(_) => can_prove_best_opener(position),
        Topic::Total(_) => can_value_openers(position),
        Topic::Familiar => false,
    };
    // After a wasted turn the cap is tighter, and a proof would take far longer.
    if !is_provable || !position.is_start() {
        return search_leaders(position, question).map(counted);
    }
    let Some(search) = prepare(position, question, None) else {
        return Ok(counted(Shortlist::NO_SURE_WIN));
    };
    let solution = search.time_limit(PROOF_TIME).run()?;
    position.check_interrupt()?;
    let is_cut_by_clock = solution.reason == Some(Reason::TimeLimit);
    let mut shortlist = Shortlist::of(&solution);
    if is_cut_by_clock {
        // On a busy machine it may have found next to nothing, and any opener would look as good.
        shortlist = shortlist.followed_by(search_leaders(position, question)?);
    }
    Ok(Outcome { shortlist, is_cut_by_clock })
}

/// Answers a question on the opening as well as a fixed number of nodes allows. Even to put all the
/// openers of a long list in order would take minutes, so of those it tries only the leaders.
pub(super) fn search_leaders(start: &Position, question: Question) -> Result<Shortlist> {
    let has_many = is_quickly_proven(start) && start.candidate_count() > MOST_SEARCHED_AT_ONCE;
    if !has_many || matches!(question.topic, Topic::Total(_)) {
        return within_nodes(start, question, None, Effort::Full);
    }
    let few = leaders(start, question.topic)?;
    Ok(Shortlist { proven: false, ..within_nodes(start, question, Some(few), Effort::Full)? })
}

/// The guesses with the most parts, of those that the `topic` is about.
pub(super) fn leaders(position: &Position, topic: Topic) -> Result<Vec<WordId>> {
    let ranking = OneStep::MostParts.rank_without_matrix(position, usize::MAX)?;
    let is_wanted =
        |&word: &WordId| !matches!(topic, Topic::Familiar) || position.puzzle().is_familiar(word);
    Ok(ranking.words().filter(is_wanted).take(LEADING_OPENERS).collect())
}

/// Searches for as many nodes as the `effort` allows, and `only` some guesses if those are given.
fn within_nodes(
    position: &Position,
    question: Question,
    only: Option<Vec<WordId>>,
    effort: Effort,
) -> Result<Shortlist> {
    let Some(search) = prepare(position, question, only) else { return Ok(Shortlist::NO_SURE_WIN) };
    let is_first_prompt = position.clues().is_empty() && effort == Effort::Brief;
    let search = if is_first_prompt { search.time_limit(PROMPT_TIME) } else { search };
    let run = |search: Search| search.run().map(|solution| Shortlist::of(&solution));
    let nodes = nodes(position, question.topic, effort);
    let is_decisive = matches!(question.topic, Topic::Best(1) | Topic::Total(_));
    let can_wait = effort == Effort::Full || position.candidate_count() <= MOST_PROVEN_AT_PROMPT;
    let is_unlimited = is_decisive && can_wait && is_sure_to_end(position);
    let mut found =
        run(if is_unlimited { search.clone() } else { search.clone().node_limit(nodes) })?;
    // To overlook a sure win may lose the game, so that is worth a longer wait.
    let is_open = found.suggestions.is_empty() && !found.proven;
    if is_decisive && is_open && can_value_openers(&position.puzzle().start()) {
        found = run(search.clone().node_limit(FULL_FACTOR * nodes))?;
    }
    // With no cap there is always a strategy, and the narrowest beam finds one.
    let has_no_cap = !question.is_capped || position.guesses_left().is_none();
    if has_no_cap && effort == Effort::Full && found.suggestions.is_empty() {
        found = run(search.beam(1))?;
    }
    // An interrupted search gives what it has, which must not pass for the full effort and be kept.
    position.check_interrupt()?;
    Ok(found)
}

/// The search that answers a question, unless there is no guess for it to try.
fn prepare<'p>(
    position: &'p Position,
    Question { topic, is_capped }: Question,
    only: Option<Vec<WordId>>,
) -> Option<Search<'p>> {
    let search = Search::new(position).recall();
    let search = if is_capped { search } else { search.without_cap() };
    let is_familiar = |&word: &WordId| position.puzzle().is_familiar(word);
    Some(match (topic, only) {
        (Topic::Best(top), None) => search.top(top),
        (Topic::Best(top), Some(guesses)) => search.guesses(guesses).top(top),
        (Topic::Total(guess), _) => search.guesses([guess]),
        (Topic::Familiar, only) => {
            let guesses =
                only.unwrap_or_else(|| position.legal_guesses().filter(is_familiar).collect());
            if guesses.is_empty() {
                return None;
            }
            search.guesses(guesses).top(FAMILIAR_ROWS).ties(Ties::Common)
        }
    })
}
