//! The best openers of the built-in puzzles, which come with the library.
//!
//! Their proofs take from seconds to hours, which is too long for the first advice. So
//! `examples/openers.rs` makes them beforehand, and writes `data/openers.jsonl`. Only the coach reads
//! that file, and never a search. The same goes for the totals of all openers on two lists, which
//! `examples/opener_totals.rs` makes, and for those of some common ones in hard mode, which
//! `examples/hard_openers.rs` does.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::effort::{self, Question, SUGGESTIONS, Shortlist, SpeltShortlist, Suggestion, Topic};
use crate::puzzle::Identity;
use crate::search::Solution;
use crate::{Lists, Mode, Position, Puzzle, Result, WordId, sort};

/// A line of `data/openers.jsonl`: the best few openers of one puzzle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Openers {
    puzzle: Identity,
    best: SpeltShortlist,
    /// The best of the words that most players know, by the built-in counts.
    familiar: SpeltShortlist,
}

impl Openers {
    /// How many of the best openers are kept.
    pub const ROWS: usize = SUGGESTIONS;

    /// Searches the most promising openers of `puzzle`, and puts them after those of a `proof` if
    /// that is finished.
    ///
    /// # Errors
    /// If the search needs more memory than the puzzle allows.
    pub fn search(puzzle: &Puzzle, proof: Option<&Solution>) -> Result<Self> {
        let start = puzzle.start();
        let leaders = |topic| effort::search_leaders(&start, Question { topic, is_capped: true });
        let familiar = leaders(Topic::Familiar)?;
        let best = match proof.filter(|proof| proof.proven).map(Shortlist::of) {
            Some(proven) if proven.suggestions.len() == Self::ROWS => proven,
            Some(proven) => proven.followed_by(leaders(Topic::Best(Self::ROWS))?),
            // A beam over fewer words is wider, and so may have found more.
            None => leaders(Topic::Best(Self::ROWS))?.followed_by(familiar.clone()),
        };
        let (best, familiar) = (best.spelt(puzzle), familiar.spelt(puzzle));
        Ok(Self { puzzle: start.identity(), best, familiar })
    }

    /// Whether they are those of `puzzle`.
    pub fn are_of(&self, puzzle: &Puzzle) -> bool {
        self.puzzle.difference(&puzzle.start().identity()).is_none()
    }

    /// Whether the first is proven best or, if there is none, that no opener is sure to win.
    pub fn are_proven(&self) -> bool {
        self.best.proven
    }
}

static STORED: LazyLock<Vec<Openers>> = LazyLock::new(|| {
    let read = |line| serde_json::from_str(line).expect("a test reads this file");
    include_str!("../../../data/openers.jsonl").lines().map(read).collect()
});

/// The answer to `question` at the start of `puzzle`, if it comes with the library.
pub(super) fn stored(puzzle: &Puzzle, question: Question) -> Option<Shortlist> {
    if let Topic::Total(guess) = question.topic {
        let (within_cap, with_no_cap) = match totals(&puzzle.start()) {
            Some(all) => {
                all.get(guess.index()).map(|own| (Some(own.within_cap), own.with_no_cap))?
            }
            None => in_hard_mode(puzzle, guess).map(|own| (own.within_cap, own.with_no_cap))?,
        };
        let total = match puzzle.max_guesses().filter(|_| question.is_capped) {
            Some(CAP_OF_TOTALS) => within_cap,
            Some(_) => return None,
            None => Some(with_no_cap),
        };
        let exact = total.map(|_| Suggestion { guess, total, exact: true });
        return Some(Shortlist { suggestions: exact.into_iter().collect(), proven: true });
    }
    let mut identity = puzzle.start().identity();
    identity.max_guesses = identity.max_guesses.filter(|_| question.is_capped);
    let openers = STORED.iter().find(|openers| openers.puzzle.difference(&identity).is_none())?;
    match question.topic {
        Topic::Best(_) => {
            // The user may have another order of ties than the file has.
            let mut best = openers.best.in_puzzle(puzzle)?;
            sort::by_key(&mut best.suggestions, |each| {
                (each.total, !puzzle.is_answer(each.guess), puzzle.tie_rank(each.guess))
            });
            Some(best)
        }
        Topic::Familiar if !puzzle.has_own_counts() => openers.familiar.in_puzzle(puzzle),
        Topic::Familiar | Topic::Total(_) => None,
    }
}

/// The cap that [`Totals::within_cap`] is for.
pub(super) const CAP_OF_TOTALS: u32 = 6;

/// The exact totals of one opener, in Wordle's normal mode.
pub(super) struct Totals {
    pub within_cap: u64,
    pub with_no_cap: u64,
}

/// A line for each guess in order: its total within the cap, and then that with no cap if it is less.
static TOTALS: [(Lists, LazyLock<Vec<Totals>>); 2] = [
    (
        Lists::NytExtended,
        LazyLock::new(|| read_totals(include_str!("../../../data/nyt-extended-totals.txt"))),
    ),
    (Lists::Nyt, LazyLock::new(|| read_totals(include_str!("../../../data/nyt-totals.txt")))),
];

fn read_totals(file: &str) -> Vec<Totals> {
    let read = |line: &str| {
        let (capped, free) = line.split_once(' ').unwrap_or((line, line));
        let [within_cap, with_no_cap] =
            [capped, free].map(|own| own.parse().expect("a test reads this file"));
        Totals { within_cap, with_no_cap }
    };
    file.lines().map(read).collect()
}

/// The totals of the guesses in order, if this is the start of a puzzle for which they are stored.
pub(super) fn totals(position: &Position) -> Option<&'static [Totals]> {
    let lists =
        position.puzzle().usual_wordle(Mode::Normal).filter(|_| position.clues().is_empty())?;
    TOTALS.iter().find(|(own, _)| *own == lists).map(|(_, totals)| &totals[..])
}

/// The exact figures of one opener in hard mode, where it may not be sure to win within the cap.
pub(super) struct HardTotals {
    within_cap: Option<u64>,
    with_no_cap: u64,
    /// The fewest games that are then lost.
    pub losses: u64,
}

/// The figures of an opener, if it is a common one and this is hard mode on the default lists.
pub(super) fn in_hard_mode(puzzle: &Puzzle, guess: WordId) -> Option<HardTotals> {
    puzzle.usual_wordle(Mode::Hard).filter(|&lists| lists == Lists::NytExtended)?;
    let mut lines =
        include_str!("../../../data/hard-openers.csv").lines().map(|own| own.split(','));
    let mut cells =
        lines.find_map(|mut own| (own.next()? == puzzle.spell(guess)).then_some(own))?;
    let mut number = || cells.next()?.parse().ok();
    Some(HardTotals { within_cap: number(), with_no_cap: number()?, losses: number()? })
}
