//! A second exact search, for up to a hundred candidates or so. It has nothing to set up.
//!
//! The main search rates and sorts every guess before it starts, which takes milliseconds. With ten
//! candidates, one of them is usually best, and their replies to each other are enough to show it.
//! So this search tries the candidates first, and scores the other guesses only if one could do
//! better. It has only the bound by the number of parts. Where that is too weak it soon gives up, after
//! the same work on every machine.

use std::ops::RangeInclusive;

use fnv::FnvHashMap;

use super::scope::Objective;
use crate::kernels::{Grid, MeritRule, Peak, Scan, Shape};
use crate::{Clue, Position, Puzzle, WordId, bits};

/// The most candidates, with a bit for each in a [`Set`].
pub const MOST_CANDIDATES: usize = 128;

/// The most for valuing every guess, where a partition has to fit a `u128`. The same goes for a game with
/// few replies, where the number of parts says little.
const FEW_CANDIDATES: usize = 24;

/// A larger grid would be filled on all threads.
const MOST_GRID_BYTES: u64 = (2 << 20) - 1;

/// The work that it may do for each candidate, in replies that are scored one by one. A review of many
/// games was quickest with this, of 2,000, 8,000 and 16,000.
const WORK_FOR_ONE: u32 = 8_000;

/// The same for valuing every guess.
const WORK_FOR_ALL: u32 = 200_000;

/// The work for each candidate that it takes to sort the guesses into kinds.
const WORK_OF_KINDS: u32 = 1_000;

/// A scan takes about as long for a reply to so many guesses as scoring one does.
const SCANNED_AT_ONCE: usize = 200;

/// The total of a set that cannot be won in time. Sums of it do not overflow.
const IMPOSSIBLE: u32 = 1 << 20;

/// Some of the candidates, with a bit for each.
type Set = u128;

/// The search has done all the work that it may.
pub struct GaveUp;

/// A total or a number of losses. There is no total if some game cannot be won within the cap.
pub type Value = Option<u64>;

/// What a guess makes of a set.
struct Split {
    guess: WordId,
    /// The lower bound that the sizes of its parts give.
    at_least: u32,
    /// The parts that their size does not settle, each after its lower bound.
    parts: Vec<(u32, Set)>,
}

pub struct Small<'p> {
    position: &'p Position<'p>,
    puzzle: &'p Puzzle,
    counts_losses: bool,
    guesses_left: u32,
    /// The candidates, in the order of ties.
    words: Vec<WordId>,
    /// The guesses, in the lanes of a grid that has a row for each candidate. It is made when needed.
    others: Option<(Vec<WordId>, Grid)>,
    /// The guesses that lead to the set being solved, each with one of the candidates of its part.
    path: Vec<(WordId, usize)>,
    /// For a set with so many guesses left, a lower bound and whether it is exact. Those are kept only if
    /// every guess is always legal.
    known: FnvHashMap<(Set, u32), (u32, bool)>,
    work_left: u32,
}

impl<'p> Small<'p> {
    /// The search, if it serves for this position and objective.
    pub fn new(
        position: &'p Position,
        objective: Objective,
        guesses_left: Option<u32>,
    ) -> Option<Self> {
        let (puzzle, size) = (position.puzzle(), position.candidate_count());
        let bytes = Shape { rows: size, ..puzzle.shape() }.bytes();
        let most =
            if puzzle.game().rule().is_quickly_proven { MOST_CANDIDATES } else { FEW_CANDIDATES };
        let is_small = size <= most && bytes <= MOST_GRID_BYTES.min(puzzle.memory() / 4);
        if !is_small || objective == Objective::Worst || position.weights().is_some() {
            return None;
        }
        let mut words: Vec<_> = position.candidates().collect();
        words.sort_unstable_by_key(|&word| puzzle.tie_rank(word));
        Some(Self {
            position,
            puzzle,
            counts_losses: objective == Objective::Losses,
            guesses_left: guesses_left.unwrap_or(u32::MAX),
            words,
            others: None,
            path: Vec::new(),
            known: FnvHashMap::default(),
            work_left: WORK_FOR_ONE * size as u32,
        })
        .filter(|search| search.guesses_left > 0)
    }

