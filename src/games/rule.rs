//! All that the rest of the library may know about a game.

use super::reply::{Reply, ReplyKind};
use crate::Result;
use crate::words::{Letter, Lists, MAX_LENGTH, Word};

/// The rule of one game. Wherever a function takes a `usize`, that is the length of the words.
pub(crate) struct Rule {
    /// What users type, and stored files record.
    pub name: &'static str,
    /// The cap on a whole game, unless the user sets another.
    pub usual_cap: Option<u32>,
    /// The words, unless the user names others.
    pub usual_lists: Lists,
    /// The codes that take their place, in a game that is not played with words.
    pub usual_codes: Option<UsualCodes>,
    /// Whether a player picks the secret from all the words, rather than a publisher from a list.
    pub has_free_secrets: bool,

    // Scoring
    /// How many reply numbers there are. They count from 0, and the last is the win.
    pub reply_count: fn(usize) -> u32,
    /// The plain scorer: the number of the reply that a guess gets from an answer.
    pub score: fn(guess: &Word, answer: &Word) -> u32,
    /// How the vector kernel reaches the same number.
    pub kernel_term: KernelTerm,
    /// A clue, restated as tests that the kernel can put to many words at once. The guess itself
    /// may pass them although the reply is not the win.
    pub filter: fn(guess: &Word, Reply) -> Filter,
    /// How many of the guess's letters a reply shows to be in the answer.
    pub shared_letters: fn(Reply) -> usize,

    // Replies as people write them
    pub reply_kind: ReplyKind,
    /// Reads a reply, and gives its number.
    pub read: fn(usize, &str) -> Result<u32>,
    /// Writes a reply as a game shows it.
    pub write: fn(Reply) -> String,
    /// Whether someone who meant one reply could have typed the other, by a single slip.
    pub is_slip: fn(Reply, Reply) -> bool,
    /// If no string of letters would give a guess this reply: the place of a letter that shows it,
    /// and the rest of a sentence about that letter.
    pub flaw: fn(guess: &Word, Reply) -> Option<(usize, &'static str)>,

    // What the search may assume
    /// Whether a reply reports on each letter of the guess separately, rather than adding up. Then
    /// a guess that tests more letters can only split the candidates further.
    pub reports_each_letter: bool,
    /// Whether a reply depends only on which letters the words have, so that anagrams look alike.
    pub ignores_order: bool,
    /// Whether a reply stays the same if the letters of both words are renamed, or their places
    /// reordered, and the game is played on lists where that may be of use.
    pub has_symmetry: bool,
    /// Whether the exact search of a few thousand answers ends in seconds.
    pub is_quickly_proven: bool,

    pub phrases: Phrases,
}

/// The fields of a [`Codes`](crate::Codes).
#[derive(Clone, Copy)]
pub(crate) struct UsualCodes {
    pub colors: &'static str,
    pub length: usize,
    pub distinct: bool,
}

/// What messages say about a game.
pub(crate) struct Phrases {
    /// Its name in a sentence.
    pub title: &'static str,
    /// What it calls a word, and one of its letters.
    pub word: &'static str,
    pub letter: &'static str,
    pub example_clue: &'static str,
    /// What a single slip changes in a reply.
    pub slip: &'static str,
    /// A sentence for a person who types the replies.
    pub how_to_reply: &'static str,
    /// A sentence for a person who is given them.
    pub how_to_read: &'static str,
    /// For a game that is played in many ways, sentences that say which way this is.
    pub house_rules: Option<fn(usize) -> String>,
}

/// The scoring kernel adds up a term for each different letter of the answer. This says which.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KernelTerm {
    /// The colours of the guess's tiles that hold the letter, as digits in base 3.
    Colours,
    /// The copies of the letter that both words have.
    SharedCopies,
    /// Those copies in the high half of a byte, and in the low half those that are in place.
    Pegs,
}

/// Tests on the letters of a word. A word passes the filter if it passes them all.
#[derive(Clone, Debug, Default)]
pub(crate) struct Filter {
    /// The word has this letter in this place (`true`), or has not (`false`).
    pub places: Tests<(usize, Letter, bool)>,
    /// The word has from this many to that many copies of this letter.
    pub copies: Tests<(Letter, u8, u8)>,
    /// Counting up to this many copies of each of these letters, the word has `shared_count`.
    pub shared: Tests<(Letter, u8)>,
    pub shared_count: u8,
    /// Of these letters, one for each place in turn, the word has `in_place_count` there.
    pub in_place: Tests<Letter>,
    pub in_place_count: u8,
}

impl Filter {
    /// Passes the words that share so many letters with `guess`, repeats matched one to one.
    pub(super) fn sharing(guess: &Word, letters: usize) -> Self {
        let mut filter = Self { shared_count: letters as u8, ..Self::default() };
        for letter in guess.distinct_letters() {
            filter.shared.push((letter, guess.copies(letter)));
        }
        filter
    }
}

/// At most one test for each letter of a guess. The search makes many filters, so they are kept off
/// the heap.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tests<T> {
    tests: [T; MAX_LENGTH],
    len: usize,
}

impl<T> Tests<T> {
    pub(super) fn push(&mut self, test: T) {
        self.tests[self.len] = test;
        self.len += 1;
    }

    pub(crate) fn as_slice(&self) -> &[T] {
        &self.tests[..self.len]
    }
}
