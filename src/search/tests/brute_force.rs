//! A solver that tries every legal guess at every position, by the plain rules alone.

use std::borrow::Cow;
use std::collections::HashMap;

use crate::search::Objective;
use crate::{Position, Reply, WordId};

/// A row by brute force: the longest game if that is minimized, the total or the losses, and the
/// tie rule.
pub type Truth = (Option<u32>, u64, bool, WordId);

pub struct BruteForce<'p> {
    position: Position<'p>,
    objective: Objective,
    /// Whether it passes over a guess that would not win even if each part cost the least. That is
    /// what lets it solve a few hundred words.
    is_quick: bool,
    /// By word.
    weights: Vec<u64>,
    /// By guess, and then by answer.
    replies: Vec<Vec<Reply>>,
    /// For each clue that has come up, whether it allows each guess.
    allowed: HashMap<(WordId, Reply), Vec<bool>>,
    totals: HashMap<(Vec<WordId>, Vec<WordId>, u32), Option<u64>>,
}

impl<'p> BruteForce<'p> {
    pub fn new(position: &Position<'p>, objective: Objective) -> Self {
        let puzzle = position.puzzle();
        let has_weight = position.candidates().any(|word| puzzle.weight(word) > 0);
        let weight = |word| if has_weight { puzzle.weight(word).into() } else { 1 };
        let row = |guess| puzzle.guesses().map(|answer| puzzle.reply(guess, answer)).collect();
        let replies = puzzle.guesses().map(row).collect();
        let (position, weights) = (position.clone(), puzzle.guesses().map(weight).collect());
        Self {
            position,
            objective,
            is_quick: false,
            weights,
            replies,
            allowed: HashMap::new(),
            totals: HashMap::new(),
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
        rows.sort();
        rows
    }

    /// The longest game if that is minimized, and the total, of opening with `words`.
    pub fn opening(&mut self, words: &[WordId]) -> Option<(Option<u32>, u64)> {
        let set: Vec<_> = self.position.candidates().collect();
        let legal: Vec<_> = self.position.legal_guesses().collect();
        let cap = self.position.guesses_left().unwrap_or((set.len() + words.len()) as u32);
        let is_worst = self.objective == Objective::Worst;
        let mut caps = if is_worst { 1..=cap } else { cap..=cap };
        let (left, total) =
            caps.find_map(|left| Some((left, self.total(&set, &legal, left, words, u64::MAX)?)))?;
        Some((is_worst.then_some(left), total))
    }

    /// The least total of any `legal` guess on `set`.
    pub fn best(&mut self, set: &[WordId], legal: &[WordId], left: u32) -> Option<u64> {
        let limits_guesses = self.position.puzzle().mode().limits_guesses();
        let key = (set.to_vec(), if limits_guesses { legal.to_vec() } else { Vec::new() }, left);
        if let Some(&total) = self.totals.get(&key) {
            return total;
        }
        let mut best = u64::MAX;
        // Only a candidate can win on the last guess.
        let others = if self.is_quick && left <= 1 { &[] } else { legal };
        for &guess in set.iter().chain(others) {
            best =
                self.total(set, legal, left, &[guess], best).map_or(best, |total| total.min(best));
            if self.is_quick && best == self.least(set) {
                break;
            }
        }
        let best = (best < u64::MAX).then_some(best);
        self.totals.insert(key, best);
        best
    }

    /// The total of opening with `words`. A quick solver gives none that is not under `to_beat`.
    fn total(
        &mut self,
        set: &[WordId],
        legal: &[WordId],
        left: u32,
        words: &[WordId],
        to_beat: u64,
    ) -> Option<u64> {
        let counts_losses = self.objective == Objective::Losses;
        let weight: u64 = set.iter().map(|word| self.weights[word.index()]).sum();
        let Some(left) = left.checked_sub(1) else { return counts_losses.then_some(weight) };
        let (guess, follow_up) = (words[0], &words[1..]);
        let replies = &self.replies[guess.index()];
        let reply = |answer: &WordId| replies[answer.index()].number();
        let mut rest: Vec<_> = set.iter().copied().filter(|&answer| answer != guess).collect();
        rest.sort_by_key(reply);
        let parts: Vec<_> = rest.chunk_by(|a, b| reply(a) == reply(b)).collect();

        let turn = if counts_losses { 0 } else { weight };
        let mut total = turn + parts.iter().map(|part| self.least(part)).sum::<u64>();
        for part in parts {
            if self.is_quick && total >= to_beat {
                return None;
            }
            if self.is_quick && follow_up.is_empty() && part.len() <= left.min(2) as usize {
                continue;
            }
            let legal = self.legal_after(legal, guess, part[0]);
            let own =
                if part.len() > 1 && follow_up.first().is_some_and(|next| legal.contains(next)) {
                    self.total(part, &legal, left, follow_up, u64::MAX)?
                } else {
                    // One guess to spare lets a wasted guess show itself, if it could ever help.
                    self.best(part, &legal, left.min(part.len() as u32 + 1))?
                };
            total += own - self.least(part);
        }
        Some(total)
    }

    /// The heaviest answer takes a guess, and each of the others two.
    fn least(&self, set: &[WordId]) -> u64 {
        if self.objective == Objective::Losses {
            return 0;
        }
        let weights = set.iter().map(|word| self.weights[word.index()]);
        2 * weights.clone().sum::<u64>() - weights.max().unwrap()
    }

    /// Those of `legal` that the mode allows after `guess` is played against `answer`.
    fn legal_after<'a>(
        &mut self,
        legal: &'a [WordId],
        guess: WordId,
        answer: WordId,
    ) -> Cow<'a, [WordId]> {
        let puzzle = self.position.puzzle();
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
