//! What has been found about a puzzle's opening position, kept in the cache or on a shelf.
//!
//! The file is a line of JSON with the searches' results, and then a line with the XXH3-128 hash
//! of the first in hex. It is named after the position's identity, which it also holds.

use std::collections::BTreeMap;
use std::io::read_to_string;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use super::advice::{Advice, Suggestion};
use super::effort::Request;
use crate::puzzle::Identity;
use crate::{Cache, Puzzle, Ties};

/// Another release may search further in the same nodes, so it does not trust this one's results.
const VERSION: &str = concat!("2, jottle ", env!("CARGO_PKG_VERSION"));

#[derive(Debug)]
pub(super) struct Notebook<'p> {
    puzzle: &'p Puzzle,
    /// What a heading has after its request: all that the position's identity does not say.
    terms: String,
    contents: Contents,
}

#[derive(Debug, Serialize, Deserialize)]
struct Contents {
    version: String,
    position: Identity,
    entries: BTreeMap<String, Entry>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Entry {
    proven: bool,
    /// Each guess, its total, and whether that is exact.
    guesses: Vec<(String, Option<u64>, bool)>,
}

impl Entry {
    /// A proof comes first, and then the lowest total.
    fn is_better_than(&self, other: &Self) -> bool {
        let order = |entry: &Self| {
            let total = entry.guesses.first().and_then(|&(_, total, _)| total);
            (!entry.proven, total.is_none(), total)
        };
        order(self) < order(other)
    }
}

impl<'p> Notebook<'p> {
    /// The stored notebook, or an empty one if that is missing, stale or damaged.
    pub(super) fn open(puzzle: &'p Puzzle, is_capped: bool) -> Self {
        let cap = if is_capped { "" } else { " with no cap" };
        let ties = if puzzle.ties() == Ties::Common { by_counts(puzzle) } else { String::new() };
        let terms = format!("{cap}{ties}");
        let (version, position) = (VERSION.to_owned(), puzzle.start().identity());
        let mut notebook = Self {
            puzzle,
            terms,
            contents: Contents { version, position, entries: BTreeMap::new() },
        };
        notebook.catch_up();
        notebook
    }

    /// Takes in what other coaches have stored since the file was last read.
    pub(super) fn catch_up(&mut self) {
        for (heading, entry) in self.stored_entries().unwrap_or_default() {
            self.keep_better(heading, entry);
        }
    }

    fn keep_better(&mut self, heading: String, entry: Entry) {
        let entries = &mut self.contents.entries;
        if entries.get(&heading).is_none_or(|known| entry.is_better_than(known)) {
            entries.insert(heading, entry);
        }
    }

    pub(super) fn get(&self, request: Request) -> Option<Advice> {
        let entry = self.contents.entries.get(&self.heading(request))?;
        let suggestions = entry.guesses.iter().map(|&(ref word, total, exact)| {
            Some(Suggestion { guess: self.puzzle.word(word).ok()?, total, exact })
        });
        Some(Advice { suggestions: suggestions.collect::<Option<_>>()?, proven: entry.proven })
    }

    /// Stores `advice`, unless better is known.
    pub(super) fn insert(&mut self, request: Request, advice: &Advice) {
        let spell =
            |each: &Suggestion| (self.puzzle.spell(each.guess).to_owned(), each.total, each.exact);
        let entry = Entry {
            proven: advice.proven,
            guesses: advice.suggestions.iter().map(spell).collect(),
        };
        self.catch_up();
        self.keep_better(self.heading(request), entry);

        let body = json(&self.contents);
        let file = format!("{body}\n{}\n", checksum(&body));
        if let Some(shelf) = self.puzzle.shelf() {
            shelf.put(self.key(), file);
        } else if let Some(cache) = self.puzzle.cache()
            && let Err(error) = cache.store(Cache::PROOFS, self.key(), &[file.as_bytes()])
        {
            self.puzzle.warn(&format!("{error}; the opening will be searched again next time"));
        }
    }

    fn heading(&self, request: Request) -> String {
        let request = match request {
            Request::Best(top) => format!("best {top}"),
            Request::Total(guess) => format!("total of {}", self.puzzle.spell(guess)),
            Request::Familiar => format!("familiar{}", by_counts(self.puzzle)),
        };
        request + &self.terms
    }

    fn key(&self) -> u128 {
        xxh3_128(json(&self.contents.position).as_bytes())
    }

    fn stored_entries(&self) -> Option<BTreeMap<String, Entry>> {
        let file = match self.puzzle.shelf() {
            Some(shelf) => shelf.get(self.key())?,
            None => read_to_string(self.puzzle.cache()?.open(Cache::PROOFS, self.key())?).ok()?,
        };
        let (body, sum) = file.trim_end().split_once('\n')?;
        let stored: Contents = serde_json::from_str(body).ok()?;
        let is_sound = sum == checksum(body) && stored.version == VERSION;
        (is_sound && stored.position == self.contents.position).then_some(stored.entries)
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("strings and numbers always make JSON")
}

fn checksum(body: &str) -> String {
    format!("{:032x}", xxh3_128(body.as_bytes()))
}

/// Names the order of the puzzle's words by count.
fn by_counts(puzzle: &Puzzle) -> String {
    let ranks: Vec<_> = puzzle.guesses().map(|word| puzzle.rank_by(Ties::Common, word)).collect();
    format!(" by counts {}", checksum(&json(&ranks)))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::{Cache, Mode, PuzzleBuilder, Shelf, WordList};

    #[test]
    fn a_shelf_takes_what_is_known_to_another_program() {
        let builder = Puzzle::builder(WordList::new(["crane", "moist"]).unwrap());
        let shelf = Arc::new(Shelf::default());
        let puzzle = builder.clone().shelf(Arc::clone(&shelf)).build().unwrap();
        let advice = Advice { suggestions: Vec::new(), proven: true };
        Notebook::open(&puzzle, true).insert(Request::Familiar, &advice);

        let builder = builder.shelf(Arc::new(serde_json::from_str(&json(&*shelf)).unwrap()));
        let known = |builder: PuzzleBuilder| {
            Notebook::open(&builder.build().unwrap(), true).get(Request::Familiar)
        };
        assert_eq!(known(builder.clone()), Some(advice));
        assert_eq!(known(builder.mode(Mode::Hard)), None);
    }

    #[test]
    fn a_result_never_replaces_a_better_one() {
        let folder = tempfile::tempdir().unwrap();
        let builder = Puzzle::builder(WordList::new(["crane", "moist"]).unwrap());
        let puzzle = builder.cache(Cache::new(folder.path())).build().unwrap();
        let guess = puzzle.word("crane").unwrap();
        let advice = |total, proven| Advice {
            suggestions: vec![Suggestion { guess, total: Some(total), exact: proven }],
            proven,
        };
        let request = Request::Best(4);
        // Each is opened before any has a result, as by processes that start together.
        let notebooks = [(); 5].map(|()| Notebook::open(&puzzle, true));
        let found = [(5, false), (4, false), (6, false), (3, true), (3, false)];
        let kept = [(5, false), (4, false), (4, false), (3, true), (3, true)];
        for ((mut notebook, found), kept) in notebooks.into_iter().zip(found).zip(kept) {
            notebook.insert(request, &advice(found.0, found.1));
            assert_eq!(Notebook::open(&puzzle, true).get(request), Some(advice(kept.0, kept.1)));
        }
    }
}
