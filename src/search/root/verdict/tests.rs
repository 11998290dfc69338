//! The verdict, as a table of facts and what they come to.

use super::*;
use crate::WordId;
use crate::search::model::{Beam, Beta, Left};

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
    let mut ledger = Ledger::new(Left(first_cap), Left(5));
    for (index, facts) in facts.split(',').enumerate() {
        ledger.add(WordId(index as u32), facts.contains("wins"), Left(1), FLOOR.into());
        for fact in facts.split_whitespace().filter(|&fact| fact != "wins") {
            let (cap, fact) = fact.strip_prefix('4').map_or((5, fact), |fact| (4, fact));
            let total = fact[1..].parse::<u64>().map_or(Total::IMPOSSIBLE, Total::from);
            let beta = if fact.starts_with('>') { Beta::to_beat(total) } else { Beta::NONE };
            let beam = fact.starts_with('<').then_some(Beam::full(1));
            ledger.record(index, Left(cap), total, beta, beam);
        }
    }
    ledger
}

/// The verdict in words, for options such as `top=2 bound=20 stopped`.
fn verdict(facts: &str, options: &str) -> String {
    let has = |option| options.split(' ').any(|word| word == option);
    let value = |name| options.split(' ').find_map(|word| word.strip_prefix(name)?.parse().ok());
    let rows = if has("all") || has("named") { usize::MAX } else { 1 };
    let query = Query {
        lists_pairs: false,
        wanted: Wanted {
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
    let bound = verdict.lower_bound.number().map_or("none".to_owned(), |bound| bound.to_string());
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
        ("=20, , never", "named stopped", "a exact 20, b unknown, c impossible | time-limit, 10"),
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
