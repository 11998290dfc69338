//! Entropy when common words are the likelier answers.
//!
//! The constants were fitted to the 12,972 original guesses, not to the real answers.
//! `docs/strategies.md` gives the method and its limits.

mod gain;
mod playouts;
#[cfg(test)]
mod tests;

use rayon::prelude::*;

use super::one_step::tells_apart;
use super::{FrequencyRanks, Ranking, Strategy};
use crate::{Position, Puzzle, Result, WordId};
pub(super) use gain::Gain;
use playouts::Playouts;

/// About what the candidates' weights add up to. It leaves room in a `u32` for rounding each up.
const WHOLE: f64 = (1_u32 << 31) as f64;

/// The leading guesses that are played out. Twice as many save nothing measurable.
const SHORTLIST: usize = 20;

/// The likeliest candidates, which are played out too: gain undervalues a guess that may win.
const FAVOURITES: usize = 5;

/// The leading guesses that a playout may use, besides candidates. Twice as many take half as long
/// again, and save 0.001 guesses a game.
const POOL: usize = 1000;

/// With more candidates than this, nothing is played out. The leading guesses then share the same
/// few letters, so a pool of them plays too badly to be a judge.
const MOST_PLAYED_OUT: usize = 1000;

/// The most information under a prior that falls smoothly with frequency rank, plus a bonus for
/// the chance of winning now.
///
/// Information only estimates the guesses to come. So, unless the candidates are very many, the
/// leading guesses and the likeliest candidates are each played out to the end of every game, and
/// their scores are set by the guesses that they save or lose against the leader.
///
/// The score is in bits; but on the last guess that the cap allows, only winning matters, and the
/// score is that chance.
#[derive(Clone, Debug)]
pub struct WeightedEntropy {
    /// For each guess, how likely it is to be the answer, up to a factor.
    prior: Vec<f64>,
}

impl WeightedEntropy {
    /// The strategy for `puzzle` alone. If that has [`Weights`](crate::Weights), they are the
    /// prior.
    pub fn new(puzzle: &Puzzle) -> Self {
        if puzzle.has_weights() {
            // Answers of no weight still have to be found.
            let prior = |word| f64::from(puzzle.weight(word)).max(1e-9);
            return Self { prior: puzzle.guesses().map(prior).collect() };
        }
        let ranks = FrequencyRanks::new(puzzle);
        Self { prior: puzzle.guesses().map(|word| ranks.prior(word)).collect() }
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
        if position.guesses_left() == Some(1) {
            return Ranking::highest(position, chances(position, &weights), top);
        }
        let mut scores = Scores::by_gain(position, &weights)?;
        if position.candidate_count() <= MOST_PLAYED_OUT {
            scores.play_out(position, &weights)?;
        }
        Ranking::highest(position, scores.0, top)
    }

    /// If the likeliest candidate tells them all apart, no guess gains more or wins sooner.
    fn choices(&self, position: &Position) -> Result<Vec<WordId>> {
        let likeliest = Ranking::highest(position, chances(position, &self.weights(position)), 1)?;
        let settled = likeliest.words().all(|guess| tells_apart(position, guess));
        Ok(if settled { likeliest } else { self.rank(position, 1)? }.words().collect())
    }

    fn prepare(&self, puzzle: &Puzzle) {
        self.prepare_from(&puzzle.start());
    }

    fn prepare_from(&self, start: &Position) {
        start.load_matrix();
    }
}

/// Each candidate with its chance of being the answer.
fn chances(position: &Position, weights: &[u32]) -> impl Iterator<Item = (WordId, f64)> {
    let whole = f64::from(weights.iter().sum::<u32>());
    position.candidates().zip(weights.iter().map(move |&weight| f64::from(weight) / whole))
}

/// Each legal guess, in order, with its score in bits.
struct Scores(Vec<(WordId, f64)>);

impl Scores {
    /// The entropy of each guess's reply, plus the worth of its chance to win.
    fn by_gain(position: &Position, weights: &[u32]) -> Result<Self> {
        let gain = Gain::new(weights);
        let entropy = |guess, parts: &[u32]| (guess, gain.entropy(parts));
        let mut scores = Self(position.map_splits(Some(weights), entropy)?);
        for (word, &weight) in position.candidates().zip(weights) {
            *scores.of(word) += gain.saving(weight.into());
        }
        Ok(scores)
    }

    /// Gives each guess of the shortlist the leader's score, plus the worth of the guesses that its
    /// playout saves over the leader's. So the cheapest playout comes first of all.
    fn play_out(&mut self, position: &Position, weights: &[u32]) -> Result<()> {
        let ranking = Ranking::highest(position, self.0.iter().copied(), POOL)?;
        let pool: Vec<_> = ranking.words().collect();
        let leaders = &pool[..pool.len().min(SHORTLIST)];
        let favourites = Ranking::highest(position, chances(position, weights), FAVOURITES)?;
        let others = favourites.words().filter(|guess| !leaders.contains(guess));
        let shortlist: Vec<_> = leaders.iter().copied().chain(others).collect();

        let playouts = Playouts::new(position, weights, &pool);
        let costs: Vec<_> =
            shortlist.par_iter().map(|&guess| playouts.cost(guess) as f64).collect();
        let gain = Gain::new(weights);
        for (&guess, cost) in shortlist.iter().zip(&costs) {
            *self.of(guess) = ranking.guesses[0].score + gain.saving(costs[0] - cost);
        }
        Ok(())
    }

    fn of(&mut self, guess: WordId) -> &mut f64 {
        let place = self.0.partition_point(|&(word, _)| word < guess);
        &mut self.0[place].1
    }
}
