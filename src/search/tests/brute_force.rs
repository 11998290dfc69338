//! A solver that tries every legal guess at every position, by the plain rules alone.

use std::borrow::Cow;
use std::collections::HashMap;

use crate::search::Objective;
use crate::{Position, Puzzle, Reply, WordId};

/// A row by brute force: the longest game if that is minimized, the total, and the tie rule.
pub type Truth = (Option<u32>, u32, bool, WordId);

pub struct BruteForce<'p> {
    puzzle: &'p Puzzle,
    /// Whether it passes over a guess that would not win even if each part took 2n - 1. That is
    /// what lets it solve a few hundred words.
    is_quick: bool,
    /// By guess, and then by answer.
    replies: Vec<Vec<Reply>>,
    /// For each clue that has come up, whether it allows each guess.
    allowed: HashMap<(WordId, Reply), Vec<bool>>,
    totals: HashMap<(Vec<WordId>, Vec<WordId>, u32), Option<u32>>,
}

impl<'p> BruteForce<'p> {
    pub fn new(puzzle: &'p Puzzle) -> Self {
        let row = |guess| puzzle.guesses().map(|answer| puzzle.reply(guess, answer)).collect();
        let replies = puzzle.guesses().map(row).collect();
        Self { puzzle, is_quick: false, replies, allowed: HashMap::new(), totals: HashMap::new() }
    }

    pub fn quick(puzzle: &'p Puzzle) -> Self {
        Self { is_quick: true, ..Self::new(puzzle) }
    }

    /// Those of `guesses` that can win, best first.
    pub fn rows(
        &mut self,
        position: &Position,
        guesses: impl Iterator<Item = WordId>,
        objective: Objective,
    ) -> Vec<Truth> {
        let set: Vec<_> = position.candidates().collect();
        let legal: Vec<_> = position.legal_guesses().collect();
        let cap = position.guesses_left().unwrap_or(set.len() as u32 + 1);
        let is_worst = objective == Objective::Worst;
        let row = |guess| {
            let mut caps = if is_worst { 1..=cap } else { cap..=cap };
            let (left, total) = caps
                .find_map(|left| Some((left, self.total(&set, &legal, left, guess, u32::MAX)?)))?;
            Some((is_worst.then_some(left), total, !set.contains(&guess), guess))
        };
        let mut rows: Vec<_> = guesses.filter_map(row).collect();
        rows.sort();
        rows
    }

    /// The least total of any `legal` guess on `set`.
    pub fn best(&mut self, set: &[WordId], legal: &[WordId], left: u32) -> Option<u32> {
        let limits_guesses = self.puzzle.mode().limits_guesses();
        let key = (set.to_vec(), if limits_guesses { legal.to_vec() } else { Vec::new() }, left);
        if let Some(&total) = self.totals.get(&key) {
            return total;
        }
        let mut best = u32::MAX;
        for &guess in set.iter().chain(legal) {
            best = self.total(set, legal, left, guess, best).map_or(best, |total| total.min(best));
            if self.is_quick && best == least(set) {
                break;
            }
        }
        let best = (best < u32::MAX).then_some(best);
        self.totals.insert(key, best);
        best
    }

    /// The total of a guess. A quick solver gives none that is not under `to_beat`.
    fn total(
        &mut self,
        set: &[WordId],
        legal: &[WordId],
        left: u32,
        guess: WordId,
        to_beat: u32,
    ) -> Option<u32> {
        let left = left.checked_sub(1)?;
        let replies = &self.replies[guess.index()];
        let reply = |answer: &WordId| replies[answer.index()].number();
        let mut rest: Vec<_> = set.iter().copied().filter(|&answer| answer != guess).collect();
        rest.sort_by_key(reply);
        let parts: Vec<_> = rest.chunk_by(|a, b| reply(a) == reply(b)).collect();

        let mut total = set.len() as u32 + parts.iter().map(|part| least(part)).sum::<u32>();
        for part in parts {
            if self.is_quick && total >= to_beat {
                return None;
            }
            if self.is_quick && part.len() <= left.min(2) as usize {
                continue;
            }
            let legal = self.legal_after(legal, guess, part[0]);
            // One guess to spare lets a wasted guess show itself, if it could ever help.
            let left = left.min(part.len() as u32 + 1);
            total += self.best(part, &legal, left)? - least(part);
        }
        Some(total)
    }

    /// Those of `legal` that the mode allows after `guess` is played against `answer`.
    fn legal_after<'a>(
        &mut self,
        legal: &'a [WordId],
        guess: WordId,
        answer: WordId,
    ) -> Cow<'a, [WordId]> {
        let puzzle = self.puzzle;
        if !puzzle.mode().limits_guesses() {
            return legal.into();
        }
        let reply = self.replies[guess.index()][answer.index()];
        let is_allowed = |next| {
            let (earlier, next) = (puzzle.letters(guess), puzzle.letters(next));
            puzzle.mode().breach(puzzle.game(), earlier, reply, next).is_none()
        };
        let allowed = self.allowed.entry((guess, reply));
        let allowed = allowed.or_insert_with(|| puzzle.guesses().map(is_allowed).collect());
        legal.iter().copied().filter(|next| allowed[next.index()]).collect()
    }
}

/// One answer takes a guess, and each of the others two.
fn least(set: &[WordId]) -> u32 {
    2 * set.len() as u32 - 1
}
