//! The open boards as the search sees them, and all that a guess can make of them.
//!
//! Every board has had the same guesses. So two boards have either had the same replies, and have the
//! same candidates, or have no candidate in common. The first kind form a [`Group`].

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::Boards;
use crate::kernels::{Grid, Histogram, Shape};
use crate::{Error, Puzzle, Result, WordId, memo, parallel};

/// The most ways to give the boards their secrets that are ever gone through one by one. Two boards
/// on all 14,855 words are within it.
pub(crate) const MOST_WAYS: u64 = 1 << 28;

/// With fewer ways than this, the outcomes of a guess are not worth another thread.
const MANY_WAYS: u64 = 20_000;

/// The reply of every guess for the candidates of some boards.
pub(super) struct Replies<'p> {
    pub puzzle: &'p Puzzle,
    pub grid: Grid,
    /// The candidate in each row, in order.
    pub words: Vec<WordId>,
    /// The rows of each open board.
    pub open: Vec<Vec<u32>>,
}

impl<'p> Replies<'p> {
    pub fn new(boards: &Boards<'p>) -> Result<Self> {
        if boards.is_won() {
            return Err(Error::bad_input("the game is over: every board is won"));
        }
        let puzzle = boards.puzzle();
        let mut words: Vec<_> = boards.open().flat_map(|own| own.candidates()).collect();
        words.sort_unstable();
        words.dedup();
        // The other half is for the tables of the search.
        let shape = Shape { rows: words.len(), ..puzzle.shape() };
        puzzle.check_memory("with room to work beside it, the matrix", shape, 2 * shape.bytes())?;

        let grid = puzzle.grid(
            words.iter().map(|&word| (word, word.index())),
            puzzle.guess_columns(),
            shape.lanes,
        );
        let row = |word| words.partition_point(|&other| other < word) as u32;
        let open = boards.open().map(|own| own.candidates().map(row).collect()).collect();
        Ok(Self { puzzle, grid, words, open })
    }

    pub fn word(&self, row: u32) -> WordId {
        self.words[row as usize]
    }

    pub fn histogram<'a>(&'a self, rows: &'a [u32]) -> Histogram<'a> {
        Histogram { level: self.puzzle.level(), grid: &self.grid, rows, weights: None }
    }
}

/// Some boards that have the same candidates.
#[derive(Clone, Copy, Debug)]
pub(super) struct Group<'a> {
    pub rows: &'a [u32],
    pub boards: u32,
}

impl<'a> Group<'a> {
    /// The groups of the boards that have these rows.
    pub fn all(open: &'a [Vec<u32>]) -> Vec<Self> {
        let mut groups = Vec::<Self>::new();
        for rows in open {
            match groups.iter_mut().find(|group| group.rows[0] == rows[0]) {
                Some(group) => group.boards += 1,
                None => groups.push(Self { rows, boards: 1 }),
            }
        }
        groups
    }

    /// Whether each candidate must be the secret of one of the boards.
    pub fn is_sure(&self) -> bool {
        self.rows.len() == self.boards as usize
    }
}

/// The open boards, and the misses that the cap still allows.
#[derive(Clone, Copy, Debug)]
pub(super) struct State<'a> {
    pub groups: &'a [Group<'a>],
    /// `None` if there is no cap, or the game is already lost.
    pub spare: Option<u32>,
}

impl<'a> State<'a> {
    pub fn new(groups: &'a [Group<'a>], guesses_left: Option<u32>) -> Self {
        let open = Self { groups, spare: None }.open();
        Self { groups, spare: guesses_left.and_then(|left| left.checked_sub(open)) }
    }

    /// The number of open boards.
    pub fn open(self) -> u32 {
        self.groups.iter().map(|group| group.boards).sum()
    }

    /// The ways to give each board a different secret, or `u64::MAX` if they are more.
    pub fn ways(self) -> u64 {
        let mut ways = 1_u64;
        for group in self.groups {
            for taken in 0..u64::from(group.boards) {
                ways = ways.saturating_mul(group.rows.len() as u64 - taken);
            }
        }
        ways
    }

    /// The candidates of all the boards.
    pub fn rows(self) -> impl Iterator<Item = u32> + 'a {
        self.groups.iter().flat_map(|group| group.rows).copied()
    }

    /// A candidate that is sure to win a board. No other guess is better.
    ///
    /// Every game has to play that word at some time. Take any strategy, play the word first, and
    /// leave it out later. No game gets longer.
    pub fn sure_row(self) -> Option<u32> {
        self.groups.iter().filter(|group| group.is_sure()).map(|group| group.rows[0]).min()
    }

    /// A key that is the same whatever the order of the groups.
    pub fn key(self) -> u128 {
        let own = |group: &Group| memo::key(group.rows, group.boards.into());
        self.groups.iter().map(own).fold(memo::key(self.spare.as_slice(), 0), u128::wrapping_add)
    }
}

/// What a guess leads to, for one set of replies.
#[derive(Clone, Copy)]
pub(super) struct Outcome<'a> {
    pub state: State<'a>,
    /// In how many orders the boards of each group can get these replies. Each order has all the
    /// state's [ways](State::ways).
    pub orders: u64,
    pub is_miss: bool,
}

