//! Entropy when common words are the likelier answers.
//!
//! The constants were tuned on frequency bands of the 12,972 original guesses, with no list of real
//! answers in sight. The aim was to win every game of ranks 501 to 3000 with a mean of at most
//! 3.60, and within that to have few losses and few guesses over ranks 1 to 6000.

use super::logarithm::{BIT, Interpolated};
use super::one_step::tells_apart;
use super::{FrequencyRanks, OneStep, Ranking, Strategy};
use crate::{Position, Puzzle, Result, WordId};

/// The rank at which a word is half as likely as the commonest.
const HALF_RANK: f64 = 4150.0;

/// What the prior levels out at, so that obscure words still count for something.
const FLOOR: f64 = 0.003;

/// The bits that a sure win is worth.
const WIN_BITS: f64 = 1.5;

/// The same with two guesses left, when a gamble that fails can lose the game.
const WIN_BITS_NEAR_CAP: f64 = 0.3;

/// About what the candidates' weights add up to. It leaves room in a `u32` for rounding each up.
const WHOLE: f64 = (1_u32 << 31) as f64;

/// The most information under a prior that falls smoothly with frequency rank, plus a bonus for
/// the chance of winning now. The score is in bits; but on the last guess that the cap allows,
/// only winning matters, and the score is that chance.
#[derive(Clone, Debug)]
pub struct WeightedEntropy {
    /// For each guess, how likely it is to be the answer, up to a factor.
    prior: Vec<f64>,
}

impl WeightedEntropy {
    /// The strategy for `puzzle` alone.
    pub fn new(puzzle: &Puzzle) -> Self {
        let ranks = FrequencyRanks::new(puzzle);
        // `powi` may round differently from one platform to the next.
        let square = |x: f64| x * x;
        let prior = |word| {
            let eighth_power = square(square(square(ranks.commoner(word) as f64 / HALF_RANK)));
            FLOOR + 1.0 / (1.0 + eighth_power)
        };
        Self { prior: puzzle.guesses().map(prior).collect() }
    }

    /// Each candidate's chance, as a whole number above 0.
    fn weights(&self, position: &Position) -> Vec<u32> {
        let priors = || position.candidates().map(|word| self.prior[word.index()]);
        let scale = WHOLE / priors().sum::<f64>();
        priors().map(|prior| 1 + (prior * scale) as u32).collect()
    }
}

impl Strategy for WeightedEntropy {
    fn rank(&self, position: &Position, top: usize) -> Result<Ranking> {
        let weights = self.weights(position);
        let win_bits = match position.guesses_left() {
            Some(1) => return Ranking::highest(position, chances(position, &weights), top),
            Some(2) => WIN_BITS_NEAR_CAP,
            _ => WIN_BITS,
        };
        let mut scores = entropies(position, &weights);
        for (word, chance) in chances(position, &weights) {
            let place = scores.partition_point(|&(guess, _)| guess < word);
            scores[place].1 += win_bits * chance;
        }
        Ranking::highest(position, scores, top)
    }

    /// If the likeliest candidate tells them all apart, no guess gains more or wins more often.
    fn choices(&self, position: &Position) -> Result<Vec<WordId>> {
        let likeliest = Ranking::highest(position, chances(position, &self.weights(position)), 1)?;
        let settled = likeliest.words().all(|guess| tells_apart(position, guess));
        Ok(if settled { likeliest } else { self.rank(position, 1)? }.words().collect())
    }

    fn prepare(&self, puzzle: &Puzzle) {
        OneStep::Entropy.prepare(puzzle);
    }
}

/// Each candidate with its chance of being the answer.
fn chances(position: &Position, weights: &[u32]) -> impl Iterator<Item = (WordId, f64)> {
    let whole = f64::from(weights.iter().sum::<u32>());
    position.candidates().zip(weights.iter().map(move |&weight| f64::from(weight) / whole))
}

/// Each legal guess, in order, with the entropy of its reply.
fn entropies(position: &Position, weights: &[u32]) -> Vec<(WordId, f64)> {
    // Without these low bits a sum fits an `i64`, which converts in one instruction.
    const SPARE_BITS: u32 = 16;
    let (log, whole) = (Interpolated::get(), weights.iter().sum());
    let (at_stake, bit) = (log.n_log_n(whole), f64::from(whole) * BIT / f64::from(1 << SPARE_BITS));
    position.map_splits(Some(weights), |guess, parts| {
        let left: u128 = parts.iter().map(|&part| log.n_log_n(part)).sum();
        (guess, (at_stake.saturating_sub(left) >> SPARE_BITS) as i64 as f64 / bit)
    })
}
