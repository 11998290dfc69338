//! A rule of one's own. Its replies are the numbers of a table, which the puzzle keeps, so nothing
//! here or in the search may go by the letters of a word.

use super::reply::ReplyKind;
use super::rule::{KernelTerm, Phrases, Rule};
use crate::wording::quoted;
use crate::{Error, Lists, Result};

const IN_TABLE: &str = "the puzzle's table has the replies";

pub(super) static RULE: Rule = Rule {
    name: "custom",
    usual_cap: None,
    usual_lists: Lists::NytExtended,
    usual_codes: None,
    has_free_secrets: false,

    reply_count: |_| unreachable!("{IN_TABLE}"),
    score: |_, _| unreachable!("{IN_TABLE}"),
    kernel_term: KernelTerm::SharedCopies,
    filter: |_, _| unreachable!("{IN_TABLE}"),
    shared_letters: |_| 0,

    reply_kind: ReplyKind::Number,
    read,
    write: |reply| reply.number().to_string(),
    // Nothing says which replies are alike, so any may have been meant.
    is_slip: |_, _| true,
    flaw: |_, _| None,

    reports_each_letter: false,
    ignores_order: false,
    has_symmetry: false,
    is_quickly_proven: false,

    phrases: Phrases {
        title: "a game with its own rule",
        word: "word",
        letter: "letter",
        example_clue: "slate=2",
        slip: "reply",
        how_to_reply: "Reply with the number that your rule gives, or win.",
        how_to_read: "The reply is the number that your rule gives.",
        house_rules: None,
    },
};

fn read(_length: usize, text: &str) -> Result<u32> {
    text.trim().parse().map_err(|_| {
        let text = quoted(text);
        Error::bad_input(format!("{text} is not a reply; write its number in your rule, or win"))
    })
}
