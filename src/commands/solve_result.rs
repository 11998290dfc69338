//! The result of `solve` and `merge`: the best guesses that were found, and how much of that is proven.

use serde::Serialize;

use super::report::{Candidates, Figure, Histogram, Table};
use super::setup::Setup;
use crate::puzzle::PuzzleSummary;
use crate::search::{Merged, MergedRow, Objective, Reason, Row, Shard, Solution, Status};
use crate::sweep::{Condition, Statistics};
use crate::tree::DecisionTree;
use crate::wording::counted;
use crate::{Message, Position, WordId};

/// The best guesses, and how much of that is proven.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SolveResult {
    /// The answers that fit the clues. On several boards, a list with a number for each.
    #[serde(rename = "candidates")]
    pub left: Candidates,
    /// Their number, on all boards together.
    #[serde(skip)]
    pub candidates: usize,
    /// Whether every row is settled, and no guess that was to be searched is better.
    pub proven: bool,
    /// No guess that was to be searched does better than this. There is none if no guess can win.
    pub lower_bound: Option<u64>,
    /// The guesses, best first. There are none if no guess wins every game within the cap.
    pub guesses: Vec<SolvedGuess>,
    /// The puzzle.
    pub puzzle: PuzzleSummary,
    /// Why it is not proven, if it is not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    /// The ways in which "proven" is about less than the whole puzzle.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Condition>,
    /// What the candidates weigh together, if the puzzle has weights.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<u32>,
    /// Something to play, if no way to win every game was found, and none was ruled out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fallback: Option<FallbackGuess>,
    /// If no strategy wins every game, a few candidates that cannot all be won even by themselves.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lost: Vec<String>,
    /// The games of the first row's strategy, if they were asked for.
    #[serde(flatten)]
    pub histogram: Option<Histogram>,
    /// The shards that would complete a merge, such as `7/64`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rerun: Vec<String>,
    /// On several boards, the ways to give them different secrets, by which a total is divided.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ways: Option<u64>,
    /// In Absurdle, the guesses of a shortest win. There are none if no win was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<Vec<String>>,
    /// The host's reply to each of those.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replies: Option<Vec<String>>,
    /// In Absurdle with `all`, each candidate and how to force it. The shortest lines come first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub targets: Vec<ForcedWord>,
    #[serde(skip)]
    pub(super) tree: Option<DecisionTree>,
    #[serde(skip)]
    pub(super) conclusion: Conclusion,
    /// What `merge` has to say about its journals.
    #[serde(skip)]
    pub(super) notes: Vec<Message>,
    #[serde(skip)]
    pub(super) objective: Objective,
}

/// A guess with its total.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SolvedGuess {
    /// The guess.
    pub word: String,
    /// The guesses from here on, added up over the candidates with their weights.
    pub total: Option<u64>,
    /// The total over what the candidates weigh.
    pub mean: Option<Figure<4>>,
    /// How to read the total.
    pub status: Status,
    /// The longest game, if that was minimized.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub worst: Option<Option<u32>>,
    /// If losses were minimized, they take the place of the total and the mean.
    #[serde(flatten)]
    pub losses: Option<Losses>,
    /// The words that are played whatever the replies, if the row is for an opening.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opening: Option<Vec<String>>,
}

/// The first guess of the strategy with the fewest losses that was found.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct FallbackGuess {
    /// The guess.
    pub word: String,
    /// What the candidates weigh that the strategy does not win within the cap.
    pub losses: u64,
    /// The share of the weight that it wins, from 0 to 1.
    pub win_rate: Figure<6>,
}

/// How to make Absurdle's host end with one word.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ForcedWord {
    /// The word.
    pub word: String,
    /// How to read the line's length.
    pub status: Status,
    /// The guesses of the shortest line that was found, the word included. There are none if no line was.
    pub line: Vec<String>,
}

/// What a guess loses.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Losses {
    /// What the candidates weigh that are not won within the cap.
    pub losses: Option<u64>,
    /// The share of the weight that is won, from 0 to 1.
    pub win_rate: Option<Figure<6>>,
}

