//! The opening book: what the coach has found about the first guess of each puzzle.
//!
//! Those searches are the only long ones, so their results are kept. The book holds them in memory,
//! and in a `.proofs` file if the puzzle has a cache. That file is a line of JSON, and then a line
//! with a checksum of that line and of the puzzle that it is about.

use std::collections::BTreeMap;
use std::io::read_to_string;
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use super::effort::{Question, Shortlist, Suggestion};
use crate::lock::lock;
use crate::{Cache, Puzzle, Ties};

/// Another release may search further in the same nodes, so it does not trust this one's results.
const VERSION: &str = concat!("3, jottle ", env!("CARGO_PKG_VERSION"));

/// What has been found about the openings of some puzzles. Its clones share their contents, and it
/// can pass between programs as JSON.
#[derive(Clone, Debug, Default)]
pub struct OpeningBook(Arc<Mutex<BTreeMap<String, Page>>>);

/// The results for one puzzle, each under a heading that says what was asked.
type Page = BTreeMap<String, StoredShortlist>;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct StoredShortlist {
    proven: bool,
    /// Each guess, its total, and whether that is exact.
    guesses: Vec<(String, Option<u64>, bool)>,
}

impl OpeningBook {
    /// Reads what [`Self::to_json`] wrote.
    ///
    /// # Errors
    /// If it is something else.
    pub fn from_json(json: &str) -> serde_json::Result<Self> {
        Ok(Self(Arc::new(Mutex::new(serde_json::from_str(json)?))))
    }

    /// All that it holds.
    pub fn to_json(&self) -> String {
        json(&*lock(&self.0))
    }

    /// The answer to `question` at the start of `puzzle`, if this or another program has found it.
    pub(super) fn get(&self, puzzle: &Puzzle, question: Question) -> Option<Shortlist> {
        let heading = heading(puzzle, question);
        let stored = self.with_page(puzzle, |page, _| page.get(&heading).cloned())?;
        let suggestions = stored.guesses.iter().map(|&(ref word, total, exact)| {
            Some(Suggestion { guess: puzzle.word(word).ok()?, total, exact })
        });
        Some(Shortlist { suggestions: suggestions.collect::<Option<_>>()?, proven: stored.proven })
    }

    /// Keeps what was `found`, unless better is known.
    pub(super) fn insert(&self, puzzle: &Puzzle, question: Question, found: &Shortlist) {
        let spell = |each: &Suggestion| (puzzle.spell(each.guess).into(), each.total, each.exact);
        let guesses = found.suggestions.iter().map(spell).collect();
        let stored = StoredShortlist { proven: found.proven, guesses };
        let (key, body) = self.with_page(puzzle, |page, key| {
            keep_better(page, heading(puzzle, question), stored);
            (key, json(page))
        });
        let file = format!("{body}\n{}\n", checksum(key, &body));
        if let Some(cache) = puzzle.cache()
            && let Err(error) = cache.store(Cache::PROOFS, key, &[file.as_bytes()])
        {
            puzzle.warn(&format!("{error}; the opening will be searched again next time"));
        }
    }

    /// Runs `work` on a puzzle's page and its key, after taking in what the cache holds now.
    fn with_page<T>(&self, puzzle: &Puzzle, work: impl FnOnce(&mut Page, u128) -> T) -> T {
        let key = xxh3_128(json(&puzzle.start().identity()).as_bytes());
        let mut pages = lock(&self.0);
        let page = pages.entry(format!("{key:032x}")).or_default();
        for (heading, stored) in cached_page(puzzle, key).unwrap_or_default() {
            keep_better(page, heading, stored);
        }
        work(page, key)
    }
}

/// The page in the cache, unless it is missing, damaged or from another release.
fn cached_page(puzzle: &Puzzle, key: u128) -> Option<Page> {
    let file = read_to_string(puzzle.cache()?.open(Cache::PROOFS, key)?).ok()?;
    let (body, sum) = file.trim_end().split_once('\n')?;
    serde_json::from_str(body).ok().filter(|_| sum == checksum(key, body))
}

/// A proof is better than none, and then the lower total.
fn keep_better(page: &mut Page, heading: String, stored: StoredShortlist) {
    let order = |stored: &StoredShortlist| {
        let total = stored.guesses.first().and_then(|&(_, total, _)| total);
        (!stored.proven, total.is_none(), total)
    };
    if page.get(&heading).is_none_or(|known| order(&stored) < order(known)) {
        page.insert(heading, stored);
    }
}

/// All that an answer depends on, besides the puzzle's identity.
fn heading(puzzle: &Puzzle, question: Question) -> String {
    let mut heading = question.describe(puzzle);
    if question.uses_counts() || puzzle.ties() == Ties::Common {
        let ranks = puzzle.guesses().map(|word| puzzle.rank_by(Ties::Common, word));
        let ranks: Vec<_> = ranks.flat_map(u32::to_le_bytes).collect();
        heading += &format!(", {} ties, counts {:032x}", puzzle.ties(), xxh3_128(&ranks));
    }
    heading
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("strings and numbers always make JSON")
}

fn checksum(key: u128, body: &str) -> String {
    format!("{:032x}", xxh3_128(format!("{VERSION} {key} {body}").as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::super::effort::Topic;
    use super::*;
    use crate::{Mode, PuzzleBuilder, WordList};

    const BEST: Question = Question { topic: Topic::Best(4), is_capped: true };

    fn builder() -> PuzzleBuilder {
        Puzzle::builder(WordList::new(["crane", "moist"]).unwrap())
    }

    #[test]
    fn a_book_takes_what_is_known_to_another_program() {
        let book = OpeningBook::default();
        let found = Shortlist { suggestions: Vec::new(), proven: true };
        book.insert(&builder().build().unwrap(), BEST, &found);

        let copy = OpeningBook::from_json(&book.to_json()).unwrap();
        assert_eq!(copy.get(&builder().build().unwrap(), BEST), Some(found));
        assert_eq!(copy.get(&builder().mode(Mode::Hard).build().unwrap(), BEST), None);
    }

    #[test]
    fn a_result_never_replaces_a_better_one() {
        let folder = tempfile::tempdir().unwrap();
        let puzzle = builder().cache(Cache::new(folder.path())).build().unwrap();
        let guess = puzzle.word("crane").unwrap();
        let shortlist = |(total, proven)| Shortlist {
            suggestions: vec![Suggestion { guess, total: Some(total), exact: proven }],
            proven,
        };
        let found = [(5, false), (4, false), (6, false), (3, true), (3, false)];
        let kept = [(5, false), (4, false), (4, false), (3, true), (3, true)];
        // Each book is new, as in a process of its own.
        for (found, kept) in found.into_iter().zip(kept) {
            OpeningBook::default().insert(&puzzle, BEST, &shortlist(found));
            assert_eq!(OpeningBook::default().get(&puzzle, BEST), Some(shortlist(kept)));
        }
    }
}