/// Sees an outcome, and says whether to go on.
type Visit<'v> = &'v mut dyn FnMut(Outcome) -> bool;

/// The parts into which a guess splits each group.
pub(super) struct Split<'a> {
    state: State<'a>,
    /// The rows of each group in turn, sorted by reply.
    rows: Vec<u32>,
    /// Where each part is among `rows`.
    parts: Vec<Range<usize>>,
    /// Where each group's parts end among `parts`.
    ends: Vec<usize>,
    /// The index of the part that wins, if there is one.
    win: Option<usize>,
}

impl<'a> Split<'a> {
    pub fn new(grid: &Grid, state: State<'a>, guess: WordId) -> Self {
        let size = state.groups.iter().map(|group| group.rows.len()).sum();
        let (mut rows, mut parts) = (Vec::with_capacity(size), Vec::with_capacity(size));
        let (mut ends, mut win) = (Vec::with_capacity(state.groups.len()), None);
        let (mut replies, mut told) = (Vec::with_capacity(size), Vec::with_capacity(size));
        for group in state.groups {
            grid.column(guess.index(), group.rows, &mut replies);
            told.clear();
            told.extend(replies.iter().copied().zip(group.rows.iter().copied()));
            told.sort_unstable();
            for part in told.chunk_by(|a, b| a.0 == b.0) {
                if part[0].0 == grid.shape().win {
                    win = Some(parts.len());
                }
                parts.push(rows.len()..rows.len() + part.len());
                rows.extend(part.iter().map(|&(_, row)| row));
            }
            ends.push(parts.len());
        }
        Self { state, rows, parts, ends, win }
    }

    /// Whether the guess can neither win nor tell anything.
    pub fn is_wasted(&self) -> bool {
        self.win.is_none() && self.parts.len() == self.ends.len()
    }

    /// A key that is the same for all guesses that have the same outcomes.
    pub fn key(&self) -> u128 {
        let own = |(index, part): (usize, &Range<usize>)| {
            memo::key(&self.rows[part.clone()], (self.win == Some(index)).into())
        };
        self.parts.iter().enumerate().map(own).fold(0, u128::wrapping_add)
    }

    /// Visits the outcomes, until a visit says to stop.
    pub fn outcomes(&self, visit: Visit) {
        let mut groups = Vec::with_capacity(self.state.open() as usize);
        let first = Dealing { group: 0, part: 0, boards: self.state.groups[0].boards };
        self.deal(first, &mut groups, (1, true), visit);
    }

    /// As [`Self::outcomes`], on all threads if there are many.
    pub fn outcomes_in_parallel(&self, visit: &(dyn Fn(Outcome) -> bool + Sync)) {
        if self.state.ways() < MANY_WAYS {
            return self.outcomes(&mut |outcome| visit(outcome));
        }
        // They are too many to store. Each thread runs through them all, and visits those that it claims.
        let claimed = AtomicUsize::new(0);
        parallel::for_each(0..rayon::current_num_threads(), 1, |_| {
            let (mut passed, mut own) = (0, claimed.fetch_add(1, Relaxed));
            self.outcomes(&mut |outcome| {
                passed += 1;
                if passed <= own {
                    return true;
                }
                let goes_on = visit(outcome);
                own = claimed.fetch_add(1, Relaxed);
                goes_on
            });
        });
    }

    /// Deals the remaining boards out to the parts in every way, adding to the `groups` so far.
    fn deal<'s>(
        &'s self,
        Dealing { group, part, boards }: Dealing,
        groups: &mut Vec<Group<'s>>,
        (orders, is_miss): (u64, bool),
        visit: Visit,
    ) -> bool {
        if boards == 0 {
            let Some(next) = self.state.groups.get(group + 1) else {
                let spare = self.state.spare.and_then(|spare| spare.checked_sub(is_miss.into()));
                return visit(Outcome { state: State { groups, spare }, orders, is_miss });
            };
            let next = Dealing { group: group + 1, part: self.ends[group], boards: next.boards };
            return self.deal(next, groups, (orders, is_miss), visit);
        }
        let last_row = self.parts[self.ends[group] - 1].end;
        for part in part..self.ends[group] {
            let (rows, wins) = (&self.rows[self.parts[part].clone()], self.win == Some(part));
            let room_after = (last_row - self.parts[part].end) as u32;
            let mut orders = orders;
            for here in 1..=boards.min(rows.len() as u32) {
                // The binomial coefficient: any `here` of the boards could be the ones.
                orders = orders * u64::from(boards - here + 1) / u64::from(here);
                if boards - here > room_after {
                    continue;
                }
                let before = groups.len();
                groups.extend((!wins).then_some(Group { rows, boards: here }));
                let rest = Dealing { group, part: part + 1, boards: boards - here };
                let goes_on = self.deal(rest, groups, (orders, is_miss && !wins), visit);
                groups.truncate(before);
                if !goes_on {
                    return false;
                }
            }
        }
        true
    }
}

/// So many `boards` of a `group` have yet to be given a part, from this `part` on.
#[derive(Clone, Copy)]
struct Dealing {
    group: usize,
    part: usize,
    boards: u32,
}
