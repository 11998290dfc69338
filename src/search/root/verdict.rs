//! What the facts come to: the rows, and whether they are proven.
//!
//! This is a pure function of the ledger and the query. It does not know how the facts were
//! found, so no order of work, beam or interruption can make it say more than they do.

use super::ledger::{Ledger, LedgerEntry, TopRows, WantedRows};
use crate::search::model::Total;
use crate::search::scope::Objective;
use crate::search::solution::{Reason, Row, Status};
use crate::sort;

/// What was asked.
#[derive(Clone, Copy, Debug)]
pub struct Query {
    pub wanted: WantedRows,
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
        let top_rows = TopRows::new(ledger, wanted);
        let is_settled = !entries.iter().any(|entry| top_rows.is_open(entry));

        // The guesses that have a strategy. An exact total is shown as only an upper bound where it
        // could mislead: if a shorter longest game is still open, or a ranking was cut short.
        let is_ranking = !names_guesses && wanted.rows != usize::MAX;
        let may_mislead =
            !is_settled && (objective == Objective::Worst || stop.is_some() && is_ranking);
        let mut rows = Vec::new();
        for (index, _) in top_rows.places() {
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
        let best = top_rows.places().next().map(|(index, _)| index);
        if reason.is_none() && best.is_none() && !names_guesses {
            rows.clear();
        }

        // The truly best guess meets the cap of the best one so far, so a bound under that cap
        // holds for it.
        let cap = best.map_or(ledger.last_cap, |index| entries[index].at_most().cap);
        let bounds = entries.iter().map(|entry| entry.total_at_least(cap)).chain(elsewhere);
        // How far past the bound a total got depends on timing.
        let past_bound = wanted.bound.map_or(Total::IMPOSSIBLE, |bound| bound + Total::from(1));
        Self { rows, best, is_settled, reason, lower_bound: bounds.fold(past_bound, Total::min) }
    }
}

/// The rows of the entries with no strategy of interest: first those that may yet have one, in
/// the ledger's order, and then those that are proven not to.
fn rows_without_strategy(
    ledger: &Ledger,
    wanted: WantedRows,
    objective: Objective,
) -> impl Iterator<Item = Row> {
    let beta = wanted.beta();
    let rest = ledger.entries().iter().filter(|entry| !beta.wants(entry.at_most().total));
    let (undecided, mut dismissed): (Vec<&LedgerEntry>, Vec<&LedgerEntry>) =
        rest.partition(|entry| beta.wants(entry.at_least().total));
    sort::by_key(&mut dismissed, |entry| entry.tie_order());

    let row =
        move |entry: &LedgerEntry, value, status| Row::new(entry.guess, value, status, objective);
    let undecided = undecided.into_iter().map(move |entry| row(entry, None, Status::Unknown));
    // The row gives the bound itself, since how far past it a total got depends on timing.
    let dismissed = dismissed.into_iter().map(move |entry| match wanted.bound {
        Some(bound) => row(entry, bound.number(), Status::AtLeast),
        None => row(entry, None, Status::Impossible),
    });
    undecided.chain(dismissed)
}