/// What a search was asked, as far as that bears on how its solution reads.
pub(super) struct Question {
    pub objective: Objective,
    /// The guesses to value, if only some.
    pub guesses: Vec<WordId>,
    /// The words to play first, if any.
    pub opening: Vec<WordId>,
    pub best_pair: bool,
    pub shard: Option<Shard>,
    pub histogram: bool,
}

/// What is proven.
#[derive(Clone, Debug)]
pub(super) enum Conclusion {
    /// No guess does better than the first.
    Optimal,
    /// The rows are right, but only the named guesses were searched.
    RowsProven,
    /// No guess wins every game within the cap.
    NoStrategy,
    /// No more than the lower bound. The clause says why, and may name options.
    NotProven(String),
    /// What several boards or Absurdle say.
    Own(OwnWording),
}

/// The rows and the conclusion of a variant that words them for itself.
#[derive(Clone, Debug)]
pub(super) struct OwnWording {
    pub table: Table,
    /// It may name options.
    pub conclusion: String,
    pub is_no: bool,
}

impl SolveResult {
    /// A result with no rows yet. It is proven unless there is a `reason`.
    fn new(
        puzzle: PuzzleSummary,
        left: Candidates,
        reason: Option<Reason>,
        conclusion: Conclusion,
    ) -> Self {
        Self {
            candidates: left.sum(),
            left,
            proven: reason.is_none(),
            lower_bound: None,
            guesses: Vec::new(),
            conditions: Condition::of_puzzle(&puzzle).into_iter().collect(),
            puzzle,
            reason,
            weight: None,
            fallback: None,
            lost: Vec::new(),
            histogram: None,
            rerun: Vec::new(),
            ways: None,
            line: None,
            replies: None,
            targets: Vec::new(),
            tree: None,
            conclusion,
            notes: Vec::new(),
            objective: Objective::Total,
        }
    }

    /// The result of a search at `position`.
    pub(super) fn of_search(position: &Position, solution: &Solution, asked: &Question) -> Self {
        let puzzle = position.puzzle();
        let candidates = position.candidate_count();
        // With one candidate left, the search plays that, whatever opening was asked for.
        let is_over = candidates == 1 && (asked.best_pair || !asked.opening.is_empty());
        let mut conditions = if is_over { Vec::new() } else { asked.conditions() };
        let (objective, weight) = (asked.objective, position.weight());
        let spell = |word| puzzle.spell(word).to_owned();
        let solved = |row: &Row| SolvedGuess {
            worst: (objective == Objective::Worst).then_some(row.worst),
            opening: asked.opening_of(row).map(|words| words.into_iter().map(spell).collect()),
            ..SolvedGuess::new(
                spell(row.guess),
                row.total.or(row.losses),
                row.status,
                objective,
                weight,
            )
        };
        let fallback = solution.fallback.as_ref().map(|fallback| FallbackGuess {
            word: spell(fallback.tree.first_guess()),
            losses: fallback.losses,
            win_rate: Figure(1.0 - fallback.losses as f64 / f64::from(weight)),
        });
        let tree = solution.tree.as_ref().filter(|_| asked.histogram);
        let statistics = tree.map(|tree| Statistics::of(puzzle, tree.games(), None));
        let conclusion = if let Some(reason) = solution.reason {
            Conclusion::NotProven(why_unproven(reason, asked.shard))
        } else if solution.rows.is_empty() {
            Conclusion::NoStrategy
        } else if !conditions.is_empty() && !asked.best_pair {
            Conclusion::RowsProven
        } else {
            Conclusion::Optimal
        };
        let left = Candidates::OfOneBoard(candidates);
        let mut empty = Self::new(puzzle.into(), left, solution.reason, conclusion);
        conditions.append(&mut empty.conditions);
        Self {
            lower_bound: solution.lower_bound,
            guesses: solution.rows.iter().map(solved).collect(),
            conditions,
            weight: position.weight_if_any(),
            fallback,
            lost: solution.lost.iter().copied().map(spell).collect(),
            histogram: statistics.map(|statistics| Histogram::new(puzzle, &statistics)),
            objective,
            ..empty
        }
    }

