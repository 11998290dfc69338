//! What the facts come to: the rows, and whether they are proven.
//!
//! This is a pure function of the ledger and the query. It does not know how the facts were
//! found, so no order of work, beam or interruption can make it say more than they do.

use super::ledger::{Entry, Ledger};
use super::podium::{Podium, Wanted};
use crate::search::model::Total;
use crate::search::objective::Objective;
use crate::search::reason::Reason;
use crate::search::solution::{Row, Status};
use crate::sort;

/// What was asked.
#[derive(Clone, Copy, Debug)]
pub struct Query {
    pub wanted: Wanted,
    pub objective: Objective,
    /// Whether the caller named the guesses, each of which then gets a row whatever was found.
    pub names_guesses: bool,
    /// Whether the rows are pairs. Only those with a strategy are then shown.
    pub lists_pairs: bool,
    /// If some guesses are left to other shards, a lower bound on their totals.
    pub elsewhere: Option<Total>,
}

#[derive(Debug)]
pub struct Verdict {
    pub rows: Vec<Row>,
    /// The ledger's index of the first row, if that has a strategy.
    pub best: Option<usize>,
    /// Whether no further search of the ledger's guesses could change the rows.
    pub is_settled: bool,
    /// Why the rows are not proven, if they are not.
    pub reason: Option<Reason>,
    pub lower_bound: Total,
}

impl Verdict {
    /// `stop` is why the search ended early, if it did. It can only weaken what the rows say.
    pub fn new(ledger: &Ledger, query: Query, stop: Option<Reason>) -> Self {
        let Query { wanted, objective, names_guesses, lists_pairs, elsewhere } = query;
        let entries = ledger.entries();
        let podium = Podium::new(ledger, wanted);
        let is_settled = !entries.iter().any(|entry| podium.is_open(entry));

        // The guesses that have a strategy. An exact total is shown as only an upper bound where it
        // could mislead: if a shorter longest game is still open, or a ranking was cut short.
        let is_ranking = !names_guesses && wanted.rows != usize::MAX;
        let may_mislead =
            !is_settled && (objective == Objective::Worst || stop.is_some() && is_ranking);
        let mut rows = Vec::new();
        for (index, _) in podium.places() {
            let entry = &entries[index];
            rows.push(entry.row(objective, entry.is_exact() && !may_mislead));
        }

        // Guesses with no strategy fill the rest, unless later strategies might have.
        if !lists_pairs && (is_settled || names_guesses || rows.is_empty()) {
            let room = wanted.rows - rows.len();
            rows.extend(rows_without_strategy(ledger, wanted, objective).take(room));
        }

        let is_final = |row: &Row| matches!(row.status, Status::Exact | Status::Impossible);
        let reason = if !is_settled {
            // The exact search leaves nothing open unless it is stopped.
            Some(stop.unwrap_or(Reason::Beam))
        } else if elsewhere.is_some() {
            Some(Reason::Shard)
        } else if !rows.iter().all(is_final) {
            Some(Reason::Bound)
        } else {
            None
        };
        let best = podium.places().next().map(|(index, _)| index);
        if reason.is_none() && best.is_none() && !names_guesses {
            rows.clear();
        }

        // The best guess meets the cap of the best so far, so a bound under that cap holds for it.
        let cap = best.map_or(ledger.last_cap, |index| entries[index].at_most().cap);
        let floors = entries.iter().map(|entry| entry.total_at_least(cap)).chain(elsewhere);
        // How far past the bound a total got depends on timing.
        let past_bound = wanted.bound.map_or(Total::IMPOSSIBLE, |bound| bound + Total::from(1));
        Self { rows, best, is_settled, reason, lower_bound: floors.fold(past_bound, Total::min) }
    }
}

/// The rows of the entries with no strategy of interest: first those that may yet have one, in
/// the ledger's order, and then those that are proven not to.
fn rows_without_strategy(
    ledger: &Ledger,
    wanted: Wanted,
    objective: Objective,
) -> impl Iterator<Item = Row> {
    let beta = wanted.beta();
    let rest = ledger.entries().iter().filter(|entry| !beta.wants(entry.at_most().total));
    let (undecided, mut dismissed): (Vec<&Entry>, Vec<&Entry>) =
        rest.partition(|entry| beta.wants(entry.at_least().total));
    sort::by_key(&mut dismissed, |entry| entry.tie_order());

    let row = move |entry: &Entry, value, status| Row::new(entry.guess, value, status, objective);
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