    /// The best guess with its value. Ties go to a candidate, and then by the puzzle's order.
    pub fn best(&mut self) -> Result<(WordId, Value), GaveUp> {
        let (value, guess) =
            self.patiently(|own| own.solve(own.whole(), own.guesses_left, IMPOSSIBLE))?;
        Ok((guess, value_of(value)))
    }

    /// The value of a legal guess.
    pub fn of_guess(&mut self, guess: WordId) -> Result<Value, GaveUp> {
        self.patiently(|own| own.value(guess))
    }

    /// The value of each legal guess, in order.
    pub fn of_all(&mut self) -> Result<Vec<Value>, GaveUp> {
        if self.words.len() > FEW_CANDIDATES {
            return Err(GaveUp);
        }
        self.work_left = WORK_FOR_ALL * self.words.len() as u32;
        if !self.has_kinds() {
            return self.position.legal_guesses().map(|guess| self.value(guess)).collect();
        }
        let kinds = self.keep_one_of_each_kind();
        let guesses = self.others().0.clone().into_iter();
        let values = guesses.map(|guess| self.value(guess)).collect::<Result<Vec<_>, _>>()?;
        Ok(kinds.into_iter().map(|kind| values[kind]).collect())
    }

    fn value(&mut self, guess: WordId) -> Result<Value, GaveUp> {
        let split = self.split(self.whole(), self.guesses_left, guess)?;
        self.try_guess(&split, self.guesses_left, IMPOSSIBLE).map(value_of)
    }

    /// Does some `work`. If that is not soon over, it begins again with one guess of each kind.
    fn patiently<T>(&mut self, work: impl Fn(&mut Self) -> Result<T, GaveUp>) -> Result<T, GaveUp> {
        if self.has_kinds() {
            let all =
                std::mem::replace(&mut self.work_left, WORK_OF_KINDS * self.words.len() as u32);
            if let Ok(result) = work(self) {
                return Ok(result);
            }
            self.keep_one_of_each_kind();
            (self.work_left, self.path) = (all, Vec::new());
        }
        work(self)
    }

    fn has_kinds(&self) -> bool {
        self.words.len() <= FEW_CANDIDATES && !self.puzzle.mode().limits_guesses()
    }

    /// Keeps only the guess that wins the ties of each kind, and gives each guess's kind. Those of a kind
    /// split the candidates alike, so in normal mode they have the same value, here and on any subset.
    fn keep_one_of_each_kind(&mut self) -> Vec<usize> {
        let (puzzle, rows): (_, Vec<_>) = (self.puzzle, (0..self.words.len() as u32).collect());
        let (_, grid) = self.others();
        let (mut kinds, mut guesses) = (FnvHashMap::default(), Vec::new());
        let kind = |(partition, guess): (u128, WordId)| {
            let kind = *kinds.entry(partition).or_insert(guesses.len());
            match guesses.get_mut(kind) {
                Some(kept) if puzzle.tie_rank(guess) < puzzle.tie_rank(*kept) => *kept = guess,
                Some(_) => {}
                None => guesses.push(guess),
            }
            kind
        };
        let kinds =
            grid.partitions(puzzle.level()).into_iter().zip(puzzle.guesses()).map(kind).collect();
        // If every guess is a kind of its own, each stays in its lane.
        let grid = grid.select(&rows, &guesses.iter().map(|guess| guess.0).collect::<Vec<_>>());
        self.others = Some((guesses, grid));
        kinds
    }

    fn whole(&self) -> Set {
        Set::MAX >> (MOST_CANDIDATES - self.words.len())
    }

    /// A lower bound for a set of this `size`, and whether it is exact.
    ///
    /// Only one word is found by the first guess. With a guess for each word, none need be lost.
    fn by_size(&self, size: u32, left: u32) -> (u32, bool) {
        match (self.counts_losses, left) {
            (true, 0 | 1) => (size - left, true),
            (true, _) => (0, size <= left),
            (false, _) if left < size.min(2) => (IMPOSSIBLE, true),
            (false, _) => (2 * size - 1, size <= 2),
        }
    }