/// The verdict, as a table of facts and what they come to.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::WordId;
    use crate::search::model::{Beam, Beta, GuessesLeft};

    /// Each guess starts with this lower bound.
    const FLOOR: u64 = 10;

    /// A ledger of the guesses a, b, c, … under the caps 4 to 5, or 5 alone. A guess's facts are:
    ///
    /// | Fact | Meaning |
    /// |---|---|
    /// | `=20` | The exact search found this total |
    /// | `>20` | The exact search found that it is at least this |
    /// | `<20` | A beam found this total |
    /// | `never` | The exact search found it impossible |
    /// | `4=20` | The same under the cap of 4 |
    /// | `wins` | It is a candidate |
    fn ledger(facts: &str, objective: Objective) -> Ledger {
        let first_cap = if objective == Objective::Worst { 4 } else { 5 };
        let mut ledger = Ledger::new(GuessesLeft(first_cap), GuessesLeft(5));
        for (index, facts) in facts.split(',').enumerate() {
            ledger.add(WordId(index as u32), facts.contains("wins"), GuessesLeft(1), FLOOR.into());
            for fact in facts.split_whitespace().filter(|&fact| fact != "wins") {
                let (cap, fact) = fact.strip_prefix('4').map_or((5, fact), |fact| (4, fact));
                let total = fact[1..].parse::<u64>().map_or(Total::IMPOSSIBLE, Total::from);
                let beta = if fact.starts_with('>') { Beta::to_beat(total) } else { Beta::NONE };
                let beam = fact.starts_with('<').then_some(Beam::full(1));
                ledger.record(index, GuessesLeft(cap), total, beta, beam);
            }
        }
        ledger
    }

    /// The verdict in words, for options such as `top=2 bound=20 stopped`.
    fn verdict(facts: &str, options: &str) -> String {
        let has = |option| options.split(' ').any(|word| word == option);
        let value =
            |name| options.split(' ').find_map(|word| word.strip_prefix(name)?.parse().ok());
        let rows = if has("all") || has("named") { usize::MAX } else { 1 };
        let query = Query {
            lists_pairs: false,
            wanted: WantedRows {
                rows: value("top=").map_or(rows, |top: u64| top as usize),
                bound: value("bound=").map(Total::from),
                keeps_ties: has("ties"),
            },
            objective: if has("worst") { Objective::Worst } else { Objective::Total },
            names_guesses: has("named"),
            elsewhere: value("elsewhere=").map(Total::from),
        };
        let stop = has("stopped").then_some(Reason::TimeLimit);
        let verdict = Verdict::new(&ledger(facts, query.objective), query, stop);
        let mut words = Vec::new();
        for row in verdict.rows {
            let guess = char::from(b'a' + row.guess.0 as u8);
            let total = row.total.map_or(String::new(), |total| format!(" {total}"));
            let worst = row.worst.map_or(String::new(), |worst| format!(" in {worst}"));
            words.push(format!("{guess} {}{total}{worst}", row.status));
        }
        let claim = verdict.reason.map_or("proven".to_owned(), |reason| reason.to_string());
        let bound =
            verdict.lower_bound.number().map_or("none".to_owned(), |bound| bound.to_string());
        format!("{} | {claim}, {bound}", words.join(", "))
    }

    #[test]
    fn the_facts_decide_the_verdict() {
        for (facts, options, expected) in [
            // A proof needs every other guess to be no better.
            ("=20, >21, never", "", "a exact 20 | proven, 20"),
            ("=20, >19", "", "a exact 20 | beam, 19"),
            ("=20, >19", "stopped", "a at-most 20 | time-limit, 19"),
            ("=20, ", "stopped", "a at-most 20 | time-limit, 10"),
            ("=20, >21", "stopped", "a exact 20 | proven, 20"),
            // A tie is enough against a guess that would lose it.
            ("=20, >20", "", "a exact 20 | proven, 20"),
            (">20, =20", "", "b exact 20 | beam, 20"),
            ("=20, >20 wins", "", "a exact 20 | beam, 20"),
            ("=20, =20 wins", "", "b exact 20 | proven, 20"),
            ("=20, >20", "ties", "a exact 20 | proven, 20"),
            // A beam proves nothing, unless it meets a lower bound.
            ("<20, >21", "", "a at-most 20 | beam, 10"),
            ("<20 >20, >21", "", "a exact 20 | proven, 20"),
            ("<10, >21", "", "a exact 10 | proven, 10"),
            ("<never, <never", "", "a unknown | beam, 10"),
            // Several rows.
            ("=22, =20, >23", "top=2", "b exact 20, a exact 22 | proven, 20"),
            ("=22, =20, >21", "top=2", "b exact 20, a exact 22 | beam, 20"),
            ("=20, >21, >21", "top=2 stopped", "a at-most 20 | time-limit, 20"),
            ("never, =20", "top=3", "b exact 20, a impossible | proven, 20"),
            ("=20, <25, ", "all stopped", "a exact 20, b at-most 25 | time-limit, 10"),
            (
                "=20, , never",
                "named stopped",
                "a exact 20, b unknown, c impossible | time-limit, 10",
            ),
            // Nothing wins.
            ("never, never", "", " | proven, none"),
            ("never, never", "named", "a impossible, b impossible | proven, none"),
            ("never, ", "stopped", "b unknown | time-limit, 10"),
            // A bound dismisses, and hides how far past it a guess got.
            ("=20, >25", "bound=20", "a exact 20 | proven, 20"),
            (">21, never", "bound=20", "a at-least 20 | bound, 21"),
            ("=30, =20", "bound=20 top=2", "b exact 20, a at-least 20 | bound, 20"),
            // A shard never proves.
            ("=20, >21", "elsewhere=12", "a exact 20 | shard, 12"),
            ("=20, >21", "elsewhere=30", "a exact 20 | shard, 20"),
            ("never", "elsewhere=12", "a impossible | shard, 12"),
            // The longest game comes before the total.
            ("4=30, 4never", "worst", "a exact 30 in 4 | proven, 30"),
            ("4never =20, 4=30", "worst top=2", "b exact 30 in 4, a exact 20 in 5 | proven, 30"),
            ("4never =20, 4never >21", "worst", "a exact 20 in 5 | proven, 20"),
            ("4never =20, ", "worst", "a at-most 20 in 5 | beam, 10"),
            ("=20", "worst", "a at-most 20 in 5 | beam, 10"),
            ("4never never", "worst", " | proven, none"),
        ] {
            assert_eq!(verdict(facts, options), expected, "{facts} | {options}");
        }
    }
}
