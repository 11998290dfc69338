//! Mastermind, Bulls and Cows, and Word500: the reply is two counts. The first is of the letters in
//! the right place, and the second of the other letters that the answer has too. They are Wordle's
//! greens and yellows, only counted.
//!
//! Replies are numbered by the sum of their counts, and then by the first. With four letters:
//!
//! ```text
//! reply    0,0  0,1  1,0  0,2  1,1  2,0  0,3  1,2  2,1  3,0  0,4  1,3  2,2  4,0
//! number    0    1    2    3    4    5    6    7    8    9    10   11   12   13
//! ```
//!
//! No answer gives 3,1, since the fourth letter has nowhere else to go. The win takes its number.

use super::reply::{Reply, ReplyKind};
use super::rule::{Filter, KernelTerm, Phrases, Rule, UsualCodes};
use crate::wording::quoted;
use crate::words::Word;
use crate::{Error, Lists, Result};

pub(super) static MASTERMIND: Rule = Rule {
    name: "mastermind",
    usual_codes: Some(UsualCodes { colors: "6", length: 4, distinct: false }),
    phrases: Phrases {
        title: "Mastermind",
        word: "code",
        letter: "peg",
        example_clue: "1123=1,2",
        slip: "peg",
        how_to_reply: "Reply with two counts, as in 1,2: the black pegs (right colour in the right \
                       place), and the white ones (right colour elsewhere).",
        how_to_read: "A reply such as 1,2 counts the pegs of the right colour in the right place, \
                      and then those of a right colour elsewhere.",
        house_rules: None,
    },
    ..PEGS
};

pub(super) static BULLS_AND_COWS: Rule = Rule {
    name: "bulls-and-cows",
    usual_codes: Some(UsualCodes { colors: "10", length: 4, distinct: true }),
    phrases: Phrases {
        title: "Bulls and Cows",
        word: "code",
        letter: "digit",
        example_clue: "1234=1,2",
        slip: "count",
        how_to_reply: "Reply with two counts, as in 1,2: the bulls (right digit in the right \
                       place), and the cows (right digit elsewhere).",
        how_to_read: "A reply such as 1,2 counts the bulls (right digit in the right place), and \
                      then the cows (right digit elsewhere).",
        house_rules: None,
    },
    ..PEGS
};

pub(super) static WORD500: Rule = Rule { name: "word500", usual_cap: Some(8), ..PEGS };

/// What the three have in common, with the phrases for words.
const PEGS: Rule = Rule {
    name: "",
    usual_cap: None,
    usual_lists: Lists::NytExtended,
    usual_codes: None,
    has_free_secrets: false,

    reply_count: |length| win(length) + 1,
    score,
    kernel_term: KernelTerm::Pegs,
    filter,
    shared_letters: |reply| Pegs::of(reply).shared(),

    reply_kind: ReplyKind::Pegs,
    read,
    write: |reply| format!("{},{}", Pegs::of(reply).in_place, Pegs::of(reply).elsewhere),
    is_slip,
    flaw: |_, _| None,

    reports_each_letter: false,
    ignores_order: false,
    has_symmetry: true,
    is_quickly_proven: false,

    phrases: Phrases {
        title: "Word500",
        word: "word",
        letter: "letter",
        example_clue: "stale=1,2",
        slip: "count",
        how_to_reply: "Reply with two counts, as in 1,2: the green (letters in the right place), \
                       and the yellow (letters that belong elsewhere).",
        how_to_read: "A reply such as 1,2 counts the letters in the right place, and then those \
                      that belong elsewhere.",
        house_rules: None,
    },
};

/// The first letters of the names that people give the two counts: A and B, black and white, red and
/// white, bulls and cows, green and yellow.
const NAMES: [[char; 2]; 5] = [['a', 'b'], ['b', 'w'], ['r', 'w'], ['b', 'c'], ['g', 'y']];

/// The two counts of a reply.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Pegs {
    pub in_place: usize,
    pub elsewhere: usize,
}

impl Pegs {
    pub(super) fn of(reply: Reply) -> Self {
        let (number, length) = (reply.number() as usize, reply.length());
        let shared = (0..=length).rfind(|&shared| first_number(shared) <= number).unwrap_or(0);
        let in_place = if reply.is_win() { length } else { number - first_number(shared) };
        Self { in_place, elsewhere: shared - in_place }
    }

    fn shared(self) -> usize {
        self.in_place + self.elsewhere
    }

    fn number(self, length: usize) -> u32 {
        win(length).min((first_number(self.shared()) + self.in_place) as u32)
    }
}

/// The lowest number of a reply whose counts add up to `shared`.
pub(crate) const fn first_number(shared: usize) -> usize {
    shared * (shared + 1) / 2
}

