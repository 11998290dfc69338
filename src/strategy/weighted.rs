//! Entropy when common words are the likelier answers.

use super::logarithm::{BIT, Interpolated};
use super::one_step::tells_apart;
use super::{FrequencyRanks, OneStep, Ranking, Strategy};
use crate::{Position, Puzzle, Result, WordId};

fn knob(name: &str, default: f64) -> f64 {
    std::env::var(name).map_or(default, |v| v.parse().unwrap())
}

/// About what the candidates' weights add up to. It leaves room in a `u32` for rounding each up.
const WHOLE: f64 = (1_u32 << 31) as f64;

/// The most information under a prior that falls smoothly with frequency rank, plus a bonus for
/// the chance of winning now. The score is in bits.
#[derive(Clone, Debug)]
pub struct WeightedEntropy {
    /// For each guess, how likely it is to be the answer, up to a factor.
    prior: Vec<f64>,
    win: f64,
}

impl WeightedEntropy {
    /// The strategy for `puzzle` alone.
    pub fn new(puzzle: &Puzzle) -> Self {
        let ranks = FrequencyRanks::new(puzzle);
        let (c, k, floor) = (knob("KC", 4000.0), knob("KK", 8.0), knob("KF", 0.01));
        let prior = |word| floor + 1.0 / (1.0 + (ranks.commoner(word) as f64 / c).powf(k));
        Self { prior: puzzle.guesses().map(prior).collect(), win: knob("KW", 2.0) }
    }

    /// Each candidate's chance, as a whole number above 0.
    fn weights(&self, candidates: &[WordId]) -> Vec<u32> {
        let priors = candidates.iter().map(|word| self.prior[word.index()]);
        let scale = WHOLE / priors.clone().sum::<f64>();
        priors.map(|prior| 1 + (prior * scale) as u32).collect()
    }
}

impl Strategy for WeightedEntropy {
    fn rank(&self, position: &Position, top: usize) -> Result<Ranking> {
        let candidates: Vec<_> = position.candidates().collect();
        let (weights, log) = (self.weights(&candidates), Interpolated::get());
        let whole: u32 = weights.iter().sum();
        let mut scores = position.map_splits(Some(&weights), |guess, parts| {
            let left: u128 = parts.iter().map(|&part| log.n_log_n(part)).sum();
            // Dropping the low bits makes the conversion one instruction.
            let gained = (log.n_log_n(whole).saturating_sub(left) >> 16) as i64;
            (guess, gained as f64 / (f64::from(whole) * BIT / 65536.0))
        });
        for (word, &weight) in candidates.iter().zip(&weights) {
            let place = scores.partition_point(|(guess, _)| guess < word);
            scores[place].1 += self.win * f64::from(weight) / f64::from(whole);
        }
        Ranking::highest(position, scores, top)
    }

    /// If the likeliest candidate tells them all apart, no guess gains more or wins more often.
    fn choices(&self, position: &Position) -> Result<Vec<WordId>> {
        let candidates: Vec<_> = position.candidates().collect();
        let weights = self.weights(&candidates).into_iter().map(f64::from);
        let likeliest = Ranking::highest(position, candidates.into_iter().zip(weights), 1)?;
        let settled = likeliest.words().all(|guess| tells_apart(position, guess));
        Ok(if settled { likeliest } else { self.rank(position, 1)? }.words().collect())
    }

    fn prepare(&self, puzzle: &Puzzle) {
        OneStep::Entropy.prepare(puzzle);
    }
}