    /// A lower bound for a guess that is no candidate and has so many `parts`: the sum of their bounds by
    /// size. Fewer parts never lower it.
    fn by_parts(&self, size: u32, left: u32, parts: u32) -> u32 {
        match (self.counts_losses, left) {
            (true, 1) => size,
            (true, 2) => size - parts,
            (true, _) => 0,
            (false, _) if left == 1 || left == 2 && parts < size => IMPOSSIBLE,
            (false, _) => 3 * size - parts,
        }
    }

    /// The value of a set with at least one guess left, and a guess that has it, if it is under `bound`.
    /// Otherwise the value is `bound`.
    fn solve(&mut self, set: Set, left: u32, bound: u32) -> Result<(u32, WordId), GaveUp> {
        let (puzzle, size) = (self.puzzle, set.count_ones());
        let (mut best, mut tie) = ((bound, self.words[0]), None);
        // Only the first guess of the whole search has to win its ties.
        let is_first = self.path.is_empty();
        let limit = |best: u32, tie: Option<(bool, u32)>, own| {
            best + u32::from(is_first && Some(own) < tie)
        };

        if size as usize > FEW_CANDIDATES {
            self.others();
        }
        let mut splits = Vec::new();
        for index in members(set) {
            let split = self.split(set, left, self.words[index])?;
            // Nothing is better than a candidate that surely has the set's bound by size, but an earlier
            // one may have it too.
            let is_best = split.parts.is_empty() && split.at_least == self.by_size(size, left).0;
            if is_best && splits.iter().all(|earlier: &Split| earlier.at_least > split.at_least) {
                return Ok((split.at_least.min(bound), split.guess));
            }
            splits.extend((split.at_least < bound).then_some(split));
        }
        splits.sort_by_key(|split| split.at_least);
        for split in &splits {
            let own = (false, puzzle.tie_rank(split.guess));
            let limit = limit(best.0, tie, own);
            let value = self.try_guess(split, left, limit)?;
            if value < limit {
                (best, tie) = ((value, split.guess), Some(own));
            }
        }

        // Each round takes the other guesses that have the most parts. One with one part is wasted.
        let mut most = size;
        while most > 1 && self.by_parts(size, left, most) < limit(best.0, tie, (true, 0)) {
            let least = (2..most).find(|&parts| self.by_parts(size, left, parts) <= best.0);
            let (parts, guesses) = self.with_most_parts(set, least.unwrap_or(most)..=most)?;
            for guess in guesses {
                let own = (true, puzzle.tie_rank(guess));
                let limit = limit(best.0, tie, own);
                if self.by_parts(size, left, parts) >= limit {
                    continue;
                }
                let split = self.split(set, left, guess)?;
                let value = self.try_guess(&split, left, limit)?;
                if value < limit {
                    (best, tie) = ((value, guess), Some(own));
                }
            }
            most = parts - 1;
        }
        Ok(best)
    }

    fn split(&mut self, set: Set, left: u32, guess: WordId) -> Result<Split, GaveUp> {
        self.spend(set.count_ones())?;
        let mut parts = Vec::<(u32, Set)>::with_capacity(set.count_ones() as usize);
        // Once there is a grid of all the guesses, it is quicker to read a reply than to score it.
        let whole = self
            .others
            .as_ref()
            .filter(|(guesses, _)| guesses.len() == self.puzzle.guesses().len());
        for index in members(set).filter(|&index| self.words[index] != guess) {
            let reply = match whole {
                Some((_, grid)) => grid.reply(guess.index(), index as u32),
                None => self.puzzle.reply(guess, self.words[index]).number(),
            };
            match parts.iter_mut().find(|(own, _)| *own == reply) {
                Some((_, part)) => *part |= 1 << index,
                None => parts.push((reply, 1 << index)),
            }
        }
        let mut at_least = if self.counts_losses { 0 } else { set.count_ones() };
        parts.retain_mut(|(floor, part)| {
            let (own, is_exact) = self.by_size(part.count_ones(), left - 1);
            (at_least, *floor) = (at_least + own, own);
            !is_exact
        });
        Ok(Split { guess, at_least, parts })
    }

