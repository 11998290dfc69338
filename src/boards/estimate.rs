//! A guess at the misses that each guess leads to, for all guesses at once.
//!
//! Two things cost misses later on. One is the size of what is left, which each board adds to. The
//! other is having no word that is sure to win. One such word is enough, since it is a free guess, whose
//! replies often make another sure. For boards that are left with `n` candidates each, the estimate is
//!
//! ```text
//! per_bit × (the sum of log₂ n)  +  per_doubt × (the product of the doubts)
//! ```
//!
//! A board's *doubt* is 1 − 1/n, the chance that a candidate misses. The boards' replies are nearly
//! independent, so the mean of this over all outcomes follows from two means for each board.

use std::sync::Arc;

use super::state::{Replies, Split, State};
use crate::kernels::lowest_scores;
use crate::memo::{self, Memo};
use crate::strategy::entropy::{BIT, n_log_n};
use crate::{WordId, bits, sort};

/// The means of a set that has at least this many rows are kept. Those are mostly the parts of the
/// opener, which every game meets.
const LEAST_KEPT: usize = 24;

/// The most memory for them.
const MOST_KEPT_BYTES: u64 = 128 << 20;

/// The kernel adds whole numbers, in units of one over this.
const SCALE: f64 = 46.0;

/// What doubt and a bit cost in misses, with so many boards open. With many, free guesses soon tell the
/// rest, so bits hardly matter.
///
/// These gave the least means on `original`, in sweeps with the seed 1000. A change by a third moves no
/// mean by over 0.01.
fn rates(open: u32) -> (f32, f32) {
    match open {
        ..=2 => (0.6, 0.24),
        3..=4 => (1.5, 0.21),
        5..=8 => (4.0, 0.07),
        9..=16 => (4.0, 0.01),
        _ => (4.0, 0.002),
    }
}

/// For one board and each guess, the mean of log₂ n and the mean doubt.
type Means = [Vec<f32>; 2];

pub(super) struct Estimator<'a> {
    pub replies: &'a Replies<'a>,
    /// For a part of each size, its bits and its doubt, times the size. The unit is [`BIT`].
    of_parts: Vec<[u64; 2]>,
    steps: [[u8; 16]; 2],
    kept: Memo<Arc<Means>>,
    /// Each guess's place in the puzzle's order of ties, and the guess in each place.
    tie_ranks: Vec<u32>,
    by_tie_rank: Vec<WordId>,
}

impl<'a> Estimator<'a> {
    pub fn new(replies: &'a Replies) -> Self {
        let doubts = (0_u64..).map(|size| size.saturating_sub(1) * BIT as u64);
        let bits = n_log_n(replies.words.len().max(16)).into_iter();
        let of_parts: Vec<_> = bits.zip(doubts).map(<[u64; 2]>::from).collect();
        // Each sum is rounded, and not each step, so that errors do not add up.
        let sum = |kind: usize, size: usize| (of_parts[size][kind] as f64 / BIT * SCALE).round();
        let steps = |kind| std::array::from_fn(|n| (sum(kind, n + 1) - sum(kind, n)) as u8);
        let bytes = MOST_KEPT_BYTES.min(replies.puzzle.memory() / 8);
        let kept = Memo::new(bytes, 2 * size_of::<f32>() * replies.grid.shape().lanes);
        let tie_ranks: Vec<_> =
            replies.puzzle.guesses().map(|guess| replies.puzzle.tie_rank(guess)).collect();
        let mut by_tie_rank: Vec<_> = replies.puzzle.guesses().collect();
        sort::by_numbers(&mut by_tie_rank, |guess| (tie_ranks[guess.index()].into(), 0));
        Self { replies, steps: [steps(0), steps(1)], of_parts, kept, tie_ranks, by_tie_rank }
    }

    /// For each guess, about how many misses a game has from here if it is played.
    pub fn misses(&self, state: State) -> Vec<f32> {
        let (per_doubt, per_bit) = rates(state.open());
        let lanes = self.replies.grid.shape().lanes;
        let (mut misses, mut doubts) = (vec![1.0; lanes], vec![per_doubt; lanes]);
        for group in state.groups {
            let [bits, own_doubts] = &*self.means(group.rows, true);
            add(&mut misses, bits, per_bit * group.boards as f32);
            for _ in 0..group.boards {
                doubts.iter_mut().zip(own_doubts).for_each(|(all, own)| *all *= own);
            }
            // A win is no miss. If it ends the game, it leaves no doubt either.
            let saved = if state.open() == 1 { 1.0 + per_doubt } else { 1.0 };
            let chance = group.boards as f32 / group.rows.len() as f32;
            for &row in group.rows {
                misses[self.replies.word(row).index()] -= saved * chance;
            }
        }
        add(&mut misses, &doubts, 1.0);
        misses
    }

