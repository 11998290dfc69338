//! Jotto: the reply is the number of letters that the guess shares with the answer.
//!
//! That count is the reply's number too. An anagram shares every letter and does not win, so the win
//! is one higher: with five letters, an anagram is 5 and the win is 6.

use super::reply::{Reply, ReplyKind};
use super::rule::{Filter, KernelTerm, Phrases, Rule};
use crate::words::Word;
use crate::{Error, Result};

pub(super) static RULE: Rule = Rule {
    name: "jotto",
    usual_cap: None,
    usual_lists: crate::Lists::Nyt,
    usual_codes: None,
    has_free_secrets: true,

    reply_count: |length| win(length) + 1,
    score,
    kernel_term: KernelTerm::SharedCopies,
    filter: |guess, reply| Filter::sharing(guess, shared_letters(reply)),
    shared_letters,

    reply_kind: ReplyKind::Count,
    read,
    write: |reply| shared_letters(reply).to_string(),
    is_slip: |typed, meant| shared_letters(typed).abs_diff(shared_letters(meant)) <= 1,
    flaw: |_, _| None,

    reports_each_letter: false,
    ignores_order: true,
    has_symmetry: false,
    is_quickly_proven: false,

    phrases: Phrases {
        title: "Jotto",
        word: "word",
        letter: "letter",
        example_clue: "slate=2",
        slip: "jot",
        how_to_reply: "Reply with the number of shared letters, or win.",
        how_to_read: "The reply is the number of letters that it shares with my word.",
        house_rules: Some(house_rules),
    },
};

fn win(length: usize) -> u32 {
    length as u32 + 1
}

/// Each letter counts as often as both words have it.
fn score(guess: &Word, answer: &Word) -> u32 {
    if guess == answer {
        return win(guess.letters().len());
    }
    let shared = |letter| u32::from(guess.copies(letter).min(answer.copies(letter)));
    guess.distinct_letters().map(shared).sum()
}

fn shared_letters(reply: Reply) -> usize {
    (reply.number() as usize).min(reply.length())
}

fn read(length: usize, text: &str) -> Result<u32> {
    match text.trim().parse() {
        Ok(shared) if shared as usize <= length => Ok(shared),
        _ if text.trim().eq_ignore_ascii_case("win") => Ok(win(length)),
        _ => Err(Error::bad_input(format!(
            "{text:?} is not a Jotto reply; write the number of shared letters, 0 to {length}, or win"
        ))),
    }
}

fn house_rules(length: usize) -> String {
    format!(
        "a guess scores the letters that it shares with the secret, in any place. A repeated letter \
         counts as often as both have it. An anagram scores {length} and does not win. Any word of \
         the guess list may be played, or be your secret."
    )
}