    /// The value of a guess, if that is under `bound`. Otherwise a number that is not.
    ///
    /// The first round asks of each part only whether it has its bound by size. Its candidates settle that.
    fn try_guess(&mut self, split: &Split, left: u32, bound: u32) -> Result<u32, GaveUp> {
        let (mut value, mut parts) = (split.at_least, split.parts.clone());
        for room in [1, IMPOSSIBLE] {
            let mut open = Vec::new();
            for (floor, part) in parts {
                if value >= bound {
                    return Ok(value);
                }
                let limit = (floor + room.min(bound - value)).min(IMPOSSIBLE);
                // No best strategy takes more guesses than there are words.
                let key = (part, part.count_ones().min(left - 1));
                let (own, is_exact) = match self.known.get(&key) {
                    Some(&(own, is_exact)) if is_exact || own >= limit => (own, is_exact),
                    _ => {
                        self.path.push((split.guess, part.trailing_zeros() as usize));
                        let (own, _) = self.solve(part, key.1, limit)?;
                        self.path.pop();
                        (own, own < limit)
                    }
                };
                if !self.puzzle.mode().limits_guesses() {
                    self.known.insert(key, (own, is_exact));
                }
                value += own - floor;
                open.extend((!is_exact).then_some((own, part)));
            }
            parts = open;
        }
        Ok(value)
    }

    /// The legal guesses that split a set into the most parts, with that number, if it is in the range.
    fn with_most_parts(
        &mut self,
        set: Set,
        range: RangeInclusive<u32>,
    ) -> Result<(u32, Vec<WordId>), GaveUp> {
        let (puzzle, rows): (_, Vec<_>) =
            (self.puzzle, members(set).map(|row| row as u32).collect());
        let mut lanes = bits::first(self.others().0.len());
        if puzzle.mode().limits_guesses() {
            lanes.copy_from_slice(self.position.legal_lanes());
            for &(guess, member) in &self.path {
                let clue = Clue { guess, reply: puzzle.reply(guess, self.words[member]) };
                puzzle.keep_legal(puzzle.mode(), clue, puzzle.guess_columns(), &mut lanes);
            }
        }
        self.spend(set.count_ones() * (64 * lanes.len()).div_ceil(SCANNED_AT_ONCE) as u32)?;
        let (guesses, grid) = self.others();
        let merit_rule = MeritRule { weights: None, doubles_win: false };
        let (mut found, mut parts) = (Vec::new(), *range.start());
        let scan = Scan { level: puzzle.level(), grid, rows: &rows, lanes: &lanes, merit_rule };
        scan.run(&vec![Peak::MAX; lanes.len()], parts, &mut |lane, own| {
            if own <= *range.end() {
                if own > std::mem::replace(&mut parts, own) {
                    found.clear();
                }
                found.push(guesses[lane]);
            }
            parts
        });
        Ok((parts, found))
    }

    fn others(&mut self) -> &(Vec<WordId>, Grid) {
        self.others.get_or_insert_with(|| {
            let (puzzle, answers) =
                (self.puzzle, self.words.iter().map(|&word| (word, word.index())));
            (
                puzzle.guesses().collect(),
                puzzle.grid(answers, puzzle.guess_columns(), puzzle.guesses().len()),
            )
        })
    }

    fn spend(&mut self, work: u32) -> Result<(), GaveUp> {
        self.work_left = self.work_left.checked_sub(work).ok_or(GaveUp)?;
        Ok(())
    }
}

fn value_of(value: u32) -> Value {
    (value < IMPOSSIBLE).then_some(value.into())
}

fn members(set: Set) -> impl Iterator<Item = usize> {
    bits::ones(set as u64).chain(bits::ones((set >> 64) as u64).map(|index| index + 64))
}
