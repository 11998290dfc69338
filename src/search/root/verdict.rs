//! What the facts come to: the rows, and whether they are proven.
//!
//! This is a pure function of the ledger and the question. It does not know how the facts were
//! found, so no order of work, beam or interruption can make it say more than they do.

use super::ledger::{Entry, Ledger, Score};
use super::podium::{Podium, Wanted};
use crate::search::model::Total;
use crate::search::objective::Objective;
use crate::search::solution::{Row, Status};

/// What was asked.
#[derive(Clone, Copy, Debug)]
pub struct Question {
    pub wanted: Wanted,
    pub objective: Objective,
    /// Whether the caller named the guesses, each of which then gets a row whatever was found.
    pub names_guesses: bool,
    /// If some guesses are left to other shards, a lower bound on their totals.
    pub elsewhere: Option<Total>,
}

#[derive(Debug)]
pub struct Verdict {
    pub rows: Vec<Row>,
    /// The score of the first row, if it has a strategy.
    pub best: Option<Score>,
    /// Whether no further search of the ledger's guesses could change the rows.
    pub is_settled: bool,
    pub is_proven: bool,
    pub lower_bound: Total,
}

impl Verdict {
    /// `was_stopped` can only weaken what the rows say.
    pub fn new(ledger: &Ledger, question: Question, was_stopped: bool) -> Self {
        let Question { wanted, objective, names_guesses, elsewhere } = question;
        let entries = ledger.entries();
        let podium = Podium::new(ledger, wanted);
        let is_settled = !entries.iter().any(|entry| podium.is_open(entry));

        // The guesses that have a strategy. While a better one may be missing from a ranking, an
        // exact total could be taken for the best, so it is shown as only an upper bound.
        let is_ranking = !names_guesses && wanted.rows != usize::MAX;
        let may_mislead =
            !is_settled && (objective == Objective::Worst || was_stopped && is_ranking);
        let mut rows = Vec::new();
        for (index, _) in podium.places() {
            let entry = &entries[index];
            rows.push(Row::found(entry, objective, entry.is_exact() && !may_mislead));
        }

        // Guesses with no strategy fill the rest, unless later strategies might have.
        if is_settled || names_guesses || rows.is_empty() {
            let room = wanted.rows - rows.len();
            rows.extend(rows_without_strategy(ledger, wanted).take(room));
        }

        let is_final = |row: &Row| matches!(row.status, Status::Exact | Status::Impossible);
        let is_proven = is_settled && elsewhere.is_none() && rows.iter().all(is_final);
        let best = podium.places().next().map(|(_, score)| score);
        if is_proven && best.is_none() && !names_guesses {
            rows.clear();
        }

        // The best guess meets the cap of the best so far, so a bound under that cap holds for it.
        let cap = best.map_or(ledger.last_cap, |score| score.cap);
        let bounds = entries.iter().map(|entry| entry.total_at_least(cap)).chain(elsewhere);
        // How far past the bound a total got depends on timing.
        let past_bound = wanted.bound.map_or(Total::IMPOSSIBLE, |bound| bound + Total::from(1));
        Self { rows, best, is_settled, is_proven, lower_bound: bounds.fold(past_bound, Total::min) }
    }
}

impl Row {
    /// The row of an entry that has a strategy.
    pub(in crate::search) fn found(entry: &Entry, objective: Objective, is_exact: bool) -> Self {
        let score = entry.at_most();
        Self {
            guess: entry.guess,
            total: score.total.number(),
            status: if is_exact { Status::Exact } else { Status::AtMost },
            worst: (objective == Objective::Worst).then_some(score.cap.0),
        }
    }
}

/// The rows of the entries with no strategy of interest: first those that may yet have one, in
/// the ledger's order, and then those that are proven not to.
fn rows_without_strategy(ledger: &Ledger, wanted: Wanted) -> impl Iterator<Item = Row> {
    let beta = wanted.beta();
    let rest = ledger.entries().iter().filter(|entry| !beta.wants(entry.at_most().total));
    let (undecided, mut dismissed): (Vec<&Entry>, Vec<&Entry>) =
        rest.partition(|entry| beta.wants(entry.at_least().total));
    dismissed.sort_by_key(|entry| entry.tie_order());

    let row = |entry: &Entry, total, status| Row { guess: entry.guess, total, status, worst: None };
    let undecided = undecided.into_iter().map(move |entry| row(entry, None, Status::Unknown));
    // The row gives the bound itself, since how far past it a total got depends on timing.
    let dismissed = dismissed.into_iter().map(move |entry| match wanted.bound {
        Some(bound) => row(entry, bound.number(), Status::AtLeast),
        None => row(entry, None, Status::Impossible),
    });
    undecided.chain(dismissed)
}

#[cfg(test)]
mod tests;