    /// The result of some journals together.
    pub(super) fn of_merge(merged: &Merged) -> Self {
        let &Merged { candidates, lower_bound, missing, unsettled, weight, objective, .. } = merged;
        let solved = |row: &MergedRow| {
            let whole = weight.unwrap_or(candidates as u32);
            SolvedGuess::new(
                row.word.clone(),
                row.total.or(row.losses),
                row.status,
                objective,
                whole,
            )
        };
        let proven = merged.rerun.is_empty();
        let conclusion = if !proven {
            let gaps = [(missing, "missing"), (unsettled, "dismissed too early")];
            let gaps = gaps.iter().filter(|&&(count, _)| count > 0);
            let gaps: Vec<_> =
                gaps.map(|(count, what)| format!("{} {what}", counted(*count, "guess"))).collect();
            Conclusion::NotProven(gaps.join(", "))
        } else if lower_bound.is_some() {
            Conclusion::Optimal
        } else {
            Conclusion::NoStrategy
        };
        let reason = (!proven).then_some(if missing > 0 { Reason::Shard } else { Reason::Bound });
        Self {
            lower_bound,
            guesses: merged.rows.iter().map(solved).collect(),
            weight,
            rerun: merged.rerun.iter().map(Shard::to_string).collect(),
            notes: super::merge::notes_on(merged),
            objective,
            ..Self::new(merged.into(), Candidates::OfOneBoard(candidates), reason, conclusion)
        }
    }

    /// A result on several boards or in Absurdle. It is proven unless there is a `reason`.
    pub(super) fn of_variant(
        setup: &Setup,
        left: Candidates,
        guesses: Vec<SolvedGuess>,
        reason: Option<Reason>,
        wording: OwnWording,
    ) -> Self {
        let best = guesses.first().filter(|best| reason.is_none() && best.status == Status::Exact);
        Self {
            lower_bound: best.and_then(|best| best.total.or_else(|| best.losses?.losses)),
            guesses,
            ..Self::new(setup.summary(), left, reason, Conclusion::Own(wording))
        }
    }
}

impl SolvedGuess {
    /// A row whose `value` is what `objective` adds up, over candidates of this `weight`.
    fn new(
        word: String,
        value: Option<u64>,
        status: Status,
        objective: Objective,
        weight: u32,
    ) -> Self {
        let mean = value.map(|value| value as f64 / f64::from(weight));
        let plain = Self {
            word,
            total: None,
            mean: None,
            status,
            worst: None,
            losses: None,
            opening: None,
        };
        if objective == Objective::Losses {
            let win_rate =
                mean.filter(|_| status != Status::AtLeast).map(|lost| Figure(1.0 - lost));
            return Self { losses: Some(Losses { losses: value, win_rate }), ..plain };
        }
        Self { total: value, mean: mean.map(Figure), ..plain }
    }
}

impl Question {
    fn conditions(&self) -> Vec<Condition> {
        let all = [
            (Condition::NamedGuesses, !self.guesses.is_empty()),
            (Condition::AfterOpening, !self.opening.is_empty()),
            (Condition::FixedPair, self.best_pair),
        ];
        all.into_iter().filter(|&(_, holds)| holds).map(|(condition, _)| condition).collect()
    }

    /// The words that a row plays whatever the replies, if it is an opening. With one candidate
    /// left, that is all of it.
    fn opening_of(&self, row: &Row) -> Option<Vec<WordId>> {
        if self.opening.first() == Some(&row.guess) {
            return Some(self.opening.clone());
        }
        let is_opening = self.best_pair || !self.opening.is_empty();
        is_opening.then(|| [row.guess].into_iter().chain(row.second).collect())
    }
}

fn why_unproven(reason: Reason, shard: Option<Shard>) -> String {
    match (reason, shard) {
        (Reason::Shard, Some(shard)) => format!("shard {shard} is done; merge it with the others"),
        _ => crate::sweep::why(reason).to_owned(),
    }
}
