//! Playouts, by which `weighted-entropy` judges its leading guesses.
//!
//! A playout of a guess finishes every game that follows it, and always plays the guess that gains
//! most. Its cost is the weighted total of those games.
//!
//! Nearly all of a playout's time would go on guesses that nobody would play. So it draws only on
//! the candidates and a pool of leading guesses. Their replies to the candidates are computed once,
//! into a small matrix with a row for each candidate and a vector lane for each guess.

use std::cmp::Reverse;

use super::entropy::Gain;
use crate::kernels::{Columns, Grid, Histogram};
use crate::{Clue, Position, Puzzle, Reply, WordId, bits};

/// The guesses that a lost game costs, on top of those that it takes.
pub(super) const LOSS_COST: u64 = 7;

/// The playouts from one position.
pub(super) struct Playouts<'a> {
    puzzle: &'a Puzzle,
    guesses_left: Option<u32>,
    /// A candidate for each row of the grid, in order.
    candidates: Vec<WeightedCandidate>,
    /// A guess for each lane, in order: the pool and the candidates.
    guesses: Vec<WordId>,
    columns: Columns,
    grid: Grid,
    /// A bit for each lane whose guess is in the pool.
    pool: Vec<u64>,
}

#[derive(Clone, Copy)]
struct WeightedCandidate {
    word: WordId,
    weight: u32,
    lane: usize,
}

/// The games of a playout that have had the same clues.
struct Subgame {
    /// The rows of its candidates, in order. There is at least one.
    rows: Vec<u32>,
    /// The lanes of the pool that the mode still allows.
    pool: Vec<u64>,
    guesses_left: Option<u32>,
}

impl<'a> Playouts<'a> {
    /// `weights` has one for each candidate. The guesses in `pool` must be legal.
    pub(super) fn new(position: &Position<'a>, weights: &[u32], pool: &[WordId]) -> Self {
        let puzzle = position.puzzle();
        let mut guesses: Vec<_> = position.candidates().chain(pool.iter().copied()).collect();
        guesses.sort_unstable();
        guesses.dedup();
        let lane = |word| guesses.partition_point(|&guess| guess < word);
        let candidate = |(word, &weight)| WeightedCandidate { word, weight, lane: lane(word) };
        let candidates: Vec<_> = position.candidates().zip(weights).map(candidate).collect();
        let mut lanes = vec![0; guesses.len().div_ceil(64)];
        pool.iter().for_each(|&word| bits::set(&mut lanes, lane(word)));

        let columns = puzzle.columns(&guesses);
        let answers = candidates.iter().map(|answer| (answer.word, answer.lane));
        let grid = puzzle.grid(answers, &columns, guesses.len());
        let guesses_left = position.guesses_left();
        Self { puzzle, guesses_left, candidates, guesses, columns, grid, pool: lanes }
    }

    /// The sum, over the candidates, of the weight times the cost of the game that opens with
    /// `first`.
    pub(super) fn cost(&self, first: WordId) -> u64 {
        let rows = (0..self.candidates.len() as u32).collect();
        let all = Subgame { rows, pool: self.pool.clone(), guesses_left: self.guesses_left };
        let mut waiting = Vec::new();
        let mut cost = self.play(&all, first, &mut waiting);
        while let Some(part) = waiting.pop() {
            cost += match self.choose(&part) {
                Some(guess) => self.play(&part, guess, &mut waiting),
                None => self.one_by_one(&part),
            };
        }
        cost
    }

    /// The guess that gains most, of the pool and the part's own candidates. There is none if no
    /// guess can do more than rule itself out, as among anagrams in Jotto.
    fn choose(&self, part: &Subgame) -> Option<WordId> {
        let likeliest = self.members(part).min_by_key(|answer| Reverse(answer.weight))?;
        if part.guesses_left == Some(1) || self.grid.tells_apart(likeliest.lane, &part.rows) {
            return Some(likeliest.word);
        }
        let weights: Vec<_> = self.members(part).map(|answer| answer.weight).collect();
        let mut lanes = part.pool.clone();
        self.members(part).for_each(|answer| bits::set(&mut lanes, answer.lane));

        let gain = Gain::new(&weights);
        let mut members = self.members(part).peekable();
        let mut best = (0.0, false, Reverse(likeliest.word));
        let mut separable = false;
        let (level, grid) = (self.puzzle.level(), &self.grid);
        let histogram = Histogram { level, grid, rows: &part.rows, weights: Some(&weights) };
        histogram.run(0, &lanes, |lane, parts| {
            let win = members.next_if(|answer| answer.lane == lane).map_or(0, |own| own.weight);
            let score = gain.entropy(parts) + gain.saving(win.into());
            let entry = (score, win > 0, Reverse(self.guesses[lane]));
            if entry > best {
                best = entry;
            }
            let replies = || parts.iter().filter(|&&weight| weight > 0).count();
            separable = separable || replies() > 1 + usize::from(win > 0);
        });
        let (_, _, Reverse(guess)) = best;
        separable.then_some(guess)
    }

    /// Plays `guess` in the part's games, adds the parts that are left to `waiting`, and returns
    /// what this turn costs.
    fn play(&self, part: &Subgame, guess: WordId, waiting: &mut Vec<Subgame>) -> u64 {
        let guesses_left = part.guesses_left.map(|left| left.saturating_sub(1));
        let mut cost = self.weight(part);
        let told = self.replies(part, guess);
        for told in told.chunk_by(|a, b| a.0 == b.0).filter(|told| !told[0].0.is_win()) {
            let mut pool = part.pool.clone();
            let clue = Clue { guess, reply: told[0].0 };
            self.puzzle.keep_legal(self.puzzle.mode(), clue, &self.columns, &mut pool);
            let after =
                Subgame { rows: told.iter().map(|&(_, row)| row).collect(), pool, guesses_left };
            if part.guesses_left == Some(1) {
                cost += LOSS_COST * self.weight(&after);
            }
            waiting.push(after);
        }
        cost
    }

    /// The cost of guessing the part's candidates in turn, the likeliest first.
    fn one_by_one(&self, part: &Subgame) -> u64 {
        let mut weights: Vec<_> = self.members(part).map(|answer| answer.weight).collect();
        weights.sort_unstable_by_key(|&weight| Reverse(weight));
        // Games that are past the cap already have paid for their loss.
        let lost = |turn| part.guesses_left.is_some_and(|left| (1..turn).contains(&left));
        let cost = |turn| u64::from(turn) + if lost(turn) { LOSS_COST } else { 0 };
        weights.into_iter().zip(1..).map(|(weight, turn)| u64::from(weight) * cost(turn)).sum()
    }

    /// Each row of the part with its reply to `guess`, in the order of the replies.
    fn replies(&self, part: &Subgame, guess: WordId) -> Vec<(Reply, u32)> {
        let replies = self.members(part).map(|answer| self.puzzle.reply(guess, answer.word));
        let mut told: Vec<_> = replies.zip(part.rows.iter().copied()).collect();
        told.sort_unstable();
        told
    }

    fn weight(&self, part: &Subgame) -> u64 {
        self.members(part).map(|answer| u64::from(answer.weight)).sum()
    }

    fn members(&self, part: &Subgame) -> impl Iterator<Item = WeightedCandidate> {
        part.rows.iter().map(|&row| self.candidates[row as usize])
    }
}
