//! A solver that tries every legal guess at every position, by the plain rules alone.

use std::borrow::Cow;

use fnv::FnvHashMap;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use crate::search::Objective;
use crate::{Position, WordId, bits};

/// A row by brute force: the longest game if that is minimized, the total or the losses, whether
/// the guess is no candidate, and the guess.
pub type Truth = (Option<u32>, u64, bool, WordId);

/// Inside the solver a word is its index. A set of candidates is a list of words, and the legal
/// guesses are a mask.
pub struct BruteForce<'p> {
    position: Position<'p>,
    objective: Objective,
    /// Whether it passes over a guess that would not be the best even if each part cost the least
    /// that any set could. That is what lets it solve a few hundred words.
    is_quick: bool,
    weights: Vec<u64>,
    /// The number of each reply, by guess and then by answer.
    replies: Vec<Vec<u32>>,
    /// The guesses that each clue allows, for the clues that have come up.
    allowed: FnvHashMap<(u32, u32), Vec<u64>>,
    /// The total of each position that has been solved, by the hashes of its candidates and its
    /// legal guesses, and its guesses left.
    totals: FnvHashMap<(u128, u64, u32), Option<u64>>,
    /// A number for each reply. All are 0 between calls.
    heaviest: Vec<u64>,
}

impl<'p> BruteForce<'p> {
    pub fn new(position: &Position<'p>, objective: Objective) -> Self {
        let puzzle = position.puzzle();
        let has_weight = position.candidates().any(|word| puzzle.weight(word) > 0);
        let weight = |word| if has_weight { puzzle.weight(word).into() } else { 1 };
        let replies_to = |guess| {
            let mut replies = vec![0; puzzle.guesses().len()];
            for answer in position.candidates() {
                replies[answer.index()] = puzzle.reply(guess, answer).number();
            }
            replies
        };
        let replies: Vec<Vec<u32>> = puzzle.guesses().map(replies_to).collect();
        let highest = replies.iter().flatten().copied().fold(0, u32::max);
        Self {
            position: position.clone(),
            objective,
            is_quick: false,
            weights: puzzle.guesses().map(weight).collect(),
            replies,
            allowed: FnvHashMap::default(),
            totals: FnvHashMap::default(),
            heaviest: vec![0; highest as usize + 1],
        }
    }

    pub fn quick(position: &Position<'p>, objective: Objective) -> Self {
        Self { is_quick: true, ..Self::new(position, objective) }
    }

    /// Those of `guesses` that can win, best first.
    pub fn rows(&mut self, guesses: impl Iterator<Item = WordId>) -> Vec<Truth> {
        let row = |guess| {
            let (worst, total) = self.opening(&[guess])?;
            Some((worst, total, !self.position.is_candidate(guess), guess))
        };
        let mut rows: Vec<_> = guesses.filter_map(row).collect();
        crate::sort::by_key(&mut rows, |&(worst, total, cannot_win, guess)| {
            (worst, total, cannot_win, self.position.puzzle().tie_rank(guess))
        });
        rows
    }

    /// The longest game if that is minimized, and the total, of opening with `words`.
    pub fn opening(&mut self, words: &[WordId]) -> Option<(Option<u32>, u64)> {
        let (set, legal) = self.start();
        let words: Vec<_> = words.iter().map(|word| word.0).collect();
        let cap = self.position.guesses_left().unwrap_or((set.len() + words.len()) as u32);
        let is_worst = self.objective == Objective::Worst;
        let mut caps = if is_worst { 1..=cap } else { cap..=cap };
        let (left, total) =
            caps.find_map(|left| Some((left, self.total(&set, &legal, left, &words, u64::MAX)?)))?;
        Some((is_worst.then_some(left), total))
    }

    /// The least total of the position, if it had so many guesses `left`.
    pub fn best_within(&mut self, left: u32) -> Option<u64> {
        let (set, legal) = self.start();
        self.best(&set, &legal, left)
    }

    /// The position's candidates and legal guesses.
    fn start(&self) -> (Vec<u32>, Vec<u64>) {
        let legal = bits::of(self.weights.len(), self.position.legal_guesses().map(WordId::index));
        (self.position.candidates().map(|word| word.0).collect(), legal)
    }