    /// For each guess, the bits that the boards still lack after it, added up. None is rounded.
    pub fn bits_left(&self, state: State) -> Vec<f32> {
        let mut sums = vec![0.0; self.replies.grid.shape().lanes];
        for group in state.groups {
            add(&mut sums, &self.means(group.rows, false)[0], group.boards as f32);
        }
        sums
    }

    fn means(&self, rows: &[u32], may_round: bool) -> Arc<Means> {
        let key = (rows.len() >= LEAST_KEPT).then(|| memo::key(rows, may_round.into()));
        if let Some(means) = key.and_then(|key| self.kept.get(key)) {
            return means;
        }
        let means = Arc::new(self.new_means(rows, may_round));
        if let Some(key) = key {
            self.kept.insert(key, means.clone());
        }
        means
    }

    fn new_means(&self, rows: &[u32], may_round: bool) -> Means {
        let histogram = self.replies.histogram(rows);
        let mut means = if may_round && histogram.can_sum_steps() {
            histogram.sum_steps(&self.steps, 1.0 / (SCALE as f32 * rows.len() as f32))
        } else {
            self.count_means(rows)
        };
        // A board that is won has no sure word to offer the others.
        for &row in rows {
            means[1][self.replies.word(row).index()] += 1.0 / rows.len() as f32;
        }
        means
    }

    fn count_means(&self, rows: &[u32]) -> Means {
        let lanes = self.replies.grid.shape().lanes;
        let mut means = [vec![0.0; lanes], vec![0.0; lanes]];
        self.replies.histogram(rows).run(0, &bits::first(lanes), |lane, sizes| {
            for (kind, means) in means.iter_mut().enumerate() {
                let sum: u64 = sizes.iter().map(|&size| self.of_parts[size as usize][kind]).sum();
                means[lane] = (sum as f64 / BIT / rows.len() as f64) as f32;
            }
        });
        means
    }

    /// The first of the guesses that have each of the `count` lowest `scores`, in order. Guesses with the
    /// same score nearly always split the boards alike, so this leaves a beam room for different ones.
    pub fn promising(&self, state: State, scores: &[f32], count: usize) -> Vec<WordId> {
        let lowest = lowest_scores(self.replies.puzzle.level(), scores, &self.tie_ranks, count);
        let first = |(score, rank): (f32, u32)| {
            let candidates = state.rows().map(|row| self.replies.word(row));
            (candidates.filter(|word| scores[word.index()] == score))
                .min_by_key(|word| self.tie_ranks[word.index()])
                .unwrap_or(self.by_tie_rank[rank as usize])
        };
        let mut guesses: Vec<_> = lowest.into_iter().map(first).collect();
        // Rounding could put a wasted guess first. A candidate is never wasted, so play always goes on.
        if Split::new(&self.replies.grid, state, guesses[0]).is_wasted() {
            guesses[0] = self.replies.word(state.rows().fold(u32::MAX, u32::min));
        }
        guesses
    }

    /// Sorts `guesses` from the lowest score up.
    pub fn sort(&self, state: State, scores: &[f32], guesses: &mut [WordId]) {
        // A score can fall just under 0 by rounding. The bits of the others sort as they do.
        let score = |guess: WordId| scores[guess.index()].max(0.0).to_bits().into();
        sort::by_numbers(guesses, |&guess| (score(guess), self.tie(state, guess)));
    }

    /// The order of equally good guesses: the candidates first, and then the puzzle's ties.
    pub fn tie(&self, state: State, guess: WordId) -> u64 {
        let is_candidate = self.replies.words.binary_search(&guess).is_ok_and(|row| {
            state.groups.iter().any(|group| group.rows.binary_search(&(row as u32)).is_ok())
        });
        u64::from(!is_candidate) << 32 | u64::from(self.tie_ranks[guess.index()])
    }
}

fn add(sums: &mut [f32], terms: &[f32], factor: f32) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += factor * term);
}