fn win(length: usize) -> u32 {
    (first_number(length) + length - 1) as u32
}

/// Each letter counts as often as both words have it.
fn score(guess: &Word, answer: &Word) -> u32 {
    let shared = |letter| usize::from(guess.copies(letter).min(answer.copies(letter)));
    let shared: usize = guess.distinct_letters().map(shared).sum();
    let in_place = guess.letters().iter().zip(answer.letters()).filter(|(a, b)| a == b).count();
    Pegs { in_place, elsewhere: shared - in_place }.number(guess.letters().len())
}

fn filter(guess: &Word, reply: Reply) -> Filter {
    let pegs = Pegs::of(reply);
    let mut filter = Filter::sharing(guess, pegs.shared());
    guess.letters().iter().for_each(|&letter| filter.in_place.push(letter));
    Filter { in_place_count: pegs.in_place as u8, ..filter }
}

/// A peg too many or too few, a peg of the wrong kind, or the counts in the wrong order.
fn is_slip(typed: Reply, meant: Reply) -> bool {
    let (typed, meant) = (Pegs::of(typed), Pegs::of(meant));
    let changes =
        (typed.in_place.abs_diff(meant.in_place), typed.elsewhere.abs_diff(meant.elsewhere));
    matches!(changes, (0, 1) | (1, 0))
        || typed.shared() == meant.shared() && (changes.0 == 1 || typed.in_place == meant.elsewhere)
}

fn read(length: usize, text: &str) -> Result<u32> {
    let refusal = |why: &str| Err(Error::bad_input(format!("{} {why}", quoted(text))));
    let Some(pegs) = counts(length, &text.trim().to_lowercase()) else {
        return refusal(
            "is not a reply; write how many are in the right place and how many belong elsewhere, \
             as in 1,2",
        );
    };
    if pegs.shared() > length {
        return refusal(&format!("counts {}, and a guess has only {length}", pegs.shared()));
    }
    if (pegs.in_place + 1, pegs.elsewhere) == (length, 1) {
        return refusal("cannot be: if all but one are in place, that one has nowhere else to go");
    }
    Ok(pegs.number(length))
}

/// Reads `1,2`, `1 2`, `12`, `1a2b`, `2 white 1 black` or `win`. Word500 shows a third count, of the
/// letters that are absent, and that may follow.
fn counts(length: usize, text: &str) -> Option<Pegs> {
    if text == "win" {
        return Some(Pegs { in_place: length, elsewhere: 0 });
    }
    let is_name = |own: char| own.is_ascii_lowercase();
    if !text.chars().all(|own| own.is_ascii_digit() || is_name(own) || " ,/".contains(own)) {
        return None;
    }
    let runs = |is_in: fn(char) -> bool| text.split(move |own| !is_in(own));
    let names: Vec<_> = runs(is_name).filter_map(|name| name.chars().next()).collect();
    let mut numbers: Vec<_> =
        runs(|own| own.is_ascii_digit()).filter(|run| !run.is_empty()).collect();
    // As many digits as a guess has may be a code.
    if numbers == [text] && text.len() != length && length < 10 {
        numbers = (0..text.len()).map(|at| &text[at..=at]).collect();
    }
    let numbers: Option<Vec<u8>> = numbers.iter().map(|number| number.parse().ok()).collect();
    let numbers: Vec<usize> = numbers?.into_iter().map(usize::from).collect();
    let [in_place, elsewhere] = match (&numbers[..], &names[..]) {
        (&[first, second], []) => [first, second],
        (&[first, second, absent], []) if first + second + absent == length => [first, second],
        (&[first, second], &[one, other]) if NAMES.contains(&[one, other]) => [first, second],
        (&[first, second], &[one, other]) if NAMES.contains(&[other, one]) => [second, first],
        _ => return None,
    };
    Some(Pegs { in_place, elsewhere })
}

#[cfg(test)]
mod tests {
    use crate::{Game, Reply};

    #[test]
    fn a_reply_is_read_as_people_write_it() {
        let read = |length, text| Reply::parse(Game::Mastermind, length, text).map(Reply::spell);
        for text in ["1,2", "1, 2", "1 2", "12", "1/2", "1A2B", "1b2w", "2W 1B", "1 bull, 2 cows"] {
            assert_eq!(read(4, text).unwrap(), "1,2", "{text}");
        }
        assert_eq!(
            ["1,2,2", "122", "win"].map(|text| read(5, text).unwrap()),
            ["1,2", "1,2", "5,0"]
        );
        for text in ["2B", "1", "1,2,2", "1x2y", "1,-2", "3,1", "3,2", "1111", "300,0", ""] {
            assert!(read(4, text).is_err(), "{text}");
        }
        assert!(read(2, "20").is_err(), "that is a code");
    }
}