    /// The least total of any `legal` guess on `set`.
    fn best(&mut self, set: &[u32], legal: &[u64], left: u32) -> Option<u64> {
        let key = (xxh3_128(bytemuck::cast_slice(set)), xxh3_64(bytemuck::cast_slice(legal)), left);
        if let Some(&total) = self.totals.get(&key) {
            return total;
        }
        let mut best = u64::MAX;
        let least = self.least(set);
        // Only a candidate can win on the last guess.
        let others = if self.is_quick && left <= 1 { &[] } else { legal };
        for guess in set.iter().copied().chain(bits::all_ones(others).map(|word| word as u32)) {
            best = best.min(self.total(set, legal, left, &[guess], best).unwrap_or(best));
            if self.is_quick && best == least {
                break;
            }
        }
        let best = (best < u64::MAX).then_some(best);
        self.totals.insert(key, best);
        best
    }

    /// The total of opening with `words`. A quick solver may give none if it is not under `to_beat`.
    fn total(
        &mut self,
        set: &[u32],
        legal: &[u64],
        left: u32,
        words: &[u32],
        to_beat: u64,
    ) -> Option<u64> {
        let counts_losses = self.objective == Objective::Losses;
        let weight: u64 = set.iter().map(|&word| self.weights[word as usize]).sum();
        let Some(left) = left.checked_sub(1) else { return counts_losses.then_some(weight) };
        let (guess, later) = (words[0], &words[1..]);

        // At best, the guess after this one finds the heaviest answer of each part.
        let (missed, found_next) = self.weigh_parts(set, guess);
        if self.is_quick && counts_losses && left == 1 && later.is_empty() {
            return Some(missed - found_next);
        }
        let mut total = if counts_losses { 0 } else { weight + 2 * missed - found_next };
        if self.is_quick && total >= to_beat {
            return None;
        }

        let mut rest = set.to_vec();
        rest.retain(|&answer| answer != guess);
        rest.sort_by_key(|&answer| self.replies[guess as usize][answer as usize]);
        let mut rest = &rest[..];
        while let Some(&first) = rest.first() {
            let replies = &self.replies[guess as usize];
            let size =
                rest.partition_point(|&other| replies[other as usize] == replies[first as usize]);
            let part = rest.split_off(..size)?;
            if self.is_quick && total >= to_beat {
                return None;
            }
            if self.is_quick && later.is_empty() && part.len() <= left.min(2) as usize {
                continue;
            }
            let legal = self.legal_after(legal, guess, first);
            let is_legal = |&next: &u32| bits::has(&legal, next as usize);
            let own = if part.len() > 1 && later.first().is_some_and(is_legal) {
                self.total(part, &legal, left, later, u64::MAX)?
            } else {
                // One guess to spare lets a wasted guess show itself, if it could ever help.
                self.best(part, &legal, left.min(part.len() as u32 + 1))?
            };
            total += own - self.least(part);
        }
        Some(total)
    }

    /// What the answers that `guess` misses weigh together, and what the heaviest of each part do.
    fn weigh_parts(&mut self, set: &[u32], guess: u32) -> (u64, u64) {
        let replies = &self.replies[guess as usize];
        let (mut missed, mut of_heaviest) = (0, 0);
        for &answer in set {
            if answer != guess {
                let heaviest = &mut self.heaviest[replies[answer as usize] as usize];
                *heaviest = self.weights[answer as usize].max(*heaviest);
                missed += self.weights[answer as usize];
            }
        }
        for &answer in set {
            of_heaviest += std::mem::take(&mut self.heaviest[replies[answer as usize] as usize]);
        }
        (missed, of_heaviest)
    }

    /// The least total of any set: the heaviest answer takes one guess, and each of the others two.
    fn least(&self, set: &[u32]) -> u64 {
        if self.objective == Objective::Losses {
            return 0;
        }
        let weights = set.iter().map(|&word| self.weights[word as usize]);
        2 * weights.clone().sum::<u64>() - weights.max().unwrap()
    }

    /// Those of `legal` that the mode allows after `guess` is played against `answer`.
    fn legal_after<'a>(&mut self, legal: &'a [u64], guess: u32, answer: u32) -> Cow<'a, [u64]> {
        let puzzle = self.position.puzzle();
        if !puzzle.mode().limits_guesses() {
            return legal.into();
        }
        let number = self.replies[guess as usize][answer as usize];
        let allowed = self.allowed.entry((guess, number)).or_insert_with(|| {
            let (earlier, reply) = (puzzle.letters(WordId(guess)), puzzle.reply_numbered(number));
            let is_allowed = |&next: &WordId| {
                let instead = || puzzle.reply(WordId(guess), next);
                puzzle.mode().breach(earlier, reply, puzzle.letters(next), instead).is_none()
            };
            bits::of(puzzle.guesses().len(), puzzle.guesses().filter(is_allowed).map(WordId::index))
        });
        legal.iter().zip(allowed).map(|(legal, allowed)| legal & *allowed).collect()
    }
}
